import { commonTypeOf } from "../../algebra/support/matrices.ts";
import { operation, type Operation } from "../../declaration/operation.ts";
import { INPUT, kind, optional, readWholes, tensor, whole, wholes } from "../../declaration/parameters.ts";
import { productType } from "../../drivers/matrix-product.ts";
import { areEqual, shapeText, type Sizes } from "../../layout/shape.ts";
import { contiguous, to } from "../../operations/conversion.ts";
import { squeeze, unsqueeze } from "../../operations/reshaping.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { numericType } from "../../types/promotion.ts";
import { convolve, convolveTransposed, type Convolver, type Sliding } from "../support/convolution-maps.ts";
import { extentsOf, perDimension, spaceOf, tooSmall } from "../support/spatial.ts";

const OPERANDS = [
  INPUT,
  tensor("weight"),
  optional(tensor("bias")),
  optional(wholes("stride"), [1]),
] as const;
const DILATION = optional(wholes("dilation"), [1]);
const GROUPS = optional(whole("groups"), 1);
const PADDING = kind<number | readonly number[] | "same" | "valid", Sizes | "same">(
  'whole numbers, "same" or "valid"',
  (argument) => (argument === "same" ? argument : readWholes(argument === "valid" ? 0 : argument)),
)("padding");

const PARAMETERS = [...OPERANDS, optional(PADDING, [0]), DILATION, GROUPS] as const;
const TRANSPOSED_PARAMETERS = [
  ...OPERANDS,
  optional(wholes("padding"), [0]),
  optional(wholes("outputPadding"), [0]),
  GROUPS,
  DILATION,
] as const;

function kernelOf(weight: Tensor, rank: number, groups: number): Sizes {
  if (weight.ndim !== rank + 2 || weight.sizes.slice(2).includes(0))
    throw new RangeError(
      `expected a ${rank + 2}-d weight with a kernel that is not empty, but got ${describe(weight)}`,
    );
  if (groups < 1) throw new RangeError(`expected at least 1 group, but got ${groups}`);
  if (weight.sizes[0] % groups !== 0)
    throw new RangeError(
      `expected weight's first size to divide into ${groups} groups, but got ${describe(weight)}`,
    );
  return weight.sizes.slice(2);
}

/** `channels` are the input's and the output's, and `space` is the output's. */
function applied(
  convolver: Convolver,
  sliding: Sliding,
  [inChannels, outChannels]: Sizes,
  space: Sizes,
  [input, weight, bias]: readonly [Tensor, Tensor, Tensor | null],
): Tensor {
  const isBatched = input.ndim === weight.ndim;
  if (input.sizes[isBatched ? 1 : 0] !== inChannels) {
    throw new RangeError(
      `expected input to have ${inChannels} channels, for a weight of shape ${shapeText(weight.sizes)} with groups = ${sliding.groups}, but got ${describe(input)}`,
    );
  }
  if (bias && !areEqual(bias.sizes, [outChannels]))
    throw new RangeError(`expected a bias of shape [${outChannels}], but got ${describe(bias)}`);
  const dtype = numericType(commonTypeOf(input, weight, bias ?? weight));
  const working = productType(dtype);
  // A non-contiguous input is copied here and not in the kernel's call, so that the backward pass reuses the copy.
  const batch = contiguous(to(isBatched ? input : unsqueeze(input, 0), working));
  const sizes = [batch.sizes[0], outChannels, ...space];
  const output = convolver(sliding, sizes, batch, to(weight, working), bias && to(bias, working));
  return to(isBatched ? output : squeeze(output, 0), dtype);
}

function convolution(rank: number): Operation<typeof PARAMETERS, Tensor, "function"> {
  const name = `conv${rank}d`;
  return operation(name, {
    parameters: PARAMETERS,
    run(input, weight, bias, strides, paddings, dilations, groups): Tensor {
      const space = spaceOf(input, rank);
      const stride = perDimension("stride", strides, rank, 1);
      const dilation = perDimension("dilation", dilations, rank, 1);
      const extents = extentsOf(kernelOf(weight, rank, groups), dilation);
      if (paddings === "same" && stride.some((step) => step !== 1))
        throw new RangeError(`padding "same" needs a stride of 1, but got ${shapeText(stride)}`);
      const added =
        paddings === "same"
          ? extents.map((extent) => extent - 1)
          : perDimension("padding", paddings, rank, 0).map((side) => 2 * side);
      const padded = space.map((size, dim) => size + added[dim]);
      if (padded.some((size, dim) => size < extents[dim])) throw tooSmall(input, padded, extents);
      return applied(
        convolve,
        { name, stride, padding: added.map((both) => Math.floor(both / 2)), dilation, groups },
        [weight.sizes[1] * groups, weight.sizes[0]],
        padded.map((size, dim) => Math.floor((size - extents[dim]) / stride[dim]) + 1),
        [input, weight, bias],
      );
    },
  });
}

