import { ipcMain, type IpcMainInvokeEvent, type WebContents } from "electron";
import { z } from "zod";
import { EVENT_CHANNEL, REQUEST_CHANNEL } from "../../app/protocol/channels.ts";
import {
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
export function openGateway(page: WebContents, handlers: Handlers): void {
  ipcMain.handle(REQUEST_CHANNEL, async (event, name: unknown, payload: unknown): Promise<Reply<unknown>> => {
    try {
      if (!isFromPage(event, page)) throw new Error("Refused a request from outside Kindling's page.");
      if (!isRouteName(name)) throw new Error("Refused a request for an unknown route.");
      return { ok: true, value: await dispatch(handlers, name, payload) };
    } catch (error) {
      return { ok: false, message: errorMessage(error) };
    }
  });
}

export function sendEvent(page: WebContents, event: WindowEvent): void {
  if (!page.isDestroyed()) page.send(EVENT_CHANNEL, event);
}
