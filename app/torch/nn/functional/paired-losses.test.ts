import { expect, test, vi } from "vitest";
import { torch } from "../../../library/torch.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { describeOnEachInstructionSet } from "../../testing/instruction-sets.ts";
import { expectFormula } from "../../testing/kernels.ts";
import { doubles, expectSame, floats } from "../../testing/tensors.ts";

const F = torch.nn.functional;
torch.manualSeed(1);

const binary = (x, y) => y.mul(x.log()).add(y.neg().add(1).mul(x.neg().log1p())).neg();
const NONE = { reduction: "none" };

describeOnEachInstructionSet(() => {
  test.each([
    ["mseLoss", (x, y) => x.sub(y).square()],
    ["binaryCrossEntropy", binary],
    ["binaryCrossEntropyWithLogits", (x, y) => binary(x.sigmoid(), y)],
  ])("%s follows its definition", (name, formula) => {
    expectFormula((x, y) => F[name](x, y, NONE), formula, [torch.linspace(0.01, 0.99, 37), torch.rand(37)]);
  });

  test("binaryCrossEntropy is finite at the ends, and keeps the digits of a small loss", () => {
    expectSame(
      F.binaryCrossEntropy(floats([0, 1, 0, 1e-45]), floats([1, 0, 0, 1]), NONE).abs(),
      floats([100, 100, 0, 100]),
    );
    expectSame(F.binaryCrossEntropy(floats([1e-9]), floats([0])).mul(1e9), floats(1));
  });

  test.each([
    [1.5, 0, "input"],
    [NaN, 0, "input"],
    [0.5, -1, "target"],
  ])("binaryCrossEntropy refuses %d and %d", (x, y, name) => {
    expect(() => F.binaryCrossEntropy(floats([x]), floats([y]))).toThrow(
      `every element of ${name} to be from 0 to 1`,
    );
  });
});

test.each([
  ["mseLoss", {}, (0.25 + 9) / 2],
  ["mseLoss", { weight: doubles([3, 1]) }, (0.75 + 9) / 4],
  ["l1Loss", { reduction: "sum" }, 3.5],
  ["smoothL1Loss", { beta: 2 }, (0.0625 + 2) / 2],
  ["smoothL1Loss", { beta: 0 }, 1.75],
  ["huberLoss", { delta: 2 }, (0.125 + 4) / 2],
  ["klDiv", { reduction: "sum" }, -1.5],
  ["klDiv", { reduction: "batchmean", logTarget: true }, (3 - 0.5 * Math.E) / 2],
  [
    "binaryCrossEntropyWithLogits",
    { posWeight: doubles([3]), weight: doubles([1, 2]) },
    (3 * Math.log1p(Math.exp(-1.5)) + 2 * Math.log1p(Math.exp(-3))) / 2,
  ],
])("%s with %j", (name, options, expected) => {
  expectSame(F[name](doubles([1.5, -3]), doubles([1, 0]), options), doubles(expected));
});

test.each([
  "mseLoss",
  "l1Loss",
  "smoothL1Loss",
  "huberLoss",
  "klDiv",
  "binaryCrossEntropy",
  "binaryCrossEntropyWithLogits",
])("%s has two derivatives, and promotes", (name) => {
  const [x, y] = [doubles([0.2, 0.7], [0.9, 0.4]), doubles([0.6, 0.1], [0.5, 0.8])];
  expectDerivatives((a, b) => F[name](a, b), [x, y]);
  expect([F[name](x.half(), y.half()).dtype, F[name](x.float(), y).dtype]).toEqual(["float16", "float64"]);
  expect(F[name](torch.ones(0), torch.ones(0)).item()).toBeNaN();
});

test("a regression's target broadcasts, and a binary one does not", () => {
  expectDerivatives((a, b) => F.mseLoss(a, b), [torch.randn(2, 1), torch.randn(3)]);
  expect(() => F.binaryCrossEntropyWithLogits(torch.ones(2, 1), torch.ones(2))).toThrow(
    "to have the shape of the input",
  );
  expect(() => F.binaryCrossEntropy(torch.ones(2), torch.ones(2), torch.ones(2, 2))).toThrow(
    "expected weight to broadcast to [2]",
  );
});

test.each(["mseLoss", "l1Loss", "smoothL1Loss", "huberLoss"])(
  "%s warns once of shapes that differ",
  (name) => {
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    for (const target of [torch.ones(7, 1), torch.ones(7), torch.ones(7)]) F[name](torch.ones(7, 1), target);
    expect(warn.mock.calls).toEqual([
      [expect.stringContaining(`${name}: the input is [7, 1] and the target [7]`)],
    ]);
    warn.mockRestore();
  },
);
