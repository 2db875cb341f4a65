import { INPUT, choice, kind, optional, wholes, type Parameter } from "../../declaration/parameters.ts";
import { shapeText, type Sizes } from "../../layout/shape.ts";
import type { PublicTensor } from "../../methods.ts";
import { BIAS, PLACEMENT, checkDivides, count, extents, positive, refusal } from "./arguments.ts";
import { F } from "./functions.ts";
import { parameterOf, resetAffine, layer, type LayerClass } from "./layer.ts";
import { settingsText } from "./printing.ts";

type Extent = number | readonly number[];
type Padding = Sizes | "same" | "valid";
type Setting<Name extends string> = Parameter<Name, Extent | null, Sizes, "optional">;

interface Weights {
  weight: PublicTensor;
  bias: PublicTensor | null;
}

const CHANNELS = [count("inChannels"), count("outChannels")] as const;
const GROUPS = optional(positive("groups"), 1);
const PADDING_MODE = optional(choice("paddingMode", ["zeros", "reflect", "replicate", "circular"]), "zeros");

/** Its default is the least that it may be. */
function setting<Name extends string>(name: Name, rank: number, least: number): Setting<Name> {
  return optional(extents(rank, least)(name), Array<number>(rank).fill(least));
}

function paddingOf(
  rank: number,
): Parameter<"padding", Extent | "same" | "valid" | null, Padding, "optional"> {
  const { expected, read } = extents(rank, 0)("padding");
  const padding = kind<Extent | "same" | "valid", Padding>(`"same", "valid" or ${expected}`, (argument) =>
    argument === "same" || argument === "valid" ? argument : read(argument),
  );
  return optional(padding("padding"), Array<number>(rank).fill(0));
}

const parametersOf = (rank: number) =>
  [
    ...CHANNELS,
    extents(rank, 1)("kernelSize"),
    setting("stride", rank, 1),
    paddingOf(rank),
    setting("dilation", rank, 1),
    GROUPS,
    BIAS,
    PADDING_MODE,
    ...PLACEMENT,
  ] as const;

interface Geometry {
  readonly inChannels: number;
  readonly outChannels: number;
  readonly kernelSize: Sizes;
  readonly stride: Sizes;
  readonly padding: Padding;
  readonly dilation: Sizes;
  readonly outputPadding?: Sizes;
  readonly groups: number;
  readonly paddingMode: string;
}

function checkGeometry({ inChannels, outChannels, groups, padding, stride }: Geometry): void {
  checkDivides("groups", groups, "inChannels", inChannels);
  checkDivides("groups", groups, "outChannels", outChannels);
  if (padding === "same" && stride.some((step) => step !== 1))
    throw new RangeError('a padding of "same" needs a stride of 1');
}

function describe(self: Geometry & Weights): string {
  const unless = (usual: number, value?: Padding): unknown =>
    typeof value === "object" && value.every((each) => each === usual) ? undefined : value;
  return `${self.inChannels}, ${self.outChannels}, ${settingsText({
    kernelSize: self.kernelSize,
    stride: self.stride,
    padding: unless(0, self.padding),
    dilation: unless(1, self.dilation),
    outputPadding: unless(0, self.outputPadding),
    groups: self.groups === 1 ? undefined : self.groups,
    bias: self.bias ? undefined : false,
    paddingMode: self.paddingMode === "zeros" ? undefined : self.paddingMode,
  })}`;
}

/** As `pad` takes them: before and after, from the last dimension back. */
function marginsOf({ padding, kernelSize, dilation }: Geometry): number[] {
  const totals = kernelSize.map((size, dim) =>
    padding === "same" ? dilation[dim] * (size - 1) : padding === "valid" ? 0 : 2 * padding[dim],
  );
  return totals.toReversed().flatMap((total) => [Math.floor(total / 2), Math.ceil(total / 2)]);
}

