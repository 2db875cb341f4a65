// The parts of complex tensors, which have no maths of their own.
import { isComplex } from "../../protocol/dtype.ts";
import { operation } from "../declaration/operation.ts";
import { INPUT, tensor } from "../declaration/parameters.ts";
import { copyInto } from "../elements/copy.ts";
import { broadcast } from "../layout/shape.ts";
import { Tensor, allocate, describe, deviceAmong } from "../tensor.ts";
import { floatingType, promoteTypes } from "../types/promotion.ts";

function part({ memory, dtype, offset, sizes, strides }: Tensor, which: 0 | 1): Tensor {
  const doubled = strides.map((stride) => stride * 2);
  return new Tensor(
    memory,
    dtype === "complex64" ? "float32" : "float64",
    offset * 2 + which,
    sizes,
    doubled,
  );
}

/**
 * A view of the real parts, also written `x.real`. A real tensor is its own.
 * @example torch.complex(torch.tensor([1]), torch.tensor([2])).real // [1]
 */
export const real = operation("real", {
  parameters: [INPUT],
  run: (input): Tensor => (isComplex(input.dtype) ? part(input, 0) : input),
});

/**
 * A view of the imaginary parts, also written `x.imag`.
 * @example torch.complex(torch.tensor([1]), torch.tensor([2])).imag // [2]
 */
export const imag = operation("imag", {
  parameters: [INPUT],
  run(input): Tensor {
    if (isComplex(input.dtype)) return part(input, 1);
    throw new TypeError(`expected a complex tensor, but got ${describe(input)}`);
  },
});

/**
 * A complex tensor from its parts.
 * @example torch.complex(torch.tensor([3]), torch.tensor([4])).abs() // [5]
 */
export const complex = operation("complex", {
  parameters: [tensor("real"), tensor("imag")],
  run(first, second): Tensor {
    const isDouble = floatingType(promoteTypes(first.dtype, second.dtype)) === "float64";
    const result = allocate(
      broadcast(first.sizes, second.sizes),
      isDouble ? "complex128" : "complex64",
      deviceAmong([first, second]),
    );
    copyInto(part(result, 0), first);
    copyInto(part(result, 1), second);
    return result;
  },
});
