// Checks what a backward pass is asked for, and delivers its gradients.
import { onText } from "../../protocol/device.ts";
import { flag, kind, optional, readList, readTensor } from "../declaration/parameters.ts";
import { filled } from "../elements/copy.ts";
import { areEqual, shapeText } from "../layout/shape.ts";
import { add } from "../operations/arithmetic.ts";
import { autogradMetaOf, checkSameDevice, describe, detached, deviceOf, type Tensor } from "../tensor.ts";
import { runBackward, type Pass } from "./engine.ts";
import type { AutogradMeta } from "./graph.ts";
import { withRecording } from "./mode.ts";
import { trackedEdge } from "./leaves.ts";
import { edgeOf } from "./recording.ts";

export const oneOrMore = kind<Tensor | readonly Tensor[], Tensor[]>(
  "a tensor or an array of them",
  (argument) => readList([argument].flat(), readTensor),
);

export const seeds = kind<Tensor | readonly (Tensor | null)[], (Tensor | null)[]>(
  "a tensor, or an array of tensors and nulls",
  (argument) => readList([argument].flat(), (item) => (item === null ? null : readTensor(item))),
);

export const GRAPH = [optional(flag("retainGraph")), optional(flag("createGraph"), false)] as const;
export const INPUTS = optional(oneOrMore("inputs"));

function seedFor(output: Tensor, given: Tensor | null | undefined): Tensor {
  if (given && !areEqual(given.sizes, output.sizes))
    throw new RangeError(
      `expected a gradient of shape ${shapeText(output.sizes)}, but got ${describe(given)}`,
    );
  if (given) checkSameDevice(output, given);
  if (given || output.numel() === 1) return given ?? filled(output.sizes, 1, output.dtype, deviceOf(output));
  throw new RangeError(
    `expected a result of one element, but got ${describe(output)}; reduce it with sum() or mean(), or pass a gradient`,
  );
}

export function passOf(
  outputs: Tensor[],
  given: (Tensor | null)[] | null,
  retainGraph: boolean | null,
  createGraph: boolean,
  inputs: Tensor[] | null,
): Pass {
  if (given && given.length !== outputs.length)
    throw new RangeError(
      `expected a gradient for each of ${outputs.length} results, but got ${given.length}`,
    );
  return {
    roots: outputs.map((output) => trackedEdge(output, "the result")),
    gradients: outputs.map((output, place) => seedFor(output, given?.[place])),
    wanted: inputs ? new Set(inputs.map((input) => trackedEdge(input, "an input"))) : undefined,
    retainGraph: retainGraph ?? createGraph,
    createGraph,
  };
}

/** No `grad` changes until the whole pass has worked. */
export function accumulate(...given: Parameters<typeof passOf>): undefined {
  const pass = passOf(...given);
  const asked = new Map(given[4]?.map((input) => [edgeOf(input), input]));
  const answers = runBackward(pass);
  for (const { keeper, sizes, dtype, device } of answers.keys()) {
    if (
      keeper &&
      edgeOf(keeper) &&
      (keeper.dtype !== dtype || deviceOf(keeper) !== device || !areEqual(keeper.sizes, sizes))
    )
      throw new Error(
        `a leaf was ${dtype} ${shapeText(sizes)}${onText(device)}, and is now ${describe(keeper)}; compute the result again`,
      );
  }
  withRecording(pass.createGraph, () => {
    for (const [edge, sum] of answers) {
      const copies = edge.copies?.filter((copy) => edgeOf(copy) === edge) ?? [];
      for (const keeper of new Set(asked.has(edge) ? [asked.get(edge)] : [edge.keeper, ...copies])) {
        // It may have been frozen or detached since the graph was made.
        if (!keeper || !edgeOf(keeper)) continue;
        const meta = autogradMetaOf(keeper) as AutogradMeta;
        const { grad } = meta;
        if (pass.createGraph) meta.grad = grad ? add(grad, sum.value) : sum.own();
        else if (grad && !edgeOf(grad)) add(grad, sum.value, { out: grad });
        else meta.grad = grad ? add(grad, sum.value) : detached(sum.own());
        // Another tensor that collects this gradient must get its own copy.
        sum.share();
      }
    }
  });
}
