import type { Reducing } from "../protocol/scans.ts";
import type { Operand, ViewMetadata } from "../protocol/view.ts";
import { collectGarbage } from "../torch/host.ts";
import { type RunningScan, scanReductions } from "../torch/inspect-scans.ts";

/** Results are freed by a collection, which waits this long so that scrubbing does not force one at each step. */
const COLLECTION_MILLISECONDS = 200;
let collection: NodeJS.Timeout | undefined;

function collectSoon(): void {
  clearTimeout(collection);
  collection = setTimeout(collectGarbage, COLLECTION_MILLISECONDS).unref();
}

/** A scan that holds its result until it is cancelled. */
export function startReduction(operand: Operand, reducing: Reducing): RunningScan<ViewMetadata[]> {
  const scan = scanReductions(operand, reducing);
  return {
    result: scan.result.then((stacked) => {
      const { offset, shape, strides, ...rest } = stacked.cdata;
      const each = { ...rest, shape: shape.slice(1), strides: strides.slice(1) };
      return reducing.reductions.map((_, row) => ({ ...each, offset: offset + row * strides[0] }));
    }),
    progress: () => scan.progress(),
    cancel() {
      scan.cancel();
      void scan.result.then(collectSoon, collectSoon);
    },
  };
}
