import { ipcMain, type IpcMainInvokeEvent, type WebContents } from "electron";
import { isAbsolute } from "node:path";
import { z } from "zod";
import { DROP_CHANNEL, EVENT_CHANNEL, REQUEST_CHANNEL } from "../../app/protocol/channels.ts";
import { errorMessage } from "../../app/engine/error-message.ts";
import { replyOf } from "../../app/protocol/failure.ts";
import { type Opened, ROUTES, type WindowEvent } from "../../app/protocol/ipc.ts";
import { checkPayload, dispatch, type HandlersOf } from "../../app/protocol/requests.ts";
import { PAGE_ORIGIN } from "../window/page-protocol.ts";

const DROPPED = z.array(z.string().refine(isAbsolute));
const MOST_DROPPED = 1000;

export type Handlers = HandlersOf<typeof ROUTES>;

function isFromPage({ sender, senderFrame }: IpcMainInvokeEvent, page: WebContents): boolean {
  return sender === page && senderFrame === page.mainFrame && senderFrame.origin === PAGE_ORIGIN;
}

/** The only way in from the renderer. A handler sees only what the page sent and its route's schema accepts. */
export function openGateway(
  page: WebContents,
  handlers: Handlers,
  onDrop: (paths: string[]) => Promise<Opened>,
): void {
  const serve = (channel: string, answer: (...parts: unknown[]) => unknown): void =>
    // Electron would wrap a thrown error in its own words.
    ipcMain.handle(channel, (event, ...parts: unknown[]) =>
      replyOf(() => {
        if (!isFromPage(event, page)) throw new Error("Refused a request from outside Kindling's page.");
        return answer(...parts);
      }, errorMessage),
    );

  serve(REQUEST_CHANNEL, (name, payload) => dispatch(ROUTES, handlers, name, payload));
  serve(DROP_CHANNEL, (paths) => {
    const dropped = checkPayload(
      DROPPED,
      paths,
      () => "What was dropped is not a file on a disk. Save it first.",
    );
    if (dropped.length > MOST_DROPPED)
      throw new Error(`At most ${MOST_DROPPED} files open at once. Drop their folder instead.`);
    return onDrop(dropped);
  });
}

export function sendEvent(page: WebContents, event: WindowEvent): void {
  if (!page.isDestroyed()) page.send(EVENT_CHANNEL, event);
}
