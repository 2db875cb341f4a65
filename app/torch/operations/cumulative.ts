// Running results along a dimension, and the differences that undo a running sum.
import type { DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { picked } from "../autograd/picking.ts";
import { shifted } from "../autograd/reductions.ts";
import { results, type Results } from "../declaration/delivery.ts";
import type { Call, Rule } from "../declaration/derivative.ts";
import { EVERY_FORM, FUNCTION_AND_METHOD, operation, type Operation } from "../declaration/operation.ts";
import { DTYPE, INPUT, optional, tensor, whole } from "../declaration/parameters.ts";
import type { Form } from "../declaration/signatures.ts";
import { picksAlong } from "../drivers/gather.ts";
import { asContiguous, asType } from "../elements/copy.ts";
import { contiguousStrides, existingDim, resolveDim } from "../layout/shape.ts";
import { call } from "../native/call.ts";
import { rawEntry } from "../native/entry.ts";
import { allocate, deviceOf, type Tensor } from "../tensor.ts";
import { accumulatingType, computeType, widened } from "../types/promotion.ts";
import { add, mul, sub } from "./arithmetic.ts";
import { eq, ne } from "./comparison.ts";
import { clone } from "./conversion.ts";
import { div } from "./division.ts";
import { cat } from "./joining.ts";
import { any } from "./logic.ts";
import { flip } from "./rearranging.ts";
import { narrow } from "./views.ts";

function scanner(name: string, gives?: DType): (input: Tensor, dim: number) => Tensor {
  const run = rawEntry(name, "Tensor! output, Tensor input");
  return (input, dim) => {
    const source = asContiguous(input, computeType(accumulatingType(widened(input.dtype))));
    const result = allocate(input.sizes, gives ?? source.dtype, deviceOf(input));
    const sizes = [
      input.sizes.slice(0, dim),
      input.sizes.slice(dim, dim + 1),
      input.sizes.slice(dim + 1),
    ].map(elementCount);
    const strides = contiguousStrides(sizes);
    call().part(result, 0, sizes, strides).part(source, source.offset, sizes, strides).run(run);
    return result;
  };
}

const ALONG_DIM = [INPUT, whole("dim")] as const;
const ALONG_DIM_AS_TYPE = [...ALONG_DIM, DTYPE] as const;

function sumsFromEnd(values: Tensor, dim: number): Tensor {
  return flip(cumsum(flip(values, dim), dim), dim);
}

function cumprodBackward(gradient: Tensor, input: Tensor, result: Tensor, dim: number): Tensor {
  if (input.numel() <= 1) return gradient;
  if (!any(eq(input, 0))) return div(sumsFromEnd(mul(gradient, result), dim), input);
  // Without dividing: sums[k] = gradient[k] + input[k + 1] * sums[k + 1], whose reach doubles in each round.
  let [sums, factors] = [gradient, shifted(input, dim, -1, 0)];
  for (let reach = 1; reach < input.size(dim); reach *= 2) {
    sums = add(sums, mul(factors, shifted(sums, dim, -reach, 0)));
    factors = mul(factors, shifted(factors, dim, -reach, 0));
  }
  return mul(sums, shifted(result, dim, 1, 1));
}

function accumulation(
  name: string,
  rule: Rule<Call<typeof ALONG_DIM_AS_TYPE>>,
): Operation<typeof ALONG_DIM_AS_TYPE, Tensor, Form> {
  const scan = scanner(name);
  return operation(name, {
    forms: EVERY_FORM,
    parameters: ALONG_DIM_AS_TYPE,
    derivative: { input: rule },
    run(input, dim, dtype): Tensor {
      const type = dtype ?? accumulatingType(widened(input.dtype));
      return asType(scan(asType(input, type), resolveDim(dim, input.ndim)), type);
    },
  });
}

function runningExtreme(name: string): Operation<typeof ALONG_DIM, Results<["values", "indices"]>> {
  const scan = scanner(name, "int64");
  return operation(name, {
    forms: FUNCTION_AND_METHOD,
    parameters: ALONG_DIM,
    run(input, dim): Results<["values", "indices"]> {
      const along = resolveDim(dim, input.ndim);
      const indices = scan(input, along);
      return results(
        ["values", "indices"],
        [picked(input, picksAlong(along, input.sizes, indices)), indices],
      );
    },
  });
}

/**
 * The running sum along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumsum(0) // [1, 3, 6]
 */
export const cumsum = accumulation(
  "cumsum",
  ({ dim }) =>
    (gradient) =>
      sumsFromEnd(gradient, dim),
);

/**
 * The running product along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumprod(0) // [1, 2, 6]
 */
export const cumprod = accumulation(
  "cumprod",
  ({ input, result, dim }) =>
    (gradient) =>
      cumprodBackward(gradient, input, result, dim),
);

/**
 * The largest element so far along a dimension, as `[values, indices]`.
 * @example torch.tensor([1, 3, 2]).cummax(0).values // [1, 3, 3]
 */
export const cummax = runningExtreme("cummax");

/**
 * The smallest element so far along a dimension, as `[values, indices]`.
 * @example torch.tensor([3, 1, 2]).cummin(0).indices // [0, 1, 1]
 */
export const cummin = runningExtreme("cummin");

/**
 * The differences between neighbours along a dimension, taken `n` times, after joining on `prepend` and
 * `append`.
 * @example torch.tensor([1, 4, 9, 16]).diff() // [3, 5, 7]
 */
export const diff = operation("diff", {
  forms: FUNCTION_AND_METHOD,
  parameters: [
    INPUT,
    optional(whole("n"), 1),
    optional(whole("dim"), -1),
    optional(tensor("prepend")),
    optional(tensor("append")),
  ],
  run(input, n, dim, prepend, append): Tensor {
    const along = existingDim(dim, input.ndim);
    if (n < 0) throw new RangeError(`expected n to be at least 0, but got ${n}`);
    if (n === 0) return clone(input);
    let result =
      prepend || append
        ? cat(
            [prepend, input, append].filter((part) => part !== null),
            along,
          )
        : input;
    for (let round = 0; round < n && result.sizes[along] > 0; round++) {
      const length = result.sizes[along] - 1;
      result = (result.dtype === "bool" ? ne : sub)(
        narrow(result, along, 1, length),
        narrow(result, along, 0, length),
      );
    }
    return result;
  },
});
