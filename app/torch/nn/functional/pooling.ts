import { floatingTypesOf } from "../../algebra/support/matrices.ts";
import { results, type Results } from "../../declaration/delivery.ts";
import { operation, overloaded, type Operation, type Overloads } from "../../declaration/operation.ts";
import {
  INPUT,
  REFUSED,
  flag,
  kind,
  optional,
  readList,
  readWhole,
  whole,
  wholes,
  type Parameter,
} from "../../declaration/parameters.ts";
import type { Signature } from "../../declaration/signatures.ts";
import { productType } from "../../drivers/matrix-product.ts";
import { positions } from "../../layout/shape.ts";
import { to } from "../../operations/conversion.ts";
import { mean } from "../../operations/sums.ts";
import type { Tensor } from "../../tensor.ts";
import { numericType, widened } from "../../types/promotion.ts";
import { averages, largest, type Divisor, type Windows, adaptive, sliding } from "../support/pooling-maps.ts";

const WINDOW = [
  INPUT,
  wholes("kernelSize"),
  optional(wholes("stride")),
  optional(wholes("padding"), [0]),
] as const;
const CEIL_MODE = optional(flag("ceilMode"), false);
const OUTPUT_SIZE = kind<number | readonly (number | null)[], (number | null)[]>(
  "whole numbers or nulls",
  (argument) =>
    readList(Array.isArray(argument) ? argument : [argument ?? NaN], (item) =>
      item === null ? null : readWhole(item),
    ),
)("outputSize");

/** Two signatures, so that the editor knows which result a call has. */
const indicesIf = <const Wanted extends boolean>(
  wanted: Wanted,
): Parameter<"returnIndices", Wanted, Wanted, "required"> =>
  kind<Wanted, Wanted>("true or false", (argument) => (argument === wanted ? wanted : REFUSED))(
    "returnIndices",
  );
const WITHOUT_INDICES = optional(indicesIf(false), false);
const WITH_INDICES = indicesIf(true);

const MAXIMUM = [...WINDOW, optional(wholes("dilation"), [1]), CEIL_MODE] as const;
const AVERAGE_1D = [...WINDOW, CEIL_MODE, optional(flag("countIncludePad"), true)] as const;
const AVERAGE = [...AVERAGE_1D, optional(whole("divisorOverride"))] as const;
const ADAPTIVE = [INPUT, OUTPUT_SIZE] as const;

type Largest = Results<["values", "indices"]>;
type Pooling<List extends typeof AVERAGE | typeof ADAPTIVE> = Operation<List, Tensor, "function">;
type MaxPooling<List extends typeof MAXIMUM | typeof ADAPTIVE> = Overloads<
  [
    Signature<readonly [...List, typeof WITHOUT_INDICES], Tensor, "function", "input">,
    Signature<readonly [...List, typeof WITH_INDICES], Largest, "function", "input">,
  ]
>;

function maxima(windows: Windows, input: Tensor, wantsIndices: boolean): [Tensor, Tensor | null] {
  const dtype = widened(input.dtype);
  const [values, indices] = largest(windows, to(input, productType(dtype)), wantsIndices);
  return [to(values, dtype), indices];
}

function maximaWithIndices(windows: Windows, input: Tensor): Largest {
  return results(["values", "indices"], maxima(windows, input, true) as Tensor[]);
}

function means(windows: Windows, divisor: Divisor, input: Tensor): Tensor {
  const dtype = numericType(widened(input.dtype));
  return to(averages(windows, divisor, to(input, productType(dtype))), dtype);
}

function maxPooling(rank: number): MaxPooling<typeof MAXIMUM> {
  const name = `maxPool${rank}d`;
  return overloaded(
    operation(name, {
      parameters: [...MAXIMUM, WITHOUT_INDICES],
      run: (input, size, stride, padding, dilation, ceilMode): Tensor =>
        maxima(sliding(name, rank, input, size, stride, padding, dilation, ceilMode), input, false)[0],
    }),
    operation(name, {
      parameters: [...MAXIMUM, WITH_INDICES],
      run: (input, size, stride, padding, dilation, ceilMode): Largest =>
        maximaWithIndices(sliding(name, rank, input, size, stride, padding, dilation, ceilMode), input),
    }),
  );
}

function adaptiveMaxPooling(rank: number): MaxPooling<typeof ADAPTIVE> {
  const name = `adaptiveMaxPool${rank}d`;
  return overloaded(
    operation(name, {
      parameters: [...ADAPTIVE, WITHOUT_INDICES],
      run: (input, size): Tensor => maxima(adaptive(name, rank, input, size), input, false)[0],
    }),
    operation(name, {
      parameters: [...ADAPTIVE, WITH_INDICES],
      run: (input, size): Largest => maximaWithIndices(adaptive(name, rank, input, size), input),
    }),
  );
}

