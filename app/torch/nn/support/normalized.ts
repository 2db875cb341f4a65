// Normalisation by kernels, with its derivatives. Every tensor here is float32, or every one float64.
import { elementCount } from "../../../protocol/view-geometry.ts";
import { recording } from "../../autograd/mode.ts";
import { differentiable, save } from "../../autograd/recording.ts";
import { asContiguous } from "../../elements/copy.ts";
import { positions, type Sizes } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { add, mul, rsqrt, square, sub } from "../../operations/arithmetic.ts";
import { reshape } from "../../operations/reshaping.ts";
import { mean, sum } from "../../operations/sums.ts";
import { allocate, deviceOf, viewOf, type Tensor } from "../../tensor.ts";

type Optional = Tensor | null;

const layerNorm = entry(
  "layerNorm",
  "Tensor! output, Tensor! moments, Tensor input, Tensor? weight, Tensor? bias, float eps, bool isCentred",
);
const layerNormBackward = entry(
  "layerNormBackward",
  "Tensor! output, Tensor gradient, Tensor input, Tensor moments, Tensor? weight, bool isCentred",
);
const layerNormWeightBackward = entry(
  "layerNormWeightBackward",
  "Tensor! weightGradient, Tensor! biasGradient, Tensor gradient, Tensor input, Tensor moments",
);
const batchNorm = entry(
  "batchNorm",
  `Tensor! output, Tensor! mean, Tensor! variance, Tensor input, Tensor? weight, Tensor? bias,
  float eps, bool training`,
);
const batchNormBackward = entry(
  "batchNormBackward",
  `Tensor!? output, Tensor! weightGradient, Tensor! biasGradient, Tensor gradient, Tensor input,
  Tensor mean, Tensor variance, Tensor? weight, float eps, bool training`,
);

interface Scaling {
  readonly weight: Optional;
  readonly bias: Optional;
  readonly eps: number;
}

const packed = (tensor: Optional): Optional => tensor && asContiguous(tensor);

/** In recorded operations: the input's gradient, and the terms of the weight's. */
function composedSlopes(
  gradient: Tensor,
  input: Tensor,
  weight: Optional,
  dims: Sizes,
  eps: number,
  isCentred: boolean,
): [Tensor, Tensor] {
  const centred = (values: Tensor): Tensor => (isCentred ? sub(values, mean(values, dims, true)) : values);
  const deviations = centred(input);
  const scale = rsqrt(add(mean(square(deviations), dims, true), eps));
  const normal = mul(deviations, scale);
  const arriving = weight ? mul(gradient, weight) : gradient;
  const along = mul(normal, mean(mul(arriving, normal), dims, true));
  return [mul(scale, sub(centred(arriving), along)), mul(gradient, normal)];
}

/** Normalises over the last `rank` dimensions. Unless `isCentred`, it only divides by the root mean square. */
export function normalizedRows(
  input: Tensor,
  rank: number,
  { weight, bias, eps }: Scaling,
  isCentred: boolean,
): Tensor {
  const { sizes, dtype } = input;
  const rows = [elementCount(sizes.slice(0, -rank)), elementCount(sizes.slice(-rank))];
  const asRows = (tensor: Tensor): Tensor => viewOf(asContiguous(tensor), rows, [rows[1], 1]);
  const moments = allocate([rows[0], 2], dtype, deviceOf(input));
  return differentiable(
    isCentred ? "layerNorm" : "rmsNorm",
    [input, weight, bias],
    () => {
      const output = allocate(sizes, dtype, deviceOf(input));
      layerNorm(asRows(output), moments, asRows(input), packed(weight), packed(bias), eps, isCentred);
      return output;
    },
    (_, [needsInput, needsWeight, needsBias]) => {
      const [x, factor] = [save(input), save(weight)];
      return (given) => {
        const gradient = given as Tensor;
        if (recording)
          return [
            ...composedSlopes(gradient, x, factor, positions(sizes.length).slice(-rank), eps, isCentred),
            gradient,
          ];
        const [arriving, values] = [asRows(gradient), asRows(x)];
        const slopes = needsInput ? allocate(sizes, dtype, deviceOf(input)) : undefined;
        if (slopes) layerNormBackward(asRows(slopes), arriving, values, moments, packed(factor), isCentred);
        if (!needsWeight && !needsBias) return [slopes];
        const totals = [
          allocate(sizes.slice(-rank), dtype, deviceOf(input)),
          allocate(sizes.slice(-rank), dtype, deviceOf(input)),
        ];
        layerNormWeightBackward(totals[0], totals[1], arriving, values, moments);
        return [slopes, ...totals];
      };
    },
  );
}

/** A vector, so shaped that it broadcasts along the channels of `[samples, channels, ...]`. */
export function alongChannels(vector: Tensor, { ndim }: Tensor): Tensor {
  return reshape(vector, [vector.numel(), ...positions(ndim - 2).fill(1)]);
}

/** Each channel's mean and biased variance, in contiguous vectors that nothing else will change. */
export type Moments = readonly [mean: Tensor, variance: Tensor];

/** Normalises each channel of an input that has elements. `training` fills in the moments, and otherwise uses them. */
export function normalizedChannels(
  input: Tensor,
  moments: Moments,
  { weight, bias, eps }: Scaling,
  training: boolean,
): Tensor {
  const { sizes, dtype } = input;
  const composed = (gradient: Tensor, x: Tensor, factor: Optional): Tensor[] => {
    const dims = positions(sizes.length).toSpliced(1, 1);
    const fixedSlopes = (): Tensor[] => {
      const scaled = mul(gradient, alongChannels(rsqrt(add(moments[1], eps)), x));
      return [factor ? mul(scaled, factor) : scaled, mul(scaled, sub(x, alongChannels(moments[0], x)))];
    };
    const [slopes, terms] = training ? composedSlopes(gradient, x, factor, dims, eps, true) : fixedSlopes();
    return [slopes, sum(terms, dims), sum(gradient, dims)];
  };
  return differentiable(
    "batchNorm",
    [input, weight, bias],
    () => {
      const output = allocate(sizes, dtype, deviceOf(input));
      batchNorm(output, ...moments, asContiguous(input), packed(weight), packed(bias), eps, training);
      return output;
    },
    (_, [needsInput]) => {
      const [x, factor] = [save(input), save(weight)];
      return (given) => {
        const gradient = given as Tensor;
        if (recording) return composed(gradient, x, factor && alongChannels(factor, x));
        const slopes = needsInput ? allocate(sizes, dtype, deviceOf(input)) : null;
        const totals = [
          allocate([sizes[1]], dtype, deviceOf(input)),
          allocate([sizes[1]], dtype, deviceOf(input)),
        ] as const;
        batchNormBackward(
          slopes,
          ...totals,
          asContiguous(gradient),
          asContiguous(x),
          ...moments,
          packed(factor),
          eps,
          training,
        );
        return [slopes ?? undefined, ...totals];
      };
    },
  );
}
