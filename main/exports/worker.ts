// One export, on a thread of its own, so that neither the window nor a kernel waits for the other.
import { workerData } from "node:worker_threads";
import { type Export, exportOperand } from "../../app/editing/export-operand.ts";
import { watchStopFlag } from "../../app/torch/host.ts";

export interface ExportSetup {
  readonly job: Export;
  readonly stopFlag: Int32Array;
}

const { job, stopFlag } = workerData as ExportSetup;
watchStopFlag(stopFlag);
exportOperand(job);
