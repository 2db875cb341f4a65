// Random whole numbers.
import type { Device } from "../../protocol/device.ts";
import { ELEMENT_BYTES, isInteger, type DType } from "../../protocol/dtype.ts";
import { overwrite } from "../autograd/writes.ts";
import { factory } from "../declaration/factory.ts";
import { FUNCTION_AND_METHOD, METHOD, operation, overloaded } from "../declaration/operation.ts";
import {
  DTYPE,
  INPUT,
  REFUSED,
  kind,
  operand,
  optional,
  readWhole,
  real,
  whole,
  wholes,
} from "../declaration/parameters.ts";
import { GENERATOR, checkParameter, drawExponential, drawUniform } from "../drivers/sampling.ts";
import { asType } from "../elements/copy.ts";
import { checkSizes, type Sizes } from "../layout/shape.ts";
import { add } from "../operations/arithmetic.ts";
import { bitwiseAnd } from "../operations/bitwise.ts";
import { ge, le, lt } from "../operations/comparison.ts";
import { div, remainder } from "../operations/division.ts";
import { all, logicalAnd } from "../operations/logic.ts";
import { clamp, floor } from "../operations/rounding.ts";
import { argsort } from "../operations/sorting.ts";
import { deviceOf, type Tensor } from "../tensor.ts";
import { widened, type Operand } from "../types/promotion.ts";
import type { Generator } from "./generator.ts";

const bound = kind<number | bigint | Tensor, bigint>("a whole number", (argument) => {
  const value = typeof argument === "bigint" ? argument : readWhole(argument);
  return value === REFUSED ? REFUSED : BigInt(value);
});

const SIGNIFICANT_BITS: Partial<Record<DType, bigint>> = {
  bfloat16: 8n,
  float16: 11n,
  float32: 24n,
  float64: 53n,
};

/** The lowest and highest of the unbroken run of whole numbers that a type holds. */
function wholeRange(dtype: DType): [bigint, bigint] {
  widened(dtype);
  if (dtype === "bool") return [0n, 1n];
  if (!isInteger(dtype)) {
    const limit = 2n ** (SIGNIFICANT_BITS[dtype] ?? 3n);
    return [-limit, limit];
  }
  const span = 2n ** BigInt(8 * ELEMENT_BYTES[dtype]);
  return dtype.startsWith("u") ? [0n, span - 1n] : [-span / 2n, span / 2n - 1n];
}

function checkHoldsAll(dtype: DType, low: bigint, high: bigint): void {
  const [lowest, highest] = wholeRange(dtype);
  if (low >= lowest && high - 1n <= highest) return;
  throw new RangeError(
    `${low} to ${high - 1n} do not all fit in ${dtype}, which holds ${lowest} to ${highest}`,
  );
}

/**
 * 64 random bits are taken modulo the span, so no number is likelier than another by more than span / 2^64.
 */
function drawWhole(
  low: bigint,
  high: bigint,
  size: Sizes,
  dtype: DType,
  device: Device,
  generator: Generator,
): Tensor {
  const span = high - low;
  if (span <= 0n) throw new RangeError(`expected the upper bound to be above ${low}, but got ${high}`);
  checkHoldsAll(dtype, low, high);
  const isPowerOfTwo = (span & (span - 1n)) === 0n;
  if (!isPowerOfTwo && span >= 2n ** 63n)
    throw new RangeError("a span of 2^63 or more must be a power of two");
  const bits = drawUniform(size, "int64", device, generator);
  return asType(
    add(isPowerOfTwo ? bitwiseAnd(bits, BigInt.asIntN(64, span - 1n)) : remainder(bits, span), low),
    dtype,
  );
}

/**
 * Whole numbers from `low` (0 if left out) up to but not including `high`, as int64 by default.
 * @example torch.randint(5, 6, [2]) // [5, 5]
 */
