import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, floats, halves, longs } from "../../testing/tensors.ts";
import * as family from "./norms.ts";

const vector = doubles([3, 0, -4]);
const matrix = doubles([1, -2], [2, 4]);
const diagonal = doubles([3, 0], [0, -4]);

describeFamily(family, {
  vectorNorm: [
    gives([vector], doubles(5)),
    gives([vector, 0], doubles(2)),
    gives([vector, 3], doubles(Math.cbrt(91))),
    gives([vector, Infinity], doubles(4)),
    gives([matrix, -Infinity, 1, true], doubles([1], [2])),
    gives([matrix, -1, 0], doubles([2 / 3, 4 / 3])),
    gives([floats([3e30, 4e30])], floats(5e30)),
    gives([halves([300, 400]), 4], halves(428.5)),
    gives([longs([3, -4]), 1], doubles(7)),
    gives([floats(-2), { dtype: "float64" }], doubles(2)),
    gives([doubles([]), 1], doubles(0)),
    refuses([doubles([]), Infinity], "is empty"),
    refuses([doubles([]), -1], "is empty"),
    refuses([vector, { dtype: "int64" }], "a floating dtype"),
  ],
  matrixNorm: [
    gives([matrix], doubles(5)),
    gives([matrix, 1], doubles(6)),
    gives([matrix, -Infinity], doubles(3)),
    gives([counting(2, 1, 2), 1, [2, 0], true], doubles([[[5]]])),
    gives([diagonal, 2], doubles(4)),
    gives([diagonal, -2], doubles(3)),
    gives([diagonal, "nuc"], doubles(7)),
    gives([counting(2, 0), 2], doubles(0)),
    refuses([counting(2, 0), -1], "an empty matrix"),
    refuses([matrix, 3], "a matrix norm of order"),
    refuses([matrix, 1, [0, -2]], "appears twice"),
    refuses([vector], "expected a matrix"),
  ],
  norm: [
    gives([counting(2, 1, 2)], doubles(Math.sqrt(14))),
    gives([vector, 1], doubles(7)),
    gives([matrix, 1], doubles(6)),
    gives([matrix, 1, 1], doubles([3, 6])),
    refuses([counting(2, 1, 2), 2], "one or two dimensions"),
    refuses([vector, "fro"], "expected a matrix"),
  ],
});
