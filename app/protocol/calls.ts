// Calls between the two ends of a channel: a worker and its host, in Node or in the page.
import { type ChannelOptions, createBirpc } from "birpc";
import { Failure, type Reply, replyOf, valueOf } from "./failure.ts";

export type Functions<Table> = { [Name in keyof Table]: (...given: never[]) => unknown };

/** The other end, which has the functions `Table`. */
export interface Remote<Table extends Functions<Table>> {
  call<Name extends keyof Table & string>(
    this: void,
    name: Name,
    ...given: Parameters<Table[Name]>
  ): Promise<Awaited<ReturnType<Table[Name]>>>;
  /** Posts at once and awaits nothing, so a thread that is busy can use it. */
  notify<Name extends keyof Table & string>(this: void, name: Name, ...given: Parameters<Table[Name]>): void;
  /** Fails the calls in flight, and all later ones, for this reason. */
  disconnect(this: void, reason: string): void;
}

export function connect<Table extends Functions<Table>>(
  channel: Pick<ChannelOptions, "post" | "on">,
  own: object = {},
  messageOf?: (error: unknown) => string,
): Remote<Table> {
  let ending: Failure | undefined;
  const rpc = createBirpc<Record<string, (...given: unknown[]) => Reply<never>>, object>(own, {
    ...channel,
    timeout: -1,
    resolver:
      (_name, found) =>
      (...given: unknown[]) =>
        replyOf(() => found.apply(own, given), messageOf),
  });
  return {
    async call(name, ...given) {
      if (ending) throw ending;
      return valueOf(await rpc.$call(name, ...given));
    },
    notify: (name, ...given) => void (ending ?? rpc.$callEvent(name, ...given)),
    disconnect: (reason) => rpc.$close((ending ??= new Failure("ENDED", reason))),
  };
}
