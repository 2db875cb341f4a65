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
import { checkPayload } from "./check-payload.ts";

const DROPPED = z.array(z.string().refine(isAbsolute));
const MOST_DROPPED = 1000;

export type Handlers = {
  readonly [Name in RouteName]: (payload: Payload<Name>) => Result<Name> | Promise<Result<Name>>;
};

function isFromPage({ sender, senderFrame }: IpcMainInvokeEvent, page: WebContents): boolean {
  return sender === page && senderFrame === page.mainFrame && senderFrame.origin === PAGE_ORIGIN;
}

function isRouteName(name: unknown): name is RouteName {
  return typeof name === "string" && Object.hasOwn(ROUTES, name);
}

function accept<Value>(
  schema: z.ZodType<Value>,
  payload: unknown,
  refusal: (reason: string) => string,
): Value {
  try {
    return checkPayload(schema, payload);
  } catch (cause) {
    throw new Error(refusal(errorMessage(cause)), { cause });
  }
}

function dispatch<Name extends RouteName>(handlers: Handlers, name: Name, payload: unknown): unknown {
  const refusal = (reason: string): string => `Refused a malformed ${name} request: ${reason}`;
  return handlers[name](accept<unknown>(ROUTES[name].schema, payload, refusal) as Payload<Name>);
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
    const dropped = accept(DROPPED, paths, () => "What was dropped is not a file on a disk. Save it first.");
    if (dropped.length > MOST_DROPPED)
      throw new Error(`At most ${MOST_DROPPED} files open at once. Drop their folder instead.`);
    return onDrop(dropped);
  });
}

export function sendEvent(page: WebContents, event: WindowEvent): void {
  if (!page.isDestroyed()) page.send(EVENT_CHANNEL, event);
}
