import { ipcMain, type IpcMainInvokeEvent, type WebContents } from "electron";
import { isAbsolute } from "node:path";
import { z } from "zod";
import { DROP_CHANNEL, EVENT_CHANNEL, REQUEST_CHANNEL } from "../../app/protocol/channels.ts";
import {
  type Opened,
  type Payload,
  type Reply,
  type Result,
  type RouteName,
  ROUTES,
  type WindowEvent,
} from "../../app/protocol/ipc.ts";
import { errorMessage } from "../error-message.ts";
import { PAGE_ORIGIN } from "../window/page-protocol.ts";

export type Handlers = {
  readonly [Name in RouteName]: (payload: Payload<Name>) => Result<Name> | Promise<Result<Name>>;
};

function isFromPage({ sender, senderFrame }: IpcMainInvokeEvent, page: WebContents): boolean {
  return sender === page && senderFrame === page.mainFrame && senderFrame.origin === PAGE_ORIGIN;
}

function isRouteName(name: unknown): name is RouteName {
  return typeof name === "string" && Object.hasOwn(ROUTES, name);
}

function dispatch<Name extends RouteName>(handlers: Handlers, name: Name, payload: unknown): unknown {
  const parsed = ROUTES[name].schema.safeParse(payload);
  if (!parsed.success)
    throw new Error(`Refused a malformed ${name} request:\n${z.prettifyError(parsed.error)}`);
  return handlers[name](parsed.data as Payload<Name>);
}

/** The only way in from the renderer. A handler sees only what the page sent and its route's schema accepts. */
export function openGateway(
  page: WebContents,
  handlers: Handlers,
  onDrop: (paths: string[]) => Promise<Opened>,
): void {
  const serve = (channel: string, answer: (...parts: unknown[]) => unknown): void =>
    ipcMain.handle(channel, async (event, ...parts: unknown[]): Promise<Reply<unknown>> => {
      try {
        if (!isFromPage(event, page)) throw new Error("Refused a request from outside Kindling's page.");
        return { ok: true, value: await answer(...parts) };
      } catch (error) {
        return { ok: false, message: errorMessage(error) };
      }
    });

  serve(REQUEST_CHANNEL, (name, payload) => {
    if (!isRouteName(name)) throw new Error("Refused a request for an unknown route.");
    return dispatch(handlers, name, payload);
  });
  serve(DROP_CHANNEL, (paths) => {
    const parsed = z.array(z.string().refine(isAbsolute)).safeParse(paths);
    if (!parsed.success) throw new Error("What was dropped is not a file on a disk. Save it first.");
    return onDrop(parsed.data);
  });
}

export function sendEvent(page: WebContents, event: WindowEvent): void {
  if (!page.isDestroyed()) page.send(EVENT_CHANNEL, event);
}
