import type { Reducing } from "../protocol/scans.ts";
import type { Operand, ViewMetadata } from "../protocol/view.ts";
import { collectGarbage } from "../torch/host.ts";
import { type RunningScan, scanReductions } from "../torch/inspect-scans.ts";
import type { Tensor } from "../torch/tensor.ts";

/** A smaller result is left for the next collection, so that scrubbing does not force one at each step. */
const FREED_AT_ONCE = 1 << 20;

/** A scan that holds its result until it is cancelled. */
export function startReduction(operand: Operand, reducing: Reducing): RunningScan<ViewMetadata[]> {
  const scan = scanReductions(operand, reducing);
  let held: Tensor | undefined;
  return {
    result: scan.result.then((stacked) => {
      held = stacked;
      const { offset, shape, strides, ...rest } = stacked.cdata;
      const each = { ...rest, shape: shape.slice(1), strides: strides.slice(1) };
      return reducing.reductions.map((_, row) => ({ ...each, offset: offset + row * strides[0] }));
    }),
    progress: () => scan.progress(),
    cancel() {
      scan.cancel();
      if (held && held.numel() >= FREED_AT_ONCE) setImmediate(collectGarbage);
    },
  };
}
