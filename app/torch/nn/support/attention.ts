// Attention runs as one kernel that never holds all the scores. It is composed of other operations on a GPU, for a
// mask's gradient, and for a derivative that is itself to be differentiated.
import type { DType } from "../../../protocol/dtype.ts";
import { elementCount } from "../../../protocol/view-geometry.ts";
import { matmul } from "../../algebra/products.ts";
import type { Backward } from "../../autograd/graph.ts";
import { recording } from "../../autograd/mode.ts";
import { differentiable, isTracked, save } from "../../autograd/recording.ts";
import { asFactor } from "../../drivers/matrix-product.ts";
import { inType } from "../../drivers/precision.ts";
import { drawUniform } from "../../drivers/sampling.ts";
import { softmaxAlong } from "../../drivers/softmax.ts";
import { asContiguous, filled } from "../../elements/copy.ts";
import { NO_DIMENSIONS, broadcast } from "../../layout/shape.ts";
import { entry } from "../../native/entry.ts";
import { add, mul, sub } from "../../operations/arithmetic.ts";
import { lt } from "../../operations/comparison.ts";
import { tril } from "../../operations/diagonals.ts";
import { sum } from "../../operations/sums.ts";
import { where } from "../../operations/ternary.ts";
import { expand, transpose } from "../../operations/views.ts";
import { defaultGenerator, type Generator } from "../../random/generator.ts";
import { allocate, deviceAmong, deviceOf, type Tensor } from "../../tensor.ts";
import { dropout } from "../functional/dropout.ts";

const INPUTS = `Tensor query, Tensor key, Tensor value, Tensor? mask, float scale, bool isCausal, float dropoutP,
  uint64 seed, uint64 firstGroup`;
const forward = entry("attention", `Tensor! output, Tensor! moments, ${INPUTS}`);
const backward = entry(
  "attentionBackward",
  `Tensor! forQuery, Tensor! forKey, Tensor! forValue, Tensor gradient, Tensor output, Tensor moments, ${INPUTS}`,
);

interface Settings {
  readonly dropoutP: number;
  readonly isCausal: boolean;
  readonly scale: number;
  /** The type of the sums, and of the result. */
  readonly working: DType;
}

/** The random numbers that are reserved for dropout. */
type Draws = ReturnType<Generator["reserve"]>;

type Inputs = readonly [query: Tensor, key: Tensor, value: Tensor, mask: Tensor | null];

const flipped = (matrices: Tensor): Tensor => transpose(matrices, -2, -1);

function sharesOf([query, key, , given]: Inputs, { isCausal, scale, working }: Settings): Tensor {
  const scores = matmul(mul(inType(query, working), scale), flipped(inType(key, working)));
  const mask = isCausal ? tril(filled(scores.sizes.slice(-2), true, "bool", deviceOf(scores))) : given;
  const terms = mask?.dtype === "bool" ? where(mask, filled(NO_DIMENSIONS, 0, working), -Infinity) : mask;
  return softmaxAlong(terms ? add(scores, terms) : scores, -1, "attention");
}

function forKernel(
  [query, key, value, mask]: Inputs,
  { working, scale, isCausal, dropoutP }: Settings,
  draws: Draws,
): [...Inputs, number, boolean, number, ...Draws] {
  const whole = mask && expand(mask, [...mask.sizes.slice(0, -2), query.size(-2), key.size(-2)]);
  const factors = [asFactor(query, working), asFactor(key, working), asFactor(value, working)] as const;
  return [...factors, whole, scale, isCausal, dropoutP, ...draws];
}

/** What dropout has multiplied each share by. */
function gainsOf({ sizes }: Tensor, { dropoutP, working }: Settings, draws: Draws): Tensor | number {
  if (dropoutP === 0) return 1;
  const drawn = inType(drawUniform(sizes, "float32", "cpu", { reserve: () => draws }), working);
  return where(lt(drawn, 1 - dropoutP), filled(NO_DIMENSIONS, 1 / (1 - dropoutP), working), 0);
}

function backwardOf(
  inputs: Inputs,
  output: Tensor,
  moments: Tensor,
  settings: Settings,
  draws: Draws,
): Backward {
  const [query, key, value] = inputs;
  const { working, scale } = settings;
  return (given) => {
    const gradient = given as Tensor;
    if (recording) {
      const shares = sharesOf(inputs, settings);
      const gains = gainsOf(shares, settings, draws);
      const totals = sum(mul(gradient, output), -1, true);
      const slopes = mul(mul(shares, sub(mul(matmul(gradient, flipped(value)), gains), totals)), scale);
      return [
        matmul(slopes, key),
        matmul(flipped(slopes), query),
        matmul(flipped(mul(shares, gains)), gradient),
      ];
    }
    const [forQuery, forKey, forValue] = [query, key, value].map(({ sizes }) =>
      allocate([...output.sizes.slice(0, -2), ...sizes.slice(-2)], working, "cpu", true),
    );
    backward(
      forQuery,
      forKey,
      forValue,
      asContiguous(gradient),
      output,
      moments,
      ...forKernel(inputs, settings, draws),
    );
    return [forQuery, forKey, forValue];
  };
}

/** The shapes have been checked. */
export function attend(
  query: Tensor,
  key: Tensor,
  value: Tensor,
  mask: Tensor | null,
  settings: Settings,
): Tensor {
  const inputs = [query, key, value, mask] as const;
  const { dropoutP, working } = settings;
  const isEmpty = query.numel() * key.numel() * value.numel() === 0;
  const scored = broadcast(query.sizes.slice(0, -2), key.sizes.slice(0, -2));
  const heads = broadcast(scored, value.sizes.slice(0, -2));
  // The kernel draws for each head, so it cannot give several values the same dropped shares.
  const sharesDraws = dropoutP > 0 && elementCount(heads) > elementCount(scored);
  if (sharesDraws || isEmpty || isTracked(mask) || deviceAmong(inputs) !== "cpu")
    return matmul(dropout(sharesOf(inputs, settings), dropoutP), inType(value, working));

  const draws = defaultGenerator.reserve(
    dropoutP > 0 ? elementCount(heads) * query.size(-2) * key.size(-2) : 0,
  );
  const moments = allocate([...heads, query.size(-2), 2], working, "cpu");
  return differentiable(
    "scaledDotProductAttention",
    [query, key, value],
    () => {
      const output = allocate([...heads, query.size(-2), value.size(-1)], working, "cpu");
      forward(output, moments, ...forKernel(inputs, settings, draws));
      return output;
    },
    (output) =>
      backwardOf([save(query), save(key), save(value), save(mask)], save(output), moments, settings, draws),
  );
}
