import { Failure } from "../../protocol/failure.ts";
import { type Extent, sideLimitOf, type Spectrum } from "../../protocol/spectrum.ts";
import { viewsOf } from "../../protocol/view-geometry.ts";
import type { Operand } from "../../protocol/view.ts";
import { countText } from "../../text/numbers.ts";
import { collectGarbage } from "../../torch/host.ts";
import { type RunningScan, scanStatistics } from "../../torch/inspect-scans.ts";
import { openView } from "../../torch/open-view.ts";
import { FileWorker } from "../files/file-worker.ts";

/** The share of the progress that the first pass stands for. */
const CHECK_SHARE = 0.05;

/** Finds the scale of a matrix in one scan, and then its singular values on a worker. */
export function scanSpectrum(operand: Operand, extent: Extent): RunningScan<Spectrum> {
  if (extent === "all" && Math.min(...operand.shape) > sideLimitOf(operand))
    throw new RangeError(
      `All singular values are found only up to a shorter side of ${countText(sideLimitOf(operand))}.`,
    );
  // A cell may drop the tensor before the worker has opened it.
  const held = viewsOf(operand).map(openView);
  const check = scanStatistics(operand);
  let worker: FileWorker | undefined;
  let [done, isCancelled] = [0, false];

  const run = async (): Promise<Spectrum> => {
    const { min, max, nanCount, positiveInfinityCount, negativeInfinityCount } = await check.result;
    if (nanCount + positiveInfinityCount + negativeInfinityCount > 0)
      throw new RangeError(
        `It holds ${nanCount > 0 ? "a NaN" : "an infinity"}, so it has no singular values.`,
      );
    const largest = Math.max(-Number(min!.value), Number(max!.value));
    if (isCancelled) throw new Failure("STOPPED", "The scan was cancelled.");
    worker = new FileWorker((report) => "progress" in report && (done = report.progress.done));
    return worker.call("singularValues", operand, extent, largest);
  };
  return {
    result: run().finally(async () => {
      await worker?.end();
      held.length = 0;
      setImmediate(collectGarbage);
    }),
    progress: () => (worker ? CHECK_SHARE + (1 - CHECK_SHARE) * done : CHECK_SHARE * check.progress()),
    cancel() {
      isCancelled = true;
      check.cancel();
      worker?.stop();
    },
  };
}