function averagePooling(rank: number): Pooling<typeof AVERAGE> {
  const name = `avgPool${rank}d`;
  return operation(name, {
    parameters: AVERAGE,
    run(input, size, stride, padding, ceilMode, countsPadding, divisor): Tensor {
      if (divisor === 0) throw new RangeError("divisorOverride cannot be 0");
      const windows = sliding(name, rank, input, size, stride, padding, [1], ceilMode);
      return means(windows, [countsPadding, divisor ?? 0], input);
    },
  });
}

function adaptiveAveragePooling(rank: number): Pooling<typeof ADAPTIVE> {
  const name = `adaptiveAvgPool${rank}d`;
  return operation(name, {
    parameters: ADAPTIVE,
    run(input, size): Tensor {
      const windows = adaptive(name, rank, input, size);
      const fractions = to(input, floatingTypesOf(input).dtype);
      if (windows.outputSizes.slice(-rank).some((count) => count !== 1))
        return means(windows, [false, 0], fractions);
      // A reduction reads a whole plane as one run.
      return mean(fractions, positions(input.ndim).slice(-rank), true);
    },
  });
}

/**
 * The largest element, or a NaN, of each window along `[batch, channels, length]`. The batch may be left out, and
 * `stride` is `kernelSize` by default. With `returnIndices` it gives `[values, indices]`.
 * @example torch.nn.functional.maxPool1d(torch.tensor([[1, 5, 3, 2]]), 2, { returnIndices: true }) // [[[5, 3]], [[1, 2]]]
 */
export const maxPool1d = maxPooling(1);

/**
 * `maxPool1d` over the last two dimensions. An index counts the elements of its image, row by row.
 * @example torch.nn.functional.maxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[4]]]
 */
export const maxPool2d = maxPooling(2);

/**
 * `maxPool1d` over the last three dimensions.
 * @example torch.nn.functional.maxPool3d(torch.ones(1, 5, 5, 5), 2, { ceilMode: true }).shape // [1, 3, 3, 3]
 */
export const maxPool3d = maxPooling(3);

/**
 * The mean of each window along the last dimension. `ceilMode` keeps a last window that hangs over the end. The mean of
 * integers is cut toward zero.
 * @example torch.nn.functional.avgPool1d(torch.tensor([[1, 3, 8]]), 2, { ceilMode: true }) // [[2, 8]]
 */
export const avgPool1d = operation("avgPool1d", {
  parameters: AVERAGE_1D,
  run: (input, size, stride, padding, ceilMode, countsPadding): Tensor =>
    means(sliding("avgPool1d", 1, input, size, stride, padding, [1], ceilMode), [countsPadding, 0], input),
});

/**
 * `avgPool1d` over the last two dimensions. `divisorOverride` replaces the number of elements in a window.
 * @example torch.nn.functional.avgPool2d(torch.tensor([[[1, 2], [4, 3]]]), 2) // [[[2.5]]]
 */
export const avgPool2d = averagePooling(2);

/**
 * `avgPool2d` over the last three dimensions.
 * @example torch.nn.functional.avgPool3d(torch.ones(1, 2, 2, 2), 2, { divisorOverride: 1 }) // [[[[8]]]]
 */
export const avgPool3d = averagePooling(3);

/**
 * The means of `outputSize` windows that cover the last dimension evenly. They overlap where it does not divide.
 * @example torch.nn.functional.adaptiveAvgPool1d(torch.tensor([[1, 3, 7]]), 2) // [[2, 5]]
 */
export const adaptiveAvgPool1d = adaptiveAveragePooling(1);

/**
 * `adaptiveAvgPool1d` over the last two dimensions. A size of null keeps the input's.
 * @example torch.nn.functional.adaptiveAvgPool2d(torch.ones(8, 3, 7, 7), [1, null]).shape // [8, 3, 1, 7]
 */
export const adaptiveAvgPool2d = adaptiveAveragePooling(2);

/**
 * `adaptiveAvgPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveAvgPool3d(torch.ones(1, 3, 4, 5), 1) // [[[[1]]]]
 */
export const adaptiveAvgPool3d = adaptiveAveragePooling(3);

/**
 * The largest element of each of `adaptiveAvgPool1d`'s windows.
 * @example torch.nn.functional.adaptiveMaxPool1d(torch.tensor([[1, 3, 7]]), 2) // [[3, 7]]
 */
export const adaptiveMaxPool1d = adaptiveMaxPooling(1);

/**
 * `adaptiveMaxPool1d` over the last two dimensions.
 * @example torch.nn.functional.adaptiveMaxPool2d(torch.tensor([[[1, 2], [4, 3]]]), 1) // [[[4]]]
 */
export const adaptiveMaxPool2d = adaptiveMaxPooling(2);

/**
 * `adaptiveMaxPool1d` over the last three dimensions.
 * @example torch.nn.functional.adaptiveMaxPool3d(torch.ones(1, 3, 4, 5), 2).shape // [1, 2, 2, 2]
 */
export const adaptiveMaxPool3d = adaptiveMaxPooling(3);
