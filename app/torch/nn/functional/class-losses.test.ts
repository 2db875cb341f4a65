import { describe, expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { expectSameOnAnyThreads } from "../../testing/kernels.ts";
import { bytes, doubles, expectSame, floats, halves, ints, longs } from "../../testing/tensors.ts";

const F = torch.nn.functional;
torch.manualSeed(1);

const { log } = Math;
const scores = doubles([0.5, 0.25, 0.25], [0.1, 0.2, 0.7]).log();
const weight = doubles([1, 2, 4]);

describe.each(["nllLoss", "crossEntropy"])("%s", (name) => {
  test.each([longs, ints, bytes])("takes labels of any integer type", (labels) => {
    expectSame(F[name](scores, labels([1, 2]), { reduction: "none" }), doubles([-log(0.25), -log(0.7)]));
  });

  test.each([
    [{}, -(log(0.25) + log(0.7)) / 2],
    [{ reduction: "sum" }, -(log(0.25) + log(0.7))],
    [{ sizeAverage: false }, -(log(0.25) + log(0.7))],
    [{ ignoreIndex: 1 }, -log(0.7)],
    [{ weight }, -(2 * log(0.25) + 4 * log(0.7)) / 6],
  ])("reduces with %j", (options, expected) => {
    expectSame(F[name](scores, longs([1, 2]), options), doubles(expected));
  });

  test("takes one sample, and further dimensions", () => {
    expectSame(F[name](scores.get(1), longs(0), { reduction: "none" }), doubles(-log(0.1)));
    expectSame(
      F[name](scores.t().unsqueeze(0), longs([[0, 1]]), { reduction: "none" }),
      doubles([[-log(0.5), -log(0.2)]]),
    );
  });

  test("with every label ignored, the mean is NaN and the gradient zero", () => {
    const x = scores.clone().requiresGrad_();
    const loss = F[name](x, longs([-100, -100]));
    loss.backward();
    expect([loss.item(), x.grad.abs().sum().item()]).toEqual([NaN, 0]);
  });

  test.each(["none", "mean", "sum"])("has two derivatives with %s", (reduction) => {
    expectDerivatives(
      (x) => F[name](x, longs([2, -100], [0, 2]), { weight: weight.typeAs(x), reduction }),
      [torch.randn(2, 3, 2)],
    );
  });

  test("refuses floating labels with both signatures", () => {
    expect(() => F[name](scores, doubles([1, 2]))).toThrow(
      new RegExp(`expected ${name}\\(.*\n +received ${name}\\(`),
    );
    expect(() => F[name](scores.float(), doubles([1, 2]))).toThrow(
      /expected \w+\(input: torch.FloatTensor, target: torch.LongTensor\)\n +received \w+\(input: torch.FloatTensor, target: torch.DoubleTensor\)\n.*\.long\(\)/,
    );
  });

  test.each([
    [[longs([0, 3])], "the label 3 is out of range for 3 classes"],
    [[ints([-1, 0])], "the label -1 is out of range"],
    [[longs([0])], "expected target to be labels of shape [2]"],
    [[longs([0, 0]), doubles([1])], "expected a weight for each of 3 classes"],
    [[longs([0, 0]), weight.clone().requiresGrad_()], "weight has no derivative"],
  ])("refuses bad arguments %#", (args, message) => {
    expect(() => F[name](scores, ...args)).toThrow(`${name}: ${message}`);
  });

  test("a label that changed since is an error in the backward pass", () => {
    const labels = longs([0, 1]);
    const loss = F[name](scores.clone().requiresGrad_(), labels);
    labels.fill_(1000);
    expect(() => loss.backward()).toThrow("changed in place");
  });
});

test("crossEntropy of probabilities, and of smoothed labels, agree", () => {
  const expected = doubles(
    -(0.1 * log(0.5) + 0.9 * log(0.25) + 0.1 * log(0.1) + 0.1 * log(0.2) + 0.8 * log(0.7)) / 2,
  );
  expectSame(F.crossEntropy(scores.add(5), doubles([0.1, 0.8, 0.1], [0.1, 0.1, 0.8])), expected);
  expectSame(F.crossEntropy(scores, longs([1, 2]), { labelSmoothing: 0.3 }), expected);
  expectSame(F.crossEntropy(scores, doubles([0, 1, 0], [0, 0, 1]), { labelSmoothing: 0.3 }), expected);
  expectSame(
    F.crossEntropy(scores, longs([1, -100]), { labelSmoothing: 0.3 }),
    doubles(-(0.1 * log(0.5) + 0.9 * log(0.25))),
  );
  expectDerivatives(
    (x, y, w) => F.crossEntropy(x, y, w, { labelSmoothing: 0.1 }),
    [scores, scores.exp(), weight],
  );
  expectDerivatives((x) => F.crossEntropy(x, longs([1, -100]), { labelSmoothing: 0.1 }), [scores]);
  expect(() => F.crossEntropy(scores, longs([0, 1, 0], [0, 0, 1]))).toThrow("holds probabilities");
});

test("crossEntropy stays finite for huge scores, and rounds a half type once", () => {
  expectSame(F.crossEntropy(floats([[1e30, -1e30]]), longs([1])), floats(2e30));
  expectSame(
    F.crossEntropy(torch.zeros(100000, 2, "float16"), torch.zeros(100000, "int64")),
    halves(Math.LN2),
  );
});

test("the loss does not depend on the threads", () => {
  const labels = torch.randint(0, 3, [50000]);
  expectSameOnAnyThreads((x) => F.crossEntropy(x, labels), [torch.randn(50000, 3)]);
});
