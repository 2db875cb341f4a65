// Running results along a dimension, and the differences that undo a running sum.
import type { DType } from "../../protocol/dtype.ts";
import { results, type Results } from "../declaration/delivery.ts";
import { EVERY_FORM, FUNCTION_AND_METHOD, operation, type Operation } from "../declaration/operation.ts";
import { DTYPE, INPUT, optional, tensor, whole } from "../declaration/parameters.ts";
import type { Form } from "../declaration/signatures.ts";
import { picksAlong, readPicks } from "../drivers/gather.ts";
import { asContiguous, asType, copyOf } from "../elements/copy.ts";
import { contiguousStrides, countOf, existingDim, resolveDim } from "../layout/shape.ts";
import { call, routine } from "../native/call.ts";
import { allocate, type Tensor } from "../tensor.ts";
import { accumulatingType, computeType, widened } from "../types/promotion.ts";
import { sub } from "./arithmetic.ts";
import { ne } from "./comparison.ts";
import { cat } from "./joining.ts";
import { narrow } from "./views.ts";

function scanner(name: string, gives?: DType): (input: Tensor, dim: number) => Tensor {
  const run = routine(name);
  return (input, dim) => {
    const source = asContiguous(input, computeType(accumulatingType(widened(input.dtype))));
    const result = allocate(input.sizes, gives ?? source.dtype);
    const sizes = [
      input.sizes.slice(0, dim),
      input.sizes.slice(dim, dim + 1),
      input.sizes.slice(dim + 1),
    ].map(countOf);
    const strides = contiguousStrides(sizes);
    call().part(result, 0, sizes, strides).part(source, source.offset, sizes, strides).run(run);
    return result;
  };
}

const ALONG_DIM = [INPUT, whole("dim")] as const;
const ALONG_DIM_AS_TYPE = [...ALONG_DIM, DTYPE] as const;

function accumulation(name: string): Operation<typeof ALONG_DIM_AS_TYPE, Tensor, Form> {
  const scan = scanner(name);
  return operation(name, {
    forms: EVERY_FORM,
    parameters: ALONG_DIM_AS_TYPE,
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
        [readPicks(input, picksAlong(along, input.sizes, indices)), indices],
      );
    },
  });
}

/**
 * The running sum along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumsum(0) // [1, 3, 6]
 */
export const cumsum = accumulation("cumsum");

/**
 * The running product along a dimension. Integers give int64.
 * @example torch.tensor([1, 2, 3]).cumprod(0) // [1, 2, 6]
 */
export const cumprod = accumulation("cumprod");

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
    if (n === 0) return copyOf(input);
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
