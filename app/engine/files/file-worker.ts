import type { FileReport } from "../../protocol/data-file.ts";
import { Service } from "../../workers/service.ts";
import type { FileFunctions } from "./worker.ts";

/** It owns the tensors that it loads. Ending it frees them all, whatever it was doing. */
export class FileWorker extends Service<FileFunctions> {
  constructor(report: (report: FileReport) => void) {
    super("#file-worker", { report });
  }
}
