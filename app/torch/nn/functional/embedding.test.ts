import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { anyEntry } from "../../testing/entries.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { expectSameOnAnyThreads } from "../../testing/kernels.ts";
import { counting, doubles, expectSame, floats, halves, ints, longs } from "../../testing/tensors.ts";

const F = torch.nn.functional;
torch.manualSeed(1);

function gradientOf(table, indices, options = {}) {
  const weight = table.clone().requiresGrad_();
  F.embedding(indices, weight, options).sum().backward();
  return weight.grad.select(1, 0);
}

test("rows are looked up in a table of any type and layout", () => {
  expectSame(F.embedding(ints([[2], [0]]), counting(2, 3).half().t()), halves([[2, 5]], [[0, 3]]));
  expectSame(F.embedding(longs(1), counting(2, 2)), doubles([2, 3]));
  expect(F.embedding(longs([]), counting(2, 3)).shape).toEqual([0, 3]);
});

test("a row's gradient counts its uses, unless it is padding or they are scaled away", () => {
  const [table, indices] = [torch.ones(4, 2), longs([3, 1, 3, 3])];
  expectSame(gradientOf(table, indices), doubles([0, 1, 0, 3]));
  expectSame(gradientOf(table.half(), indices.int()), halves([0, 1, 0, 3]));
  expectSame(gradientOf(table, indices, { paddingIdx: -1 }), doubles([0, 1, 0, 0]));
  expectSame(gradientOf(table, indices, { scaleGradByFreq: true }), doubles([0, 1, 0, 1]));
});

test("a table that is used in several ways has two derivatives", () => {
  expectDerivatives(
    (table) =>
      F.embedding(longs([2, 0, 2]), table)
        .mul(table)
        .add(F.embedding(ints([1]), table)),
    [torch.randn(3, 2)],
  );
});

test("the gradient does not depend on the threads", () => {
  const indices = torch.randint(0, 7, [4000]);
  expectSameOnAnyThreads((table) => F.embedding(indices, table), [torch.randn(7, 64)]);
});

test("maxNorm shortens only the rows in use, in the table itself", () => {
  const table = floats([3, 4], [6, 8], [0.3, 0.4]).requiresGrad_();
  F.embedding(longs([0, 2, 0]), table, { maxNorm: 1 });
  expectSame(table, floats([0.6, 0.8], [6, 8], [0.3, 0.4]));
});

test("oneHot marks each label", () => {
  expectSame(F.oneHot(ints([[1], [0]]), 3), longs([[0, 1, 0]], [[1, 0, 0]]));
  expectSame(F.oneHot(longs(2)), longs([0, 0, 1]));
});

test.each([
  [() => F.embedding(longs([2]), torch.ones(2, 2)), "the index 2 is out of range for a table of 2 rows"],
  [() => F.embedding(longs([-1]), torch.ones(2, 2)), "the index -1 is out of range"],
  [
    () => F.embedding(doubles([0]), torch.ones(2, 2)),
    "expected integer indices, but got float64 [1]; convert them with .long()",
  ],
  [() => F.embedding(longs([0]), torch.ones(2, 2), 2), "expected paddingIdx to be one of the 2 rows"],
  [
    () => anyEntry("embeddingBackward")(torch.ones(2, 2), torch.ones(1, 2), longs([2]), -1),
    "the index 2 is out of range",
  ],
  [
    () => anyEntry("embedding")(torch.ones(1, 2), torch.ones(2, 2), longs([0, 0])),
    "a row of the table for each index",
  ],
  [() => F.oneHot(longs([3]), 3), "index 3 is out of range"],
  [() => F.oneHot(longs([-1])), "index -1 is out of range"],
  [() => F.oneHot(doubles([1])), "expected integer labels"],
])("bad arguments are refused %#", (run, message) => expect(run).toThrow(message));
