// Apart from the engine, so that the installed command can load it alone.
import { addon } from "../torch/native/addon.ts";

/** From now on, a fault or a fatal signal in this process leaves its cause in the file, unless that is "". */
export function recordCrashes(path: string): void {
  addon.recordCrashes(path);
}
