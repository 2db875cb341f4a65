import { syncBuiltinESMExports } from "node:module";

/**
 * Makes the calls that would end this worker, or the whole app, end only the run. `endRun` is given the call as a
 * user would write it.
 */
export function guardProcess(endRun: (call: string) => never): void {
  const kill = process.kill.bind(process);
  // Zero and the negative numbers stand for groups of processes.
  const ownIds = new Set([process.pid, 0, -1, -process.pid]);
  process.exit = (code) => endRun(`process.exit(${code ?? ""})`);
  process.abort = () => endRun("process.abort()");
  // Signal 0 only asks whether the process exists.
  process.kill = (id, signal) =>
    ownIds.has(Number(id)) && signal !== 0
      ? endRun("process.kill() of Kindling's own process")
      : kill(id, signal);
  syncBuiltinESMExports();
}
