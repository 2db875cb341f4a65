// Reads and writes files for the engine, so that nothing else waits for them. Each job has a worker of its own, and
// imports only its own code, to start quickly.
import { faultText } from "../../formats/file-call.ts";
import type { Options } from "../../formats/format.ts";
import { redirectReports } from "../../formats/io/progress.ts";
import { syncInPieces } from "../../formats/io/replace-file.ts";
import type { ComparisonSettings } from "../../protocol/checkpoint-comparison.ts";
import { readOptionsOf } from "../../formats/whole-file.ts";
import type { FileReport } from "../../protocol/data-file.ts";
import { Failure } from "../../protocol/failure.ts";
import type { Extent } from "../../protocol/spectrum.ts";
import type { Operand } from "../../protocol/view.ts";
import { setNumThreads } from "../../torch/settings.ts";
import { serveCalls } from "../../workers/service.ts";
import type { Export } from "../export/export-operand.ts";
import type { measureStep, Source } from "../series/measure-step.ts";
import * as editing from "./editing/functions.ts";
import * as loading from "./loading.ts";
import type { readLines, readRows } from "./table-rows.ts";

/** For each file, the options that its format takes. One that none of them takes is an error. */
function optionsByFile(paths: readonly string[], options: Options): Options[] {
  const entries = Object.entries(options);
  const taken = paths.map((path) => (entries.length > 0 ? readOptionsOf(path) : []));
  const known = [...new Set(taken.flat())];
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const choices = known.map((name) => `--${name}`).join(", ") || "none";
    const subject = paths.length > 1 ? "these files take" : "this file takes";
    throw new Failure("UNKNOWN_OPTION", `unknown option "--${unknown}"; ${subject} ${choices}`);
  }
  return taken.map((names) => Object.fromEntries(entries.filter(([name]) => names.includes(name))));
}

const functions = {
  ...loading,
  ...editing,
  inspect: async (path: string, options: Options, isScanned: boolean) =>
    (await import("./summarize-file.ts")).summarizeFile(path, optionsByFile([path], options)[0], isScanned),
  diff: async (paths: readonly string[], options: Options, settings?: ComparisonSettings) =>
    (await import("../../comparison/checkpoints.ts")).diffFiles(
      paths,
      optionsByFile(paths, options),
      settings,
    ),
  convert: async (input: string, output: string, { maxShardSize, ...options }: Options) => {
    const saveOptions = maxShardSize === undefined ? {} : { maxShardSize };
    if (maxShardSize !== undefined && !/\.safetensors(\.index\.json)?$/i.test(output))
      throw new Failure("UNKNOWN_OPTION", "--max-shard-size is only for converting to .safetensors");
    const { convert } = await import("../../formats/convert.ts");
    return convert(input, output, optionsByFile([input], options)[0], saveOptions);
  },
  readRows: async (...given: Parameters<typeof readRows>) =>
    (await import("./table-rows.ts")).readRows(...given),
  readLines: async (...given: Parameters<typeof readLines>) =>
    (await import("./table-rows.ts")).readLines(...given),
  measureStep: async (...given: Parameters<typeof measureStep>) =>
    (await import("../series/measure-step.ts")).measureStep(...given),
  checkStep: async (source: Source) => (await import("../series/measure-step.ts")).checkStep(source),
  singularValues: async (operand: Operand, extent: Extent, largest: number) =>
    (await import("../spectrum/singular-values.ts")).singularValues(operand, extent, largest, (done) =>
      host.notify("report", { progress: { label: "Singular values", done, total: 1 } }),
    ),
  export: async (job: Export) => {
    syncInPieces();
    // Writing sets the pace, and the threads that copying a piece would start outlive this worker.
    setNumThreads(1);
    return (await import("../export/export-operand.ts")).exportOperand(job);
  },
};
export type FileFunctions = typeof functions;

const host = serveCalls<{ report(report: FileReport): void }>(functions, faultText);
redirectReports((report) => host.notify("report", report));
