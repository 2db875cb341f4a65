import fc from "fast-check";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeFamily, gives, refuses } from "../testing/samples.ts";
import { bytes, counting, doubles, expectSame, halves, longs } from "../testing/tensors.ts";
import * as family from "./contractions.ts";

const matrix = counting(2, 3);

describeFamily(family, {
  einsum: [
    gives(["ij,kj->ik", matrix, matrix], doubles([5, 14], [14, 50])),
    gives(["ij, j", [matrix, longs([1, 1, 1])]], doubles([3, 12])),
    gives(["aB", matrix], matrix.t()),
    gives(["iji->j", counting(2, 2, 2)], doubles([5, 9])),
    gives(["...i,...i", counting(2, 1, 2), counting(2, 2)], doubles([1, 3], [3, 13])),
    gives(["...i->i", matrix], doubles([3, 5, 7])),
    gives(["i,i", doubles([2]), counting(3)], doubles(6)),
    gives(["i,i", doubles([2]), counting(0)], doubles(0)),
    gives([",->", doubles(2), doubles(3)], doubles(6)),
    gives(["i->", bytes([200, 200])], longs(400)),
    gives(["i,i,->", halves([300]), halves([300]), halves(0.25)], halves(22500)),
    gives([matrix, [0, 1], counting(3), [1]], doubles([5, 14])),
    gives([matrix, ["...", 51], [51]], doubles([3, 5, 7])),
    refuses([matrix, [0, 52]], "subscripts from 0 to 51"),
    refuses(["ij,jk", matrix, matrix], '"j" stands for the sizes 3 and 2'),
    refuses(["ii", matrix], "in one operand"),
    refuses(["i", matrix], "do not match the dimensions"),
    refuses(["ij,j", matrix], "expected 2 operands"),
    refuses(["ij->k", matrix], "no operand has"),
    refuses(["ij->ii", matrix], "twice"),
    refuses(["i.j", matrix], 'but got "."'),
    refuses(["...i...", matrix], 'at most one "..."'),
    refuses(["ij->i->", matrix], 'at most one "->"'),
  ],
  tensordot: [
    gives([matrix, matrix], doubles(55)),
    gives([matrix, counting(3), 1], doubles([5, 14])),
    gives([bytes([1, 2]), bytes([3]), 0], bytes([3], [6])),
    gives([matrix, counting(2), [[0], [-1]]], doubles([3, 4, 5])),
    gives([matrix, counting(2), longs([0], [0])], doubles([3, 4, 5])),
    gives([matrix, doubles([2]), 1], doubles([6, 24])),
    refuses([matrix, matrix, 1], "does not match dimension 0"),
    refuses([matrix, matrix, 3], "cannot pair 3"),
    refuses([matrix, matrix, [[0], [0, 1]]], "one length"),
  ],
});

test("einsum is a sum over the broadcast product", () => {
  const sizes = { a: 2, b: 3, c: 1, d: 4, e: 2 };
  const letters = Object.keys(sizes);
  const subscripts = fc.shuffledSubarray(letters);
  const property = fc.property(
    fc.array(subscripts, { minLength: 1, maxLength: 4 }),
    subscripts,
    (terms, wanted) => {
      const output = wanted.filter((letter) => terms.flat().includes(letter));
      const order = [...output, ...letters.filter((letter) => !output.includes(letter))];
      const operands = terms.map((term) =>
        counting(...term.map((letter) => sizes[letter]))
          .remainder(5)
          .add(1),
      );
      const aligned = terms.map((term, place) =>
        operands[place]
          .permute(order.map((letter) => term.indexOf(letter)).filter((dim) => dim >= 0))
          .reshape(order.map((letter) => (term.includes(letter) ? sizes[letter] : 1))),
      );
      const product = aligned.reduce((a, b) => a.mul(b));
      const expected = product.reshape([...output.map((letter) => sizes[letter]), -1]).sum(-1);
      expectSame(
        torch.einsum(`${terms.map((term) => term.join(""))}->${output.join("")}`, operands),
        expected,
      );
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test("einsum avoids a product that would not fit in memory", () => {
  const long = torch.ones(1e6);
  expect(torch.einsum("i,j,i,j", long, long, long, long).item()).toBe(1e12);
});
