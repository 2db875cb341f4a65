// How a failure crosses a thread or a process. A thrown error would lose its code on the way.

const FAILURE_CODES = [
  /** The request does not fit its route's schema. */
  "MALFORMED",
  /** The kernel, file or export that it names has ended, or never began. */
  "NOT_OPEN",
  /** It names another engine, whose ids mean nothing here. */
  "WRONG_ENGINE",
  "STORAGE_GONE",
  "STOPPED",
  /** The file's format does not take one of the options. */
  "UNKNOWN_OPTION",
  /** The worker or the process that should answer has gone. */
  "ENDED",
  "FAILED",
] as const;

export type FailureCode = (typeof FAILURE_CODES)[number];

/** Its message is for the user, and its code for the caller. */
export class Failure extends Error {
  readonly code: FailureCode;

  constructor(code: FailureCode, message: string) {
    super(message);
    this.code = code;
  }
}

export function codeOf(error: unknown): FailureCode {
  const { code } = Object(error) as { code?: unknown };
  // The addon spells this one in lower case.
  if (code === "stopped") return "STOPPED";
  return FAILURE_CODES.find((known) => known === code) ?? "FAILED";
}

export type Reply<Value> =
  | { readonly ok: true; readonly value: Value }
  | { readonly ok: false; readonly code: FailureCode; readonly message: string };

export async function replyOf<Value>(
  work: () => Value | Promise<Value>,
  messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error)),
): Promise<Reply<Value>> {
  try {
    return { ok: true, value: await work() };
  } catch (error) {
    return { ok: false, code: codeOf(error), message: messageOf(error) };
  }
}

export function valueOf<Value>(reply: Reply<Value>): Value {
  if (!reply.ok) throw new Failure(reply.code, reply.message);
  return reply.value;
}
