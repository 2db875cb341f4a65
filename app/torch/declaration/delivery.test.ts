import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { bytes, counting, doubles, halves, longs } from "../testing/tensors.ts";

test("out sets the type that an operation works in", () => {
  expect(torch.eye(1, { out: longs([]) }).tolist()).toEqual([[1]]);
  expect(torch.sum(halves([60000, 60000]), { out: doubles(0) }).item()).toBe(120000);
  expect(
    torch
      .rand(100000, { out: halves([]) })
      .max()
      .item(),
  ).toBeLessThan(1);
  expect(() => torch.zeros(2, { out: longs([]), dtype: "int8" })).toThrow("dtype is int8, but out is int64");
});

test("arithmetic may wrap in a narrow out, and indices may not", () => {
  expect(torch.add(longs([255]), 2, { out: bytes([]) }).tolist()).toEqual([1]);
  expect(() => counting(1, 1000).argmax(1, { out: bytes([]) })).toThrow("may not hold");
  expect(() => torch.randperm(300, { out: bytes([]) })).toThrow("do not all fit");
});

test("an empty slice as out grows from its own place", () => {
  const vector = counting(4);
  torch.full([2], 9, { out: vector.get(torch.slice(1, 1)) });
  expect(vector.tolist()).toEqual([0, 9, 9, 3]);
});
