import { expect, test } from "vitest";
import { DTYPES } from "../../protocol/dtype.ts";
import { torch } from "../../library/torch.ts";
import { updateIndex } from "../operators.ts";
import { counting, doubles } from "../testing/tensors.ts";
import { ellipsis, slice } from "./items.ts";

test("numbers, slices, null and ... select views", () => {
  const base = counting(2, 3, 4);
  expect(base.get(1, -1, 2)).toBe(22);
  expect(base.get(ellipsis, null, slice(null, null, -3)).shape).toEqual([2, 3, 1, 2]);
  expect(base.get(0, slice(1, 99), slice(-2)).tolist()).toEqual([
    [6, 7],
    [10, 11],
  ]);
  base.get(1, slice(), 0).zero_();
  expect(base.get(1, 2, 0)).toBe(0);
});

test("assignment fills, broadcasts, or copies in order, and overlap is safe", () => {
  const vector = doubles([1, 2, 3, 4]);
  expect(vector.set([slice(1)], vector.get(slice(null, -1))).tolist()).toEqual([1, 1, 2, 3]);
  expect(torch.zeros(2, 2).set([slice()], vector).tolist()).toEqual([
    [1, 1],
    [2, 3],
  ]);
  expect(torch.zeros(2, 2, { dtype: "int8" }).set([0], 7.9).tolist()).toEqual([
    [7, 7],
    [0, 0],
  ]);
});

test("a bad index names its fault", () => {
  const matrix = counting(2, 3);
  expect(() => matrix.get(0, -4)).toThrow("index -4 is out of range for dimension 1, which has size 3");
  expect(() => matrix.get(0, 0, 0)).toThrow("too many indices");
  expect(() => matrix.get(0.5)).toThrow("but got 0.5");
  expect(() => slice(0, 1, 0)).toThrow("the step cannot be 0");
  expect(() => matrix.set([slice()], matrix.t())).toThrow("cannot assign float64 [3, 2]");
});

test("a mask may cover every dimension, the leading ones, or the flattened tensor", () => {
  const matrix = counting(2, 3).t();
  const mask = matrix.gt(2);
  for (const same of [mask, mask.byte(), mask.flatten()])
    expect(matrix.get(same).tolist()).toEqual([3, 4, 5]);
  expect(matrix.unsqueeze(-1).get(mask).tolist()).toEqual([[3], [4], [5]]);
  expect([true, false].map((flag) => matrix.get(torch.tensor(flag)).shape)).toEqual([
    [1, 3, 2],
    [0, 3, 2],
  ]);
  expect(
    matrix
      .set([mask], doubles([7, 8, 9]))
      .set([matrix.lt(2)], -1)
      .tolist(),
  ).toEqual([
    [-1, 7],
    [-1, 8],
    [2, 9],
  ]);
});

test.each(DTYPES)("%s can be indexed in every way", (dtype) => {
  const make = (values) => doubles(values).to(dtype);
  const vector = make([0, 1, 0])
    .set([[true, false, false]], 1)
    .set([[1]], 0);
  vector.set([torch.BoolTensor([0, 0, 1])], 1);
  expect(vector.get([2, 1, 0]).tolist()).toEqual(make([1, 0, 1]).tolist());
});

test("a refused assignment has written nothing", () => {
  const vector = doubles([1, 2, 3]);
  expect(() => vector.set([[0, 3]], 0)).toThrow("index 3 is out of range");
  expect(() => vector.set([vector.gt(1)], counting(3))).toThrow("cannot assign");
  expect(() => vector.set([[0.5]], 0)).toThrow("whole numbers");
  expect(() => vector.set([counting(2)], 0)).toThrow(".long()");
  expect(() => vector.set([[true]], 0)).toThrow("does not match");
  expect(() => vector.expand(2, 3).set([[0]], 0)).toThrow("expanded view");
  expect(vector.tolist()).toEqual([1, 2, 3]);
});

test("a LongStorage names one element, and oneBased counts from 1", () => {
  const matrix = counting(2, 3);
  const place = torch.LongStorage([1, 2]);
  expect([matrix.get(place), matrix.oneBased.get(place), matrix.oneBased.get(-1, 1)]).toEqual([5, 1, 3]);
  expect(matrix.oneBased.get([2], [2, -1]).tolist()).toEqual([[4, 5]]);
  matrix.oneBased.set([null, []], counting(3, 2).neg().add(1));
  expect(matrix.get(1).tolist()).toEqual([-2, -3, -4]);
  expect(() => matrix.oneBased.get(0)).toThrow("counts from 1 to 2");
  expect(() => matrix.oneBased.get(1, [3, 2])).toThrow("ends before it starts");
  expect(() => matrix.get(torch.LongStorage([1]))).toThrow("a coordinate for each");
});

test("positions beyond 2^32 are read and written", () => {
  // Pages that are never written take no memory.
  const last = 2 ** 32 + 5;
  const large = torch
    .zeros(last + 1, "uint8")
    .set([last], 7)
    .set([[last - 1]], 3);
  expect(large.get([5, last - 1, -1]).tolist()).toEqual([0, 3, 7]);
  expect([
    large.argmax().item(),
    large.sum().item(),
    large.get(slice(null, null, -(2 ** 32))).tolist(),
  ]).toEqual([last, 10, [7, 0]]);
});

test("what where() gives is an index for each dimension", () => {
  const matrix = counting(2, 2);
  expect(matrix.set([torch.where(matrix.eq(1))], -1).tolist()).toEqual([
    [0, -1],
    [2, 3],
  ]);
});

test("*= by a vector does not fill a selection with the dot product", () => {
  const [vector, tail] = [counting(3), [slice(1)]];
  expect(() => updateIndex(vector, tail, "*", vector.get(...tail), counting(2))).toThrow(".*");
  expect(vector.tolist()).toEqual([0, 1, 2]);
});

test("a complex element that was read can be stored", () => {
  const pair = torch.complex(doubles([1, 2]), doubles([3, 4]));
  expect(torch.tensor(pair.set([1], pair.get(0)).tolist()).imag.tolist()).toEqual([3, 3]);
});
