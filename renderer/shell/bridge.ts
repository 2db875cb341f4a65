import type { Bridge, Payload, Reply, Result, RouteName } from "../../app/protocol/ipc.ts";

declare global {
  interface Window {
    readonly kindling: Bridge;
  }
}

export function valueOf<Value>(reply: Reply<Value>): Value {
  if (!reply.ok) throw new Error(reply.message);
  return reply.value;
}

/** Asks main. A refusal or failure rejects with a message for the user. */
export async function request<Name extends RouteName>(
  name: Name,
  payload: Payload<Name>,
): Promise<Result<Name>> {
  return valueOf(await window.kindling.request(name, payload));
}
