import { causeOf } from "../formats/io/system-error.ts";

/** Node's own exit code for a top-level await that can never settle. */
export const UNSETTLED_EXIT_CODE = 13;

/** As in other command-line tools, 2 tells a mistaken command from a script that failed. */
export function refuse(message: string, exitCode: 1 | 2 | typeof UNSETTLED_EXIT_CODE): void {
  process.stderr.write(`kindling: ${message}\n`);
  process.exitCode = exitCode;
}

/** A reader that has left, as `head` does, is no failure. Said at the end, since a command sets its own exit code. */
export function reportFailedOutput(exitCode: 1 | 2): void {
  let failure: NodeJS.ErrnoException | undefined;
  process.stdout.on("error", (error: NodeJS.ErrnoException) => (failure ??= error));
  process.on("exit", () => {
    if (failure && failure.code !== "EPIPE") refuse(`cannot write the output: ${causeOf(failure)}`, exitCode);
  });
}
