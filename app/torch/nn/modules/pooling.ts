import type { Results } from "../../declaration/delivery.ts";
import {
  type INPUT,
  flag,
  kind,
  optional,
  readList,
  readWhole,
  whole,
} from "../../declaration/parameters.ts";
import type { ParameterList } from "../../declaration/signatures.ts";
import type { PublicTensor } from "../../methods.ts";
import { F } from "./functions.ts";
import type { LayerClass } from "./layer.ts";
import { stateless } from "./stateless.ts";

type Extent = number | readonly number[];

/** Kept as it is given, as PyTorch does. The function checks it against the input. */
const extent = kind<Extent, Extent>("a whole number, or one for each dimension", (argument) =>
  Array.isArray(argument) ? readList(argument, readWhole) : readWhole(argument),
);

const OUTPUT_SIZE = kind<number | readonly (number | null)[], number | readonly (number | null)[]>(
  "a whole number, or one or null for each dimension",
  (argument) =>
    Array.isArray(argument)
      ? readList(argument, (item) => (item === null ? null : readWhole(item)))
      : readWhole(argument),
)("outputSize");

const WINDOW = [extent("kernelSize"), optional(extent("stride")), optional(extent("padding"), 0)] as const;
const CEIL_MODE = optional(flag("ceilMode"), false);
const RETURN_INDICES = optional(flag("returnIndices"), false);
const MAXIMUM = [...WINDOW, optional(extent("dilation"), 1), RETURN_INDICES, CEIL_MODE] as const;
const AVERAGE_1D = [...WINDOW, CEIL_MODE, optional(flag("countIncludePad"), true)] as const;
const AVERAGE = [...AVERAGE_1D, optional(whole("divisorOverride"))] as const;

type Settings = Readonly<Record<string, unknown>>;

const windowOf = ({ kernelSize, stride, padding }: Settings): Settings => ({
  kernelSize,
  stride: stride ?? kernelSize,
  padding,
});
const AS_WINDOW = { shown: windowOf };
const AS_TUPLES = {
  shown: (settings: Settings) =>
    Object.fromEntries(Object.entries(windowOf(settings)).map(([name, value]) => [name, [value].flat()])),
};
const AS_MAXIMUM = {
  shown: (settings: Settings) => ({
    ...windowOf(settings),
    dilation: settings.dilation,
    ceilMode: settings.ceilMode,
  }),
};
const AS_SIZE = { shown: ({ outputSize }: Settings) => ({ outputSize }) };

/** A layer whose `returnIndices` decides which of the two it gives. */
const maxima = stateless as <const List extends ParameterList>(
  ...given: Parameters<typeof stateless<List>>
) => LayerClass<List, object, readonly [typeof INPUT], PublicTensor | Results<["values", "indices"]>>;

/** The largest element of each window along the last dimension. With `returnIndices` it gives `[values, indices]`. */
export const MaxPool1d = maxima("MaxPool1d", F.maxPool1d, MAXIMUM, AS_MAXIMUM);

/**
 * `MaxPool1d` over the last two dimensions.
 * @example torch.nn.MaxPool2d(2)(torch.ones(3, 8, 8)).shape // [3, 4, 4]
 */
export const MaxPool2d = maxima("MaxPool2d", F.maxPool2d, MAXIMUM, AS_MAXIMUM);

/** `MaxPool1d` over the last three dimensions. */
export const MaxPool3d = maxima("MaxPool3d", F.maxPool3d, MAXIMUM, AS_MAXIMUM);

/** The mean of each window along the last dimension. */
export const AvgPool1d = stateless("AvgPool1d", F.avgPool1d, AVERAGE_1D, AS_TUPLES);

/** `AvgPool1d` over the last two dimensions. */
export const AvgPool2d = stateless("AvgPool2d", F.avgPool2d, AVERAGE, AS_WINDOW);

/** `AvgPool1d` over the last three dimensions. */
export const AvgPool3d = stateless("AvgPool3d", F.avgPool3d, AVERAGE, AS_WINDOW);

/** The largest elements of `outputSize` windows that cover the last dimension. */
export const AdaptiveMaxPool1d = maxima(
  "AdaptiveMaxPool1d",
  F.adaptiveMaxPool1d,
  [OUTPUT_SIZE, RETURN_INDICES],
  AS_SIZE,
);

/** `AdaptiveMaxPool1d` over the last two dimensions. */
export const AdaptiveMaxPool2d = maxima(
  "AdaptiveMaxPool2d",
  F.adaptiveMaxPool2d,
  [OUTPUT_SIZE, RETURN_INDICES],
  AS_SIZE,
);

/** `AdaptiveMaxPool1d` over the last three dimensions. */
export const AdaptiveMaxPool3d = maxima(
  "AdaptiveMaxPool3d",
  F.adaptiveMaxPool3d,
  [OUTPUT_SIZE, RETURN_INDICES],
  AS_SIZE,
);

/** The means of `outputSize` windows that cover the last dimension. */
export const AdaptiveAvgPool1d = stateless("AdaptiveAvgPool1d", F.adaptiveAvgPool1d, [OUTPUT_SIZE], AS_SIZE);

/**
 * `AdaptiveAvgPool1d` over the last two dimensions.
 * @example torch.nn.AdaptiveAvgPool2d(1)(torch.ones(3, 8, 8)).shape // [3, 1, 1]
 */
export const AdaptiveAvgPool2d = stateless("AdaptiveAvgPool2d", F.adaptiveAvgPool2d, [OUTPUT_SIZE], AS_SIZE);

/** `AdaptiveAvgPool1d` over the last three dimensions. */
export const AdaptiveAvgPool3d = stateless("AdaptiveAvgPool3d", F.adaptiveAvgPool3d, [OUTPUT_SIZE], AS_SIZE);
