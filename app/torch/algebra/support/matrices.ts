// What every operation on a batch of matrices asks of its operands.
import type { Device } from "../../../protocol/device.ts";
import type { DType } from "../../../protocol/dtype.ts";
import { results, type Results } from "../../declaration/delivery.ts";
import { flag, optional, tensor, REFUSED, kind, real } from "../../declaration/parameters.ts";
import { areEqual, type Sizes } from "../../layout/shape.ts";
import { to } from "../../operations/conversion.ts";
import { eye } from "../../operations/creation.ts";
import { expand, transpose } from "../../operations/views.ts";
import { describe, type Tensor } from "../../tensor.ts";
import { computeType, floatingType, promoteTypes } from "../../types/promotion.ts";

export const A = tensor("A");
export const B = tensor("B");
export const UPPER = optional(flag("upper"), false);

export function batchOf(matrices: Tensor): Sizes {
  return matrices.sizes.slice(0, -2);
}

/** The rows and columns of each matrix. */
export function sidesOf(matrices: Tensor): Sizes {
  if (matrices.ndim >= 2) return matrices.sizes.slice(-2);
  throw new RangeError(`expected a matrix or a batch of them, but got ${describe(matrices)}`);
}

/** The side of each square matrix. */
export function orderOf(matrices: Tensor): number {
  const [rows, columns] = sidesOf(matrices);
  if (rows === columns) return rows;
  throw new RangeError(`expected square matrices, but got ${describe(matrices)}`);
}

export function checkDimensions(operand: Tensor, count: number, name: string): void {
  if (operand.ndim !== count)
    throw new RangeError(`expected ${name} to be ${count}-d, but got ${describe(operand)}`);
}

/** Checks that two 3-d tensors hold matrices that can be multiplied in pairs. */
export function checkBatches(first: Tensor, second: Tensor): void {
  if (
    first.ndim === 3 &&
    second.ndim === 3 &&
    areEqual(second.sizes.slice(0, 2), first.sizes.toSpliced(1, 1))
  )
    return;
  throw new RangeError(
    `expected the shapes [b, n, m] and [b, m, p], but got ${describe(first)} and ${describe(second)}`,
  );
}

/** Checks that `sides` fits in `matrices @ X = sides`, or unless `left`, in `X @ matrices = sides`. */
export function checkEquation(matrices: Tensor, sides: Tensor, left: boolean): void {
  const side = left ? 0 : 1;
  const size = sidesOf(matrices)[side];
  if (sidesOf(sides)[side] === size) return;
  throw new RangeError(
    `expected a right-hand side with ${size} ${left ? "rows" : "columns"} for ${describe(matrices)}, ` +
      `but got ${describe(sides)}`,
  );
}

/** PyTorch's rule for a right-hand side that is one vector, or one for each matrix. */
export function holdsVectors(matrices: Tensor, sides: Tensor): boolean {
  return sides.ndim === 1 || areEqual(sides.sizes, matrices.sizes.slice(0, -1));
}

export function transposed(matrices: Tensor): Tensor {
  return transpose(matrices, -2, -1);
}

/** Identity matrices, as an expanded view. */
export function identities(batch: Sizes, order: number, dtype: DType, device: Device): Tensor {
  return expand(eye(order, { dtype, device }), [...batch, order, order]);
}

export function commonTypeOf(...operands: Tensor[]): DType {
  return operands.map(({ dtype }) => dtype).reduce(promoteTypes, operands[0].dtype);
}

/** The type of a result that has fractions, and the type that it is computed in: float32 or float64. */
export function floatingTypesOf(...operands: Tensor[]): { dtype: DType; working: DType } {
  const dtype = floatingType(commonTypeOf(...operands));
  return { dtype, working: computeType(dtype) };
}

/** The gap between 1 and the next number of a working type. */
export function epsilonOf(working: DType): number {
  return working === "float32" ? 2 ** -23 : Number.EPSILON;
}

export function resultsAs<const Fields extends readonly string[]>(
  dtype: DType,
  fields: Fields,
  values: Tensor[],
): Results<Fields> {
  return results(
    fields,
    values.map((value) => to(value, dtype)),
  );
}

export type Order = number | "fro" | "nuc";

const readReal = real("order").read;

/** Which norm: a power, or the Frobenius or nuclear norm. */
export const order = kind<Order | Tensor, Order>('a number, "fro" or "nuc"', (argument) => {
  if (argument === "fro" || argument === "nuc") return argument;
  const power = readReal(argument);
  return Number.isNaN(power) ? REFUSED : power;
});

/** The number of Householder reflectors, each of which has a column in `reflectors` and a scale in `tau`. */
export function reflectorCount(reflectors: Tensor, tau: Tensor): number {
  const most = Math.min(...sidesOf(reflectors));
  const count = tau.sizes[tau.ndim - 1];
  if (tau.ndim > 0 && count <= most && areEqual(tau.sizes.slice(0, -1), batchOf(reflectors))) return count;
  throw new RangeError(
    `expected tau to hold at most ${most} scales for each matrix of ${describe(reflectors)}, but got ${describe(tau)}`,
  );
}
