import { valueOf } from "../../app/protocol/failure.ts";
import type { Bridge, Payload, Result, RouteName } from "../../app/protocol/ipc.ts";

declare global {
  interface Window {
    readonly kindling: Bridge;
  }
}

let hold: Promise<unknown> | undefined;

/** Runs that are asked for before `until` resolves go after it, in their order. */
export function holdRuns(until: Promise<unknown>): void {
  hold = until;
  void until.then(() => hold === until && (hold = undefined));
}

/** Asks main. A refusal or failure rejects with a `Failure`. */
export async function request<Name extends RouteName>(
  name: Name,
  payload: Payload<Name>,
): Promise<Result<Name>> {
  if (hold && name === "kernel/run") await hold;
  return valueOf(await window.kindling.request(name, payload));
}
