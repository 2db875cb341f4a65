// Short ways to write tensors in tests, and to compare them.
import { expect } from "vitest";
import { torch } from "../../library/torch.ts";

/** Several arguments are the rows of the tensor. */
const maker =
  (dtype) =>
  (...rows) =>
    torch.tensor(rows.length === 1 ? rows[0] : rows, { dtype });
export const [doubles, floats, halves, longs, ints, bytes, bools] = [
  "float64",
  "float32",
  "float16",
  "int64",
  "int32",
  "uint8",
  "bool",
].map(maker);

/** 0, 1, 2, ... as float64, in a shape. */
export const counting = (...shape) =>
  torch
    .arange(
      shape.reduce((a, b) => a * b, 1),
      { dtype: "float64" },
    )
    .reshape(shape);

export const valuesOf = (tensor) => [tensor.tolist()].flat(Infinity);

const TOLERANCE = { float64: 1e-11, float32: 1e-5, float16: 2e-3, bfloat16: 2e-2 };

function isClose(actual, expected, tolerance) {
  if (typeof expected !== "number" || !Number.isFinite(expected)) return Object.is(actual, expected);
  return Math.abs(actual - expected) <= tolerance * (1 + Math.abs(expected));
}

/** Compares types and shapes exactly, and floating values to their type's precision. */
export function expectSame(actual, expected) {
  if (Array.isArray(expected)) {
    expect(actual).toHaveLength(expected.length);
    expected.forEach((item, index) => expectSame(actual[index], item));
  } else if (torch.isTensor(expected)) {
    expect([actual.dtype, actual.shape]).toEqual([expected.dtype, expected.shape]);
    const wanted = valuesOf(expected);
    const tolerance = TOLERANCE[expected.dtype] ?? 0;
    const snapped = valuesOf(actual).map((value, index) =>
      isClose(value, wanted[index], tolerance) ? wanted[index] : value,
    );
    expect(snapped).toEqual(wanted);
  } else {
    expect(actual).toEqual(expected);
  }
}

/** Each makes a tensor with the same values that lies differently in memory. */
export const LAYOUTS = {
  contiguous: (tensor) => tensor.clone(),
  "with gaps": (tensor) =>
    torch
      .full([...tensor.shape, 3], 1, { dtype: tensor.dtype })
      .select(-1, 1)
      .copy_(tensor),
  transposed: (tensor) => {
    const order = tensor.shape.map((_, dim) => dim).reverse();
    return tensor.permute(order).clone().permute(order);
  },
  backwards: (tensor) => {
    if (tensor.ndim === 0) return tensor.clone();
    const reversals = tensor.shape.map(() => torch.slice(null, null, -1));
    return tensor
      .clone()
      .get(...reversals)
      .copy_(tensor);
  },
};
