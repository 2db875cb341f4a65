/** As in other command-line tools, 2 tells a mistaken command from a script that failed. */
export function refuse(message: string, exitCode: 1 | 2): void {
  process.stderr.write(`kindling: ${message}\n`);
  process.exitCode = exitCode;
}
