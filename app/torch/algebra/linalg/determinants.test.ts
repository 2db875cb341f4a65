import { torch } from "../../../library/torch.ts";
import { describeFamily, gives, refuses } from "../../testing/samples.ts";
import { counting, doubles, floats, halves, longs } from "../../testing/tensors.ts";
import { expectNear, testSquareMatrices } from "../testing/matrices.ts";
import * as family from "./determinants.ts";

describeFamily(family, {
  det: [
    gives([doubles([1, 2], [3, 4])], doubles(-2)),
    gives([longs([0, 1, 0], [0, 0, 1], [1, 0, 0])], doubles(1)),
    gives([floats([1, 2], [2, 4])], floats(0)),
    gives([counting(2, 0, 0)], doubles([1, 1])),
    gives([doubles([[NaN]])], doubles(NaN)),
    refuses([counting(2, 3)], "expected square matrices"),
  ],
  slogdet: [
    gives([doubles([1, 2], [3, 4])], [doubles(-1), doubles(Math.LN2)]),
    gives([doubles([1e200, 0], [0, 1e200])], [doubles(1), doubles(400 * Math.LN10)]),
    gives([halves([[0]])], [halves(0), halves(-Infinity)]),
  ],
});

testSquareMatrices("the determinant's size is the product of the singular values", (matrices) => {
  expectNear(torch.linalg.slogdet(matrices).logabsdet, torch.linalg.svdvals(matrices).log().sum(-1));
});