function transposedConvolution(rank: number): Operation<typeof TRANSPOSED_PARAMETERS, Tensor, "function"> {
  const name = `convTranspose${rank}d`;
  return operation(name, {
    parameters: TRANSPOSED_PARAMETERS,
    run(input, weight, bias, strides, paddings, outputPaddings, groups, dilations): Tensor {
      const stride = perDimension("stride", strides, rank, 1);
      const padding = perDimension("padding", paddings, rank, 0);
      const extra = perDimension("outputPadding", outputPaddings, rank, 0);
      const dilation = perDimension("dilation", dilations, rank, 1);
      if (extra.some((size, dim) => size >= Math.max(stride[dim], dilation[dim]))) {
        throw new RangeError(
          `expected outputPadding to be below the stride ${shapeText(stride)} or the dilation ${shapeText(dilation)}, but got ${shapeText(extra)}`,
        );
      }
      const extents = extentsOf(kernelOf(weight, rank, groups), dilation);
      const space = spaceOf(input, rank).map(
        (size, dim) => (size - 1) * stride[dim] + extents[dim] + extra[dim] - 2 * padding[dim],
      );
      if (space.some((size) => size < 1))
        throw new RangeError(`a padding of ${shapeText(padding)} leaves no output for ${describe(input)}`);
      return applied(
        convolveTransposed,
        { name, stride, padding, dilation, groups },
        [weight.sizes[0], weight.sizes[1] * groups],
        space,
        [input, weight, bias],
      );
    },
  });
}

/**
 * Slides filters along `[batch, channels, length]`, without flipping them. The batch may be left out.
 * `weight` is `[outChannels, channels / groups, size]`, and `padding` may be `"same"` or `"valid"`.
 * @example torch.nn.functional.conv1d(torch.tensor([[1, 2, 4]]), torch.tensor([[[-1, 1]]])) // [[1, 2]]
 */
export const conv1d = convolution(1);

/**
 * `conv1d` over `[batch, channels, height, width]`. Each setting is one number, or one for each dimension.
 * @example torch.nn.functional.conv2d(torch.ones(8, 3, 32, 32), torch.ones(16, 3, 3, 3), { stride: 2, padding: 1 }).shape // [8, 16, 16, 16]
 */
export const conv2d = convolution(2);

/**
 * `conv1d` over `[batch, channels, depth, height, width]`.
 * @example torch.nn.functional.conv3d(torch.ones(1, 2, 2, 2), torch.ones(1, 1, 2, 2, 2)) // [[[[8]]]]
 */
export const conv3d = convolution(3);

/**
 * The transpose of `conv1d`: each element adds a scaled filter to the output. `weight` is
 * `[channels, outChannels / groups, size]`. `padding` trims both ends, and `outputPadding` lengthens the last.
 * @example torch.nn.functional.convTranspose1d(torch.tensor([[1, 10]]), torch.tensor([[[1, 2]]]), { stride: 2 }) // [[1, 2, 10, 20]]
 */
export const convTranspose1d = transposedConvolution(1);

/**
 * The transpose of `conv2d`, which a stride makes enlarge an image.
 * @example torch.nn.functional.convTranspose2d(torch.ones(4, 8, 8), torch.ones(4, 3, 2, 2), { stride: 2 }).shape // [3, 16, 16]
 */
export const convTranspose2d = transposedConvolution(2);

/**
 * The transpose of `conv3d`.
 * @example torch.nn.functional.convTranspose3d(torch.ones(1, 2, 2, 2), torch.ones(1, 1, 2, 2, 2)).shape // [1, 3, 3, 3]
 */
export const convTranspose3d = transposedConvolution(3);