export const randint = overloaded(
  factory("randint", {
    parameters: [bound("low"), bound("high"), wholes("size"), DTYPE, GENERATOR],
    run: (low, high, size, dtype, generator, device): Tensor =>
      drawWhole(low, high, size, dtype ?? "int64", device, generator),
  }),
  factory("randint", {
    parameters: [
      bound("high"),
      kind<readonly number[], Sizes>("a list of sizes", (size) =>
        typeof size === "object" ? wholes("size").read(size) : REFUSED,
      )("size"),
      DTYPE,
      GENERATOR,
    ],
    run: (high, size, dtype, generator, device): Tensor =>
      drawWhole(0n, high, size, dtype ?? "int64", device, generator),
  }),
);

/**
 * Fills the tensor with whole numbers from `from` (0) up to but not including `to`. One argument is `to`, and
 * without it they go as high as the type holds them all.
 * @example torch.empty(2).random_(3, 4) // [3, 3]
 */
export const random_ = overloaded(
  operation("random_", {
    forms: METHOD,
    parameters: [INPUT, bound("to"), GENERATOR],
    run: (input, to, generator): Tensor =>
      overwrite(input, drawWhole(0n, to, input.sizes, input.dtype, deviceOf(input), generator)),
  }),
  operation("random_", {
    forms: METHOD,
    parameters: [INPUT, optional(bound("from"), 0n), optional(bound("to")), GENERATOR],
    run: (input, from, to, generator): Tensor =>
      overwrite(
        input,
        drawWhole(
          from,
          to ?? wholeRange(input.dtype)[1] + 1n,
          input.sizes,
          input.dtype,
          deviceOf(input),
          generator,
        ),
      ),
  }),
);

/**
 * The numbers from 0 to `n - 1` in random order.
 * @example torch.randperm(3).sort().values // [0, 1, 2]
 */
export const randperm = factory("randperm", {
  parameters: [whole("n"), DTYPE, GENERATOR],
  run(n, dtype, generator, device): Tensor {
    checkSizes([n]);
    checkHoldsAll(dtype ?? "int64", 0n, BigInt(n));
    return asType(argsort(drawUniform([n], "int64", device, generator)), dtype ?? "int64");
  },
});

function toss(model: Tensor, chance: Operand, generator: Generator): Tensor {
  if (!all(logicalAnd(ge(chance, 0), le(chance, 1))))
    throw new RangeError("expected probabilities from 0 to 1");
  return lt(drawUniform(model.sizes, "float64", deviceOf(model), generator), chance);
}

/**
 * 1 with the probability in each element, and otherwise 0. With `p`, the tensor gives only the shape and
 * type.
 * @example torch.tensor([0, 1]).bernoulli() // [0, 1]
 */
export const bernoulli = operation("bernoulli", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, optional(real("p")), GENERATOR],
  derivative: "none",
  run: (input, p, generator): Tensor => asType(toss(input, p ?? input, generator), input.dtype),
});

/**
 * Fills the tensor with 1 at probability `p` (0.5), a number or a tensor, and otherwise 0.
 * @example torch.empty(2).bernoulli_(1) // [1, 1]
 */
export const bernoulli_ = operation("bernoulli_", {
  forms: METHOD,
  parameters: [INPUT, optional(operand("p"), 0.5), GENERATOR],
  run: (input, p, generator): Tensor => overwrite(input, toss(input, p, generator)),
});

/**
 * Fills the tensor with the number of tries, from 1, up to the first success at probability `p`. A count too
 * large for an integer type becomes its highest value.
 * @example torch.empty(100000).geometric_(0.25).mean().round() // 4
 */
export const geometric_ = operation("geometric_", {
  forms: METHOD,
  parameters: [INPUT, real("p"), GENERATOR],
  run(input, p, generator): Tensor {
    checkParameter("p", p, p > 0 && p < 1, "between 0 and 1");
    const failures = floor(div(drawExponential(input.sizes, deviceOf(input), generator), -Math.log1p(-p)));
    const highest = isInteger(input.dtype)
      ? Math.min(Number(wholeRange(input.dtype)[1]), 2 ** 63 - 1024)
      : Infinity;
    return overwrite(input, clamp(add(failures, 1), 1, highest));
  },
});
