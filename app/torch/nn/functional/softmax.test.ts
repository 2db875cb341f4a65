import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { anyEntry } from "../../testing/entries.ts";
import { describeOnEachInstructionSet } from "../../testing/instruction-sets.ts";
import { expectFormula, expectSameOnAnyThreads } from "../../testing/kernels.ts";
import { doubles, expectSame, floats, halves, longs } from "../../testing/tensors.ts";

const F = torch.nn.functional;
torch.manualSeed(1);

const logShares = (x, dim) => x.sub(x.logsumexp(dim, true));

describeOnEachInstructionSet(() => {
  test.each([
    [[3, 1], 1],
    [[3, 37], 1],
    [[2, 9001], 1],
    [[2, 5, 3], 1],
    [[2, 70, 19], 1],
    [[3, 1030], 0],
  ])("shape %j along %i follows the definition", (shape, dim) => {
    const inputs = [torch.randn(shape).mul(3)];
    expectFormula(
      (x) => x.softmax(dim),
      (x) => logShares(x, dim).exp(),
      inputs,
    );
    expectFormula(
      (x) => x.logSoftmax(dim),
      (x) => logShares(x, dim),
      inputs,
    );
  });

  test.each([
    [
      [1e30, 1e30, -1e30],
      [0.5, 0.5, 0],
    ],
    [
      [-Infinity, -500, -500],
      [0, 0.5, 0.5],
    ],
    [
      [-Infinity, -Infinity, -Infinity],
      [NaN, NaN, NaN],
    ],
    [
      [Infinity, 0, 0],
      [NaN, NaN, NaN],
    ],
    [
      [0, NaN, 1],
      [NaN, NaN, NaN],
    ],
  ])("the extreme scores %s give %s", (scores, shares) => {
    const columns = floats(scores).unsqueeze(1).expand(3, 9);
    expectSame(floats(scores).softmax(0), floats(shares));
    expectSame(floats(scores).logSoftmax(0).exp(), floats(shares));
    expectSame(columns.softmax(0).select(1, 8), floats(shares));
  });
});

test.each([
  [[40, 1000], 1],
  [[100000], 0],
  [[30, 2000], 0],
])("shape %j along %i does not depend on the threads", (shape, dim) => {
  expectSameOnAnyThreads((x) => x.softmax(dim), [torch.randn(shape)]);
});

test("types, empty tensors and 0-d ones", () => {
  expectSame(torch.softmax(longs([3, 3]), 0), doubles([0.5, 0.5]));
  expectSame(halves([60000, 60000]).softmax(0), halves([0.5, 0.5]));
  expectSame(F.softmax(halves([1, 1]), 0, "float32"), floats([0.5, 0.5]));
  expectSame(floats([1e30, -1e30]).logSoftmax(0), floats([0, -2e30]));
  expectSame(doubles(7).logSoftmax(-1), doubles(0));
  for (const dim of [0, 1]) expect(torch.ones(0, 9).softmax(dim).shape).toEqual([0, 9]);
  expect(() => torch.ones(2).softmax(0, "int64")).toThrow("softmax: expected dtype to be a floating type");
  expect(() => torch.ones(2).softmax(1)).toThrow("softmax: dimension 1 is out of range");
});

test("without dim, the functional forms choose as PyTorch does", () => {
  expect(
    [[2], [2, 4], [2, 4, 8], [2, 4, 8, 1]].map((shape) => F.softmax(torch.zeros(shape)).max().item()),
  ).toEqual([0.5, 0.25, 0.5, 0.25]);
});

test("the kernels check shapes themselves", () => {
  expect(() => anyEntry("softmax")(torch.ones(2), torch.ones(3), false, false)).toThrow("shapes differ");
  expect(() => anyEntry("columnSoftmax")(torch.ones(2), torch.ones(2), 1, false)).toThrow(
    "no such dimension",
  );
});
