import { expect, test } from "vitest";
import { asLaidOut, describeFamily, gives, refuses } from "../testing/samples.ts";
import { bytes, counting, floats, ints } from "../testing/tensors.ts";
import * as family from "./reshaping.ts";

describeFamily(family, {
  reshapeAs: [gives([counting(6), counting(2, 3)], counting(2, 3))],
  reshape: [
    gives([counting(2, 3, 4), 4, -1], counting(4, 6)),
    gives([counting(1), []], counting()),
    gives([counting(0, 3), [3, 0, 2]], counting(3, 0, 2)),
    refuses([counting(6), 4, -1], "does not suit 6 elements"),
    refuses([counting(6), -1, -1], "only one size"),
    refuses([counting(0), 0, -1], "does not suit"),
  ],
  view: [
    asLaidOut(gives([floats([1]), "int32"], ints([0x3f800000]))),
    asLaidOut(gives([ints([[258]]), "uint8"], bytes([[2, 1, 0, 0]]))),
    refuses([bytes([1, 2, 3]), "int16"], "whole int16"),
    asLaidOut(gives([counting(2, 3), 3, 2], counting(3, 2))),
    refuses([counting(2, 3).t(), 6], "use reshape()"),
  ],
  viewAs: [asLaidOut(gives([counting(6), counting(2, 3)], counting(2, 3)))],
  flatten: [
    gives([counting(2, 3, 4), 1], counting(2, 12)),
    gives([counting()], counting(1)),
    refuses([counting(2, 3), 1, 0], "comes after"),
  ],
  unflatten: [gives([counting(2, 6), -1, [2, -1]], counting(2, 2, 3))],
  squeeze: [gives([counting(1, 2, 1)], counting(2)), gives([counting(1, 2, 1), [1, -1]], counting(1, 2))],
  unsqueeze: [gives([counting(2), -1], counting(2, 1)), refuses([counting(2), 2], "out of range")],
});

test("a reshape that can be a view is one", () => {
  const base = counting(4, 6);
  base.narrow(1, 0, 4).reshape(2, 2, 2, 2).zero_();
  expect(base.get(3).tolist()).toEqual([0, 0, 0, 0, 22, 23]);
});
