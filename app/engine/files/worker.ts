// Reads and writes files for the engine, so that nothing else waits for them. Each job has a worker of its own, and
// imports only its own code, to start quickly.
import type { Options } from "../../formats/format.ts";
import { redirectReports } from "../../formats/io/progress.ts";
import type { FileReport } from "../../protocol/data-file.ts";
import { serveCalls } from "../../workers/service.ts";
import type { Export } from "../export/export-operand.ts";
import * as loading from "./loading.ts";
import { optionsByFile } from "./read-options.ts";

const functions = {
  ...loading,
  inspect: async (path: string, options: Options) =>
    (await import("./summarize-file.ts")).summarizeFile(path, optionsByFile([path], options)[0]),
  diff: async (paths: readonly string[], options: Options) =>
    (await import("../../comparison/checkpoints.ts")).diffFiles(paths, optionsByFile(paths, options)),
  convert: async (input: string, output: string, options: Options) =>
    (await import("./convert-file.ts")).convertFile(input, output, optionsByFile([input], options)[0]),
  export: async (job: Export) => (await import("../export/export-operand.ts")).exportOperand(job),
};
export type FileFunctions = typeof functions;

const host = serveCalls<{ report(report: FileReport): void }>(functions);
redirectReports((report) => host.notify("report", report));
