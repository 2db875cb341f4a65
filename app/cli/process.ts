// How a command meets signals, and readers of its output that are slow or have left.
import { causeOf } from "../formats/io/system-error.ts";
import { refuse } from "./refuse.ts";

const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
/** What a shell reports for a program that SIGPIPE has ended. */
const BROKEN_PIPE_EXIT_CODE = 141;

/**
 * A signal during `work` calls `interrupt`, and ends the process once `work` has unwound. Dying of the signal tells a
 * shell's loop to end too, and waits for no call that cannot be interrupted.
 */
export async function deferringSignals<Result>(
  interrupt: (signal: NodeJS.Signals) => void,
  work: () => Promise<Result>,
): Promise<Result> {
  let received: NodeJS.Signals | undefined;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      received = signal;
      interrupt(signal);
    });
  }
  try {
    return await work();
  } finally {
    for (const signal of SIGNALS) process.removeAllListeners(signal);
    if (received) process.kill(process.pid, received);
  }
}

/**
 * Makes each write to a standard stream wait for its reader, and report a failure at once. Node would queue the text
 * and the error until the event loop turns, which it never does during a loop.
 */
export function writeSynchronously(
  onFailure: (error: NodeJS.ErrnoException, stream: NodeJS.WriteStream) => void,
): void {
  for (const stream of [process.stdout, process.stderr]) {
    (stream as { _handle?: { setBlocking?(is: boolean): void } })._handle?.setBlocking?.(true);
    stream.on("error", (error: Error) => onFailure(error, stream));
    const write = stream.write.bind(stream);
    stream.write = (...given: unknown[]): boolean => {
      const wasSound = !stream.errored;
      const result = write(...(given as [string]));
      if (wasSound && stream.errored) stream.emit("error", stream.errored);
      return result;
    };
  }
}

/** Sets the exit code of a run that ends because it cannot print. A reader that has left needs no message. */
export function reportLostOutput(error: NodeJS.ErrnoException): void {
  if (error.code === "EPIPE") process.exitCode = BROKEN_PIPE_EXIT_CODE;
  else refuse(`cannot write the output: ${causeOf(error)}`, 1);
}
