import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, bytes, counting, doubles, floats, halves, ints, longs } from "../testing/tensors.ts";
import * as family from "./arithmetic.ts";

describeFamily(family, {
  add: [
    gives([counting(2, 2), doubles([10, 20])], doubles([10, 21], [12, 23])),
    gives([ints([1, 2]), ints([3, 4]), { alpha: 10 }], ints([31, 42])),
    gives([bytes([250]), 10n], bytes([4])),
    gives([ints([1]), 0.5], doubles([1.5])),
    gives([floats([1]), doubles(2)], floats([3])),
    gives([halves([1]), floats([2])], floats([3])),
    gives([bytes([200]), torch.tensor([-1], "int8")], torch.tensor([199], "int16")),
    gives([torch.tensor([65535], "uint16"), 1], ints([65536])),
    gives([bools([true, false]), bools([true, false])], bools([true, false])),
    gives([longs([2n ** 62n]), 1n], longs([2n ** 62n + 1n])),
    gives([counting(0, 3), counting(3)], counting(0, 3)),
    gives([doubles(1), 2], doubles(3)),
    refuses([counting(2, 3), counting(2)], "[2, 3] and [2] do not broadcast"),
    refuses([bytes([1]), 300], "300 does not fit in uint8"),
    refuses([ints([1]), 1, { alpha: 0.5 }], "whole alpha"),
    refuses([counting(2), "1"], 'but got the string "1"'),
    refuses([torch.zeros(1, { dtype: "uint64" }), 1], ".double()"),
    refuses([torch.zeros(1, { dtype: "complex64" }), 1], ".real"),
  ],
  sub: [
    gives([10, doubles([1, 2])], doubles([9, 8])),
    gives([bytes([5]), bytes([3]), 2], bytes([255])),
    gives([doubles([5]), doubles([3]), 0.5], doubles([3.5])),
    refuses([bools([true]), 1], "bool"),
  ],
  mul: [
    gives([counting(2, 1), counting(3)], doubles([0, 0, 0], [0, 1, 2])),
    gives([ints([2 ** 30]), 4n], ints([0])),
  ],
  square: [gives([ints([-3])], ints([9])), gives([bools([1])], longs([1]))],
  rsqrt: [gives([longs([4, 0])], doubles([0.5, Infinity]))],
  pow: [
    gives([doubles([4, 9]), 0.5], doubles([2, 3])),
    gives([doubles([2, -3]), 2], doubles([4, 9])),
    gives([doubles([2, -4]), -1], doubles([0.5, -0.25])),
    gives([2, doubles([3, -1.5])], doubles([8, 2 ** -1.5])),
    gives([longs([3, -1, 2]), longs([4, -3, -1])], longs([81, -1, 0])),
    refuses([ints([2]), -1], "negative power"),
  ],
  neg: [
    gives([doubles([1, -2])], doubles([-1, 2])),
    gives([bytes([1])], bytes([255])),
    refuses([bools([true])], "~"),
  ],
  abs: [
    gives([torch.complex(floats([3]), floats([4]))], floats([5])),
    gives([floats([-1, 2, NaN])], floats([1, 2, NaN])),
    gives([ints([-5, 5])], ints([5, 5])),
  ],
  sqrt: [gives([longs([4, -1])], doubles([2, NaN]))],
  relu: [
    gives([floats([-1, 2, NaN, -Infinity])], floats([0, 2, NaN, 0])),
    gives([ints([-1, 1])], ints([0, 1])),
  ],
});

test("an in-place result must fit its target", () => {
  const target = ints([1, 2]);
  expect(() => target.add_(0.5)).toThrow("add_: the result is float64, which cannot be stored in int32 [2]");
  expect(() => target.add_(ints([[1], [2]]))).toThrow("the shape [2, 2]");
  expect(() => target.expand(2, 2).add_(1)).toThrow("expanded view");
  expect(target.tolist()).toEqual([1, 2]);
});

test("an operand may overlap the target", () => {
  const matrix = counting(40, 40);
  const expected = matrix.add(matrix.t()).tolist();
  expect(matrix.add_(matrix.t()).tolist()).toEqual(expected);
});