function convolution(
  rank: 1 | 2 | 3,
): LayerClass<ReturnType<typeof parametersOf>, Weights, readonly [typeof INPUT], PublicTensor> {
  const convolve = F[`conv${rank}d`];
  return layer(`Conv${rank}d`, {
    parameters: parametersOf(rank),
    create(settings): Weights {
      const { inChannels, outChannels, kernelSize, groups, bias, dtype } = settings;
      checkGeometry(settings);
      return {
        weight: parameterOf([outChannels, inChannels / groups, ...kernelSize], dtype),
        bias: bias ? parameterOf([outChannels], dtype) : null,
      };
    },
    reset: resetAffine,
    describe,
    forward(self, input) {
      const { weight, bias, stride, padding, dilation, groups, paddingMode } = self;
      if (paddingMode === "zeros") return convolve(input, weight, bias, stride, padding, dilation, groups);
      return convolve(F.pad(input, marginsOf(self), paddingMode), weight, bias, stride, 0, dilation, groups);
    },
  });
}

/** A convolution of `[batch, channels, length]`. The batch's dimension may be left out. */
export const Conv1d = convolution(1);

/**
 * A convolution of `[batch, channels, height, width]`.
 * @example torch.nn.Conv2d(3, 8, 3, { padding: "same" })(torch.ones(2, 3, 5, 5)).shape // [2, 8, 5, 5]
 */
export const Conv2d = convolution(2);

/** A convolution of `[batch, channels, depth, height, width]`. */
export const Conv3d = convolution(3);

const transposedParametersOf = (rank: number) =>
  [
    ...CHANNELS,
    extents(rank, 1)("kernelSize"),
    setting("stride", rank, 1),
    setting("padding", rank, 0),
    setting("outputPadding", rank, 0),
    GROUPS,
    BIAS,
    setting("dilation", rank, 1),
    optional(choice("paddingMode", ["zeros"]), "zeros"),
    ...PLACEMENT,
  ] as const;

const TRANSPOSED_INPUTS = [INPUT, optional(wholes("outputSize"))] as const;

/** The output padding that gives a size. */
function paddingFor(name: string, size: Sizes, input: Sizes, self: Geometry & { padding: Sizes }): number[] {
  const { kernelSize, stride, padding, dilation } = self;
  const rank = kernelSize.length;
  const least = input
    .slice(-rank)
    .map(
      (length, dim) =>
        (length - 1) * stride[dim] - 2 * padding[dim] + dilation[dim] * (kernelSize[dim] - 1) + 1,
    );
  const extra = size.slice(-rank).map((length, dim) => length - least[dim]);
  if (
    [rank, input.length].includes(size.length) &&
    extra.every((each, dim) => each >= 0 && each < stride[dim])
  )
    return extra;
  const most = least.map((length, dim) => length + stride[dim] - 1);
  throw refusal(
    name,
    `expected outputSize to be from ${shapeText(least)} to ${shapeText(most)}, but got ${shapeText(size)}`,
  );
}

function transposed(
  rank: 1 | 2 | 3,
): LayerClass<ReturnType<typeof transposedParametersOf>, Weights, typeof TRANSPOSED_INPUTS, PublicTensor> {
  const name = `ConvTranspose${rank}d`;
  return layer(name, {
    parameters: transposedParametersOf(rank),
    inputs: TRANSPOSED_INPUTS,
    create(settings): Weights {
      const { inChannels, outChannels, kernelSize, groups, bias, dtype } = settings;
      checkGeometry(settings);
      return {
        weight: parameterOf([inChannels, outChannels / groups, ...kernelSize], dtype),
        bias: bias ? parameterOf([outChannels], dtype) : null,
      };
    },
    reset: resetAffine,
    describe,
    forward(self, input, outputSize) {
      const { weight, bias, stride, padding, groups, dilation } = self;
      const extra = outputSize ? paddingFor(name, outputSize, input.sizes, self) : self.outputPadding;
      return F[`convTranspose${rank}d`](input, weight, bias, stride, padding, extra, groups, dilation);
    },
  });
}

/** The transpose of `Conv1d`. */
export const ConvTranspose1d = transposed(1);

/**
 * The transpose of `Conv2d`, by which a stride enlarges. A call may name the `outputSize` after its input.
 * @example torch.nn.ConvTranspose2d(3, 1, 2, 2)(torch.ones(3, 4, 4)).shape // [1, 8, 8]
 */
export const ConvTranspose2d = transposed(2);

/** The transpose of `Conv3d`. */
export const ConvTranspose3d = transposed(3);
