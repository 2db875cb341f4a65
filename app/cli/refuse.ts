/** Node's own exit code for a top-level await that can never settle. */
export const UNSETTLED_EXIT_CODE = 13;

/** As in other command-line tools, 2 tells a mistaken command from a script that failed. */
export function refuse(message: string, exitCode: 1 | 2 | typeof UNSETTLED_EXIT_CODE): void {
  process.stderr.write(`kindling: ${message}\n`);
  process.exitCode = exitCode;
}
