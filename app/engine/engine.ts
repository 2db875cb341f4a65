// The engine of this process. All that touches tensors is asked of it, through the routes in app/protocol/engine.ts.
import { Kernel } from "../kernel/host/kernel.ts";
import type {
  Engine,
  ENGINE_ROUTES,
  EngineEvent,
  EnginePayload,
  EngineResult,
  EngineRoute,
} from "../protocol/engine.ts";
import { Failure, replyOf, valueOf } from "../protocol/failure.ts";
import type { HandlersOf } from "../protocol/requests.ts";
import { viewsOf } from "../protocol/view-geometry.ts";
import { LOCAL_ENGINE_ID } from "../protocol/view.ts";
import { setEngineId } from "../torch/engine-id.ts";
import { collectGarbage } from "../torch/host.ts";
import {
  findNonFinite,
  type RunningScan,
  scanDifference,
  scanHistogram,
  scanOverview,
  scanPercentiles,
  scanStatistics,
} from "../torch/inspect-scans.ts";
import { engineStatus, readTile, storageBytes, storageVersion } from "../torch/inspect.ts";
import { openView } from "../torch/open-view.ts";
import { errorMessage } from "./error-message.ts";
import type { Export } from "./export/export-operand.ts";
import { fileEditHandlers } from "./files/editing/handlers.ts";
import { FileWorker } from "./files/file-worker.ts";
import { LiveFile } from "./files/live-file.ts";
import { OpenSet } from "./open-set.ts";
import { startReduction } from "./reduction.ts";
import { Series } from "./series/series.ts";
import { scanSpectrum } from "./spectrum/spectrum-scan.ts";

interface OpenExport {
  readonly job: Omit<Export, "path">;
  /** Keeps the values in memory. */
  readonly held: unknown;
  /** From its first write. */
  worker?: FileWorker;
}

function checkEngineIds(value: unknown, id: number): void {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return;
  if ("engineId" in value && value.engineId !== id)
    throw new Failure("WRONG_ENGINE", "Refused a request for tensors that are in another engine.");
  for (const member of Object.values(value)) checkEngineIds(member, id);
}

/**
 * It trusts its caller's types: what comes from a page or a stream is first checked against its route. It emits each event as it
 * happens, so a listener hears that a cell has started before the cell can end the process.
 */
