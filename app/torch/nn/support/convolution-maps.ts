// A convolution is linear in its input and in its weight, so it and its two transposes give each other's derivatives.
// Operands are batched, and have one type: float32, float64 or int64.
import type { Backward } from "../../autograd/graph.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { asContiguous } from "../../elements/copy.ts";
import { contiguousStrides, positions, type Sizes } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { contiguous } from "../../operations/conversion.ts";
import { sum } from "../../operations/sums.ts";
import { allocate, deviceOf, viewOf, type Tensor } from "../../tensor.ts";
import { inThree } from "./spatial.ts";

export interface Sliding {
  /** The operation's, for errors in the backward pass. */
  readonly name: string;
  readonly stride: Sizes;
  /** Before the first element. The output's size says how much comes after the last. */
  readonly padding: Sizes;
  readonly dilation: Sizes;
  readonly groups: number;
}

type Settings = [stride: Sizes, padding: Sizes, dilation: Sizes, groups: number];

const forwardEntry = entry(
  "convolve",
  `Tensor! output, Tensor input, Tensor weight, Tensor? bias, int[] stride, int[] padding,
  int[] dilation, int groups`,
);
const transposedEntry = entry(
  "convolveTransposed",
  `Tensor! output, Tensor input, Tensor weight, Tensor? bias, int[] stride, int[] padding,
  int[] dilation, int groups`,
);
const weightEntry = entry(
  "convolveWeight",
  "Tensor! weight, Tensor input, Tensor gradient, int[] stride, int[] padding, int[] dilation, int groups",
);

function settingsOf({ stride, padding, dilation, groups }: Sliding): Settings {
  return [inThree(stride, 1), inThree(padding, 0), inThree(dilation, 1), groups];
}

function volumes(tensor: Tensor): Tensor {
  const sizes = [tensor.sizes[0], tensor.sizes[1], ...inThree(tensor.sizes.slice(2), 1)];
  return viewOf(asContiguous(tensor), sizes, contiguousStrides(sizes));
}

export type Convolver = (
  sliding: Sliding,
  sizes: Sizes,
  input: Tensor,
  weight: Tensor,
  bias: Tensor | null,
) => Tensor;

/** `input` and `weight` are there if the other's gradient is wanted. */
function backwardOf(
  isTransposed: boolean,
  sliding: Sliding,
  [inputSizes, weightSizes]: readonly Sizes[],
  input: Tensor | undefined,
  weight: Tensor | undefined,
  forBias: boolean,
): Backward {
  return (given) => {
    const gradient = contiguous(given as Tensor);
    return [
      weight && (isTransposed ? convolve : convolveTransposed)(sliding, inputSizes, gradient, weight, null),
      input &&
        (isTransposed
          ? forWeight(sliding, weightSizes, gradient, input)
          : forWeight(sliding, weightSizes, input, gradient)),
      forBias ? sum(gradient, positions(gradient.ndim).toSpliced(1, 1)) : undefined,
    ];
  };
}

function convolver(isTransposed: boolean): Convolver {
  const native = isTransposed ? transposedEntry : forwardEntry;
  return (sliding, sizes, input, weight, bias) =>
    differentiable(
      sliding.name,
      [input, weight, bias],
      () => {
        const output = allocate(sizes, input.dtype, deviceOf(input));
        native(
          volumes(output),
          volumes(input),
          volumes(weight),
          bias && asContiguous(bias),
          ...settingsOf(sliding),
        );
        return output;
      },
      (_, needs) =>
        backwardOf(
          isTransposed,
          sliding,
          [input.sizes, weight.sizes],
          needs[1] ? save(input) : undefined,
          needs[0] ? save(weight) : undefined,
          needs[2],
        ),
    );
}

/** Each gives a result of the shape `sizes`. */
export const convolve = convolver(false);
export const convolveTransposed = convolver(true);

function weightBackward(
  sliding: Sliding,
  [inputSizes, outputSizes]: readonly Sizes[],
  input?: Tensor,
  output?: Tensor,
): Backward {
  return (weight) => [
    output && convolveTransposed(sliding, inputSizes, output, weight as Tensor, null),
    input && convolve(sliding, outputSizes, input, weight as Tensor, null),
  ];
}

function forWeight(sliding: Sliding, sizes: Sizes, input: Tensor, gradient: Tensor): Tensor {
  return differentiable(
    sliding.name,
    [input, gradient],
    () => {
      const weight = allocate(sizes, input.dtype, deviceOf(input));
      weightEntry(volumes(weight), volumes(input), volumes(gradient), ...settingsOf(sliding));
      return weight;
    },
    (_, needs) =>
      weightBackward(
        sliding,
        [input.sizes, gradient.sizes],
        needs[1] ? save(input) : undefined,
        needs[0] ? save(gradient) : undefined,
      ),
  );
}
