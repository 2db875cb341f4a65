import { expect } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bools, counting, doubles, floats, ints, longs } from "../testing/tensors.ts";
import * as family from "./creation.ts";

const holds = (dtype, values) => (result) => expect([result.dtype, result.tolist()]).toEqual([dtype, values]);

describeFamily(family, {
  emptyLike: [gives([ints([4])], ints([0]))],
  tensor: [
    gives(
      [
        [
          [1, 2],
          [3, 4],
        ],
      ],
      holds("float64", [
        [1, 2],
        [3, 4],
      ]),
    ),
    gives([5], holds("float64", 5)),
    gives([[true, false]], holds("bool", [true, false])),
    gives([[2n ** 63n - 1n, 3n]], holds("int64", [2n ** 63n - 1n, 3])),
    gives([[2n ** 64n - 1n], "uint64"], holds("uint64", [2n ** 64n - 1n])),
    gives([[1.9, -1.9], "int8"], holds("int8", [1, -1])),
    gives([Float32Array.of(1, 2)], holds("float32", [1, 2])),
    gives([[Int16Array.of(1), Int16Array.of(2)]], holds("int16", [[1], [2]])),
    gives(
      [[ints([1, 2]), new Set([3, 4.5])]],
      holds("float64", [
        [1, 2],
        [3, 4.5],
      ]),
    ),
    gives([[[], []]], holds("float64", [[], []])),
    refuses([[[1, 2], [3]]], "inconsistent size"),
    refuses([[1, [2]]], "inconsistent size"),
    refuses([[[], 1]], "inconsistent size"),
    refuses([[256], "uint8"], "256 does not fit in uint8"),
    refuses([Float64Array.of(NaN), "int32"], "NaN does not fit"),
    refuses([["1"]], 'the string "1"'),
  ],
  zeros: [
    gives([2, 1], doubles([[0], [0]])),
    gives([[2], { dtype: "int32" }], ints([0, 0])),
    gives([[]], doubles(0)),
    gives([1, 2, "int32"], ints([[0, 0]])),
    refuses([2, { dtype: undefined }], "dtype is undefined"),
    refuses([2, -1], "negative"),
    refuses([1.5], "whole numbers"),
    refuses([2 ** 40, 2 ** 40], "overflows"),
    refuses([Array(33).fill(1)], "at most 32 dimensions"),
    refuses([2 ** 37], "out of memory"),
  ],
  empty: [gives([2], doubles([0, 0]))],
  ones: [gives([2, { dtype: "float32" }], floats([1, 1]))],
  full: [
    gives([[2], 0], doubles([0, 0])),
    gives([[1], true], bools([1])),
    refuses([[1], -1, "uint8"], "does not fit"),
  ],
  zerosLike: [gives([ints([4, 5])], ints([0, 0]))],
  onesLike: [gives([counting(2), { dtype: torch.int64 }], longs([1, 1]))],
  fullLike: [gives([ints([4, 5]), 2.5], ints([2, 2]))],
  eye: [
    gives([2], doubles([1, 0], [0, 1])),
    gives([3, 1, "int32"], ints([[1], [0], [0]])),
    gives([0], counting(0, 0)),
  ],
});
