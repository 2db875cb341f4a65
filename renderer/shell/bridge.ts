import type { Bridge, Payload, Result, RouteName } from "../../app/protocol/ipc.ts";

declare global {
  interface Window {
    readonly kindling: Bridge;
  }
}

/** Asks main. A refusal or failure rejects with a message for the user. */
export async function request<Name extends RouteName>(
  name: Name,
  payload: Payload<Name>,
): Promise<Result<Name>> {
  const reply = await window.kindling.request(name, payload);
  if (!reply.ok) throw new Error(reply.message);
  return reply.value;
}
