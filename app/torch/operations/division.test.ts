import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bytes, doubles, floats, ints } from "../testing/tensors.ts";
import * as family from "./division.ts";

describeFamily(family, {
  div: [
    gives([ints([-7, 7]), 2, "trunc"], ints([-3, 3])),
    gives([doubles([-7, 7]), 2, { roundingMode: "floor" }], doubles([-4, 3])),
    refuses([ints([1]), 0, "floor"], "division by zero"),
    refuses([ints([1]), 1, "up"], '"trunc", "floor"'),
    gives([ints([-7, 7]), 2], doubles([-3.5, 3.5])),
    gives([floats([1, -1, 0]), 0], floats([Infinity, -Infinity, NaN])),
  ],
  remainder: [
    gives([doubles([-7, 7, 1e17]), 3], doubles([2, 1, 1])),
    gives([ints([-(2 ** 31), 7]), ints([-1, -2])], ints([0, -1])),
    refuses([ints([1, 2]), ints([1, 0])], "division by zero"),
    refuses([ints([1]), 0], "division by zero"),
  ],

  floorDivide: [
    gives([doubles([1, 1, -1]), doubles([0.1, 0, Infinity])], doubles([9, Infinity, -1])),
    gives([ints([-(2 ** 31), -7]), ints([-1, 2])], ints([-(2 ** 31), -4])),
    refuses([bytes([1]), bytes([0])], "division by zero"),
  ],
  fmod: [
    gives([ints([-7, 7]), -3], ints([-1, 1])),
    gives([floats([1]), 0], floats([NaN])),
    refuses([ints([1]), 0], "division by zero"),
  ],
  reciprocal: [gives([ints([4, 0])], doubles([0.25, Infinity])), gives([floats([-0])], floats([-Infinity]))],
});