export function createEngine(id = LOCAL_ENGINE_ID): Engine {
  setEngineId(id);
  const listeners = new Set<(event: EngineEvent) => void>();
  const emit = (event: EngineEvent): void => listeners.forEach((listener) => listener(event));

  const kernels = new OpenSet<Kernel>("Kernel", (kernel) => kernel.dispose());
  const files = new OpenSet<LiveFile>("Data file", (file) => file.close());
  const tables = new OpenSet<FileWorker>("Table", (worker) => worker.end().then(() => {}));
  const series = new OpenSet<Series>("Data file", (each) => each.close());
  const jobs = new OpenSet<FileWorker>("Job", (worker) => worker.close());
  const scans = new OpenSet<RunningScan<unknown>>("Scan", (scan) => scan.cancel());
  const exports = new OpenSet<OpenExport>("Export", async ({ worker }) => {
    await worker?.close();
    setImmediate(collectGarbage);
  });

  const runJob = <Result>(jobId: number, job: (worker: FileWorker) => Promise<Result>): Promise<Result> =>
    jobs.during(jobId, () => new FileWorker((event) => emit({ kind: "job", jobId, event })), job);
  const tableWorker = (fileId: number): FileWorker =>
    tables.find(fileId) ?? tables.open(fileId, () => new FileWorker(() => {}));
  const runScan = <Result>(
    scanId: number,
    start: () => RunningScan<Result>,
    isKept = false,
  ): Promise<Result> => scans.during(scanId, start, ({ result }) => result, isKept);

  const handlers: HandlersOf<typeof ENGINE_ROUTES> = {
    "kernel/start": ({ kernelId, ...options }) =>
      void kernels.open(
        kernelId,
        () => new Kernel({ ...options, onEvent: (event) => emit({ kind: "kernel", kernelId, event }) }),
      ),
    "kernel/run": ({ kernelId, ...request }) => kernels.get(kernelId).run(request),
    "kernel/stop": ({ kernelId }) => kernels.get(kernelId).stop(),
    "kernel/release-outputs": ({ kernelId, cellId }) => kernels.get(kernelId).releaseOutputs(cellId),
    "kernel/watch": ({ kernelId, watch }) => kernels.get(kernelId).watch(watch),
    "kernel/value-info": ({ kernelId, path }) => kernels.get(kernelId).valueInfo(path),
    "kernel/edit": ({ kernelId, target, edit }) => kernels.get(kernelId).edit(target, edit),
    "kernel/set-directory": ({ kernelId, directory }) => kernels.get(kernelId).setDirectory(directory),
    "kernel/end": ({ kernelId }) => kernels.close(kernelId),

    "file/follow": ({ fileId, path, options = {} }) => {
      if (!files.has(fileId))
        files.open(fileId, () => new LiveFile(path, (event) => emit({ kind: "data-file", fileId, event })));
      const file = files.get(fileId);
      file.setOptions(options);
      if (series.has(fileId)) series.get(fileId).repeat();
      else series.open(fileId, () => new Series(file, (run) => emit({ kind: "series", fileId, run })));
      file.start();
    },
    "file/close": async ({ fileId }) =>
      void (await Promise.all([series, files, tables].map((set) => set.close(fileId)))),
    "table/rows": ({ fileId, path, options, rows, columns }) =>
      tableWorker(fileId).call("readRows", path, options, rows, columns),
    "table/lines": ({ fileId, path, options, around }) =>
      tableWorker(fileId).call("readLines", path, options, around),
    "series/show": ({ fileId, stepId }) => series.get(fileId).show(stepId),
    "series/measure": ({ fileId, scanId, ...question }) =>
      runScan(scanId, () => series.get(fileId).measure(question)),
    ...fileEditHandlers((fileId) => files.get(fileId).edits),
    "file/inspect": ({ jobId, path, options, isScanned = true }) =>
      runJob(jobId, ({ call }) => call("inspect", path, options, isScanned)),
    "file/diff": ({ jobId, paths, options, settings }) =>
      runJob(jobId, ({ call }) => call("diff", paths, options, settings)),
    "file/convert": ({ jobId, input, output, options }) =>
      runJob(jobId, ({ call }) => call("convert", input, output, options)),

    "export/open": ({ exportId, ...job }) =>
      void exports.open(exportId, () => ({ job, held: viewsOf(job.operand).map(openView) })),
    "export/write": ({ exportId, path }) => {
      const open = exports.get(exportId);
      open.worker ??= new FileWorker(() => {});
      return open.worker.call("export", { ...open.job, path });
    },
    "export/cancel": ({ exportId }) => exports.find(exportId)?.worker?.stop(),
    "export/close": ({ exportId }) => exports.close(exportId),

    // These are loaded when first asked for, so that a command starts quickly.
    "values/read-typed": async ({ text, dtype }) =>
      (await import("./values/read-values.ts")).readTyped(text, dtype),
    "values/read-pasted": async ({ text, ...destination }) =>
      (await import("./values/read-values.ts")).readPaste(text, destination),
    "values/text": async ({ operand, names }) =>
      (await import("./values/tab-separated.ts")).tabSeparated(operand, names),

    "plot/sample": async ({ chart, width, height }) =>
      (await import("../plots/sampling/sample-chart.ts")).sampleChart(chart, width, height),
    "plot/raster": async ({ image, width, height }) =>
      (await import("../plots/sampling/sample-image.ts")).sampleImage(image, width, height),
    "plot/picture": async ({ figure, zoom }) =>
      (await import("../plots/png/pictures.ts")).pictureOf(figure, zoom),

    "tensor/tile": ({ view }) => readTile(view),
    "tensor/statistics": ({ scanId, operand }) => runScan(scanId, () => scanStatistics(operand)),
    "tensor/histogram": ({ scanId, operand, edges }) => runScan(scanId, () => scanHistogram(operand, edges)),
    "tensor/percentiles": ({ scanId, operand, fractions }) =>
      runScan(scanId, () => scanPercentiles(operand, fractions)),
    "tensor/overview": ({ scanId, operand, binShape }) =>
      runScan(scanId, () => scanOverview(operand, binShape)),
    "tensor/find-non-finite": ({ scanId, operand, after, kinds }) =>
      runScan(scanId, () => findNonFinite(operand, after, kinds)),
    "tensor/difference": ({ scanId, operand, tolerance }) =>
      runScan(scanId, () => scanDifference(operand, tolerance)),
    "tensor/reduce": async ({ scanId, operand, ...reducing }) => ({
      scanId,
      views: await runScan(scanId, () => startReduction(operand, reducing), true),
    }),
    "tensor/singular-values": ({ scanId, operand, extent }) =>
      runScan(scanId, () => scanSpectrum(operand, extent)),
    "tensor/scan-progress": ({ scanId }) => scans.find(scanId)?.progress() ?? 1,
    "tensor/cancel-scan": ({ scanId }) => scans.close(scanId),
    "tensor/cancel-all-scans": () => scans.closeAll(),
    "tensor/versions": ({ storageIds }) => storageIds.map((id) => storageVersion(id) ?? null),
    "tensor/storage-bytes": ({ storageId }) => storageBytes(storageId) ?? null,
    "engine/status": () => engineStatus(),
  };

  return {
    id,
    async request<Name extends EngineRoute>(name: Name, payload: EnginePayload<Name>) {
      checkEngineIds(payload, id);
      return valueOf(await replyOf(() => handlers[name](payload), errorMessage)) as EngineResult<Name>;
    },
    listen(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    async close() {
      await Promise.all([scans, jobs, kernels, series, files, tables, exports].map((set) => set.closeAll()));
    },
  };
}
