// Torch7's convolutions, which have no stride, padding or batch.
import type { Backward } from "../autograd/graph.ts";
import { differentiable, save } from "../autograd/recording.ts";
import { FUNCTION_AND_METHOD, operation, type Operation } from "../declaration/operation.ts";
import { INPUT, choice, optional, tensor } from "../declaration/parameters.ts";
import { productType } from "../drivers/matrix-product.ts";
import { asContiguous } from "../elements/copy.ts";
import { positions, type Sizes } from "../layout/shape.ts";
import { entry } from "../native/entry.ts";
import { to } from "../operations/conversion.ts";
import { flip } from "../operations/rearranging.ts";
import { flatten, reshape, unflatten, unsqueeze } from "../operations/reshaping.ts";
import { expand } from "../operations/views.ts";
import { allocate, describe, deviceOf, type Tensor } from "../tensor.ts";
import { numericType } from "../types/promotion.ts";
import { commonTypeOf } from "./support/matrices.ts";

const correlateRoutine = entry("correlate", "Tensor! output, Tensor input, Tensor kernel, bool full");

const PARAMETERS = [INPUT, tensor("kernel"), optional(choice("mode", ["V", "F"]), "V")] as const;

/** The two sizes that come before space, for the input and for the kernel: results, then planes to sum. */
function planesOf(input: Tensor, kernel: Tensor, rank: number): [Sizes, Sizes] {
  const [own, kernels] = [input, kernel].map(({ sizes }) => sizes.slice(0, -rank));
  const got = `but got ${describe(input)} and ${describe(kernel)}`;
  const ranks = `${input.ndim - rank} ${kernel.ndim - rank}`;
  if (ranks === "0 0")
    return [
      [1, 1],
      [1, 1],
    ];
  if (ranks !== "1 1" && ranks !== "1 2") {
    throw new RangeError(
      `expected an input and a kernel of ${rank} and ${rank}, ${rank + 1} and ${rank + 1}, ` +
        `or ${rank + 1} and ${rank + 2} dimensions, ${got}`,
    );
  }
  if (own[0] !== kernels.at(-1))
    throw new RangeError(`expected a kernel for each plane of the input, ${got}`);
  return kernels.length === 1
    ? [
        [...own, 1],
        [...kernels, 1],
      ]
    : [[1, ...own], kernels];
}

function outputSpace(space: Sizes, taps: Sizes, full: boolean): Sizes {
  const sizes = `an input of ${space.join(" by ")} and a kernel of ${taps.join(" by ")}`;
  if (space.includes(0) || taps.includes(0))
    throw new RangeError(`expected elements to combine, but got ${sizes}`);
  if (full) return space.map((size, dim) => size + taps[dim] - 1);
  if (taps.every((size, dim) => size <= space[dim])) return space.map((size, dim) => size - taps[dim] + 1);
  throw new RangeError(`expected the kernel to fit inside the input in the mode "V", but got ${sizes}`);
}

const SPACE = [-3, -2, -1];

/** Correlates `[results or 1, planes, ...space]` with `[results, planes, ...taps]`, and sums over the planes. */
function correlated(volumes: Tensor, kernels: Tensor, full: boolean): Tensor {
  const compute = (): Tensor => {
    const space = outputSpace(volumes.sizes.slice(2), kernels.sizes.slice(2), full);
    const output = allocate([kernels.sizes[0], ...space], volumes.dtype, deviceOf(volumes));
    const [first, second] = [asContiguous(volumes), asContiguous(kernels)];
    correlateRoutine(output, first, second, full);
    return output;
  };
  return differentiable("correlation", [volumes, kernels], compute, () =>
    correlationBackward(save(volumes), save(kernels), full),
  );
}

function correlationBackward(volumes: Tensor, kernels: Tensor, full: boolean): Backward {
  const planes = kernels.sizes.slice(0, 2);
  const apart = (operand: Tensor): Tensor =>
    unsqueeze(flatten(expand(operand, [...planes, -1, -1, -1]), 0, 1), 1);
  const inPairs = (first: Tensor, second: Tensor, isFull: boolean): Tensor =>
    unflatten(correlated(apart(first), apart(second), isFull), 0, planes);
  return (given) => {
    const gradient = unsqueeze(given as Tensor, 1);
    return [
      inPairs(gradient, flip(kernels, SPACE), !full),
      full ? flip(inPairs(gradient, volumes, false), SPACE) : inPairs(volumes, gradient, false),
    ];
  };
}

function sliding(name: string, rank: 2 | 3, { flips }: { flips: boolean }): Operation<typeof PARAMETERS> {
  const asVolume = (space: Sizes): Sizes => (rank === 2 ? [1, ...space] : space);
  const spaceOf = ({ sizes }: Tensor): Sizes => sizes.slice(-rank);
  return operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: PARAMETERS,
    run(input, kernel, mode): Tensor {
      const planes = planesOf(input, kernel, rank);
      const space = outputSpace(spaceOf(input), spaceOf(kernel), mode === "F");
      const dtype = numericType(commonTypeOf(input, kernel));
      const working = productType(dtype);
      const weights = flips ? flip(kernel, positions(kernel.ndim).slice(-rank)) : kernel;
      const [volumes, kernels] = [input, weights].map((operand, place) =>
        reshape(to(operand, working), [...planes[place], ...asVolume(spaceOf(operand))]),
      );
      const results = kernels.sizes[0];
      const output = correlated(volumes, kernels, mode === "F");
      return to(reshape(output, input.ndim === rank ? space : [results, ...space]), dtype);
    },
  });
}

/**
 * The 2-d convolution of an image with a kernel, of `p` images with `p` kernels in pairs, or of `p` images with
 * `[q, p]` kernels, which gives `q` sums. The mode `"V"` keeps the positions where the kernel fits inside the image,
 * and `"F"` all where they overlap.
 * @example torch.conv2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]])) // [[12, 23]]
 * @example torch.conv2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]]), "F") // [[1, 12, 23, 30]]
 */
export const conv2 = sliding("conv2", 2, { flips: true });

/**
 * The 2-d cross-correlation, which is `conv2` without flipping the kernel.
 * @example torch.xcorr2(torch.tensor([[1, 2, 3]]), torch.tensor([[1, 10]])) // [[21, 32]]
 */
export const xcorr2 = sliding("xcorr2", 2, { flips: false });

/**
 * The 3-d convolution, which is `conv2` with volumes for images.
 * @example torch.conv3(torch.tensor([[[1]], [[2]], [[3]]]), torch.tensor([[[1]], [[10]]])) // [[[12]], [[23]]]
 */
export const conv3 = sliding("conv3", 3, { flips: true });

/**
 * The 3-d cross-correlation, which is `conv3` without flipping the kernel.
 * @example torch.xcorr3(torch.tensor([[[1]], [[2]], [[3]]]), torch.tensor([[[1]], [[10]]])) // [[[21]], [[32]]]
 */
export const xcorr3 = sliding("xcorr3", 3, { flips: false });
