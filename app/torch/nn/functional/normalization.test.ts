import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { anyEntry } from "../../testing/entries.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { describeOnEachInstructionSet } from "../../testing/instruction-sets.ts";
import { expectFormula, expectSameOnAnyThreads } from "../../testing/kernels.ts";
import { doubles, expectSame, floats, halves, longs } from "../../testing/tensors.ts";

const F = torch.nn.functional;
torch.manualSeed(1);

function standardized(x, dims) {
  const deviations = x.sub(x.mean(dims, true));
  return deviations.div(deviations.square().mean(dims, true).add(1e-5).sqrt());
}
const byChannel = (vector, x) => vector.reshape([-1, ...x.shape.slice(2).fill(1)]);
const scaled = (x, weight, bias) => x.mul(byChannel(weight, x)).add(byChannel(bias, x));
const operands = (shape, size) => [torch.randn(shape).add(2), torch.randn(size), torch.randn(size)];
const layerNorm = (x, weight, bias) => F.layerNorm(x, weight.shape, weight, bias);
const batchNorm = (x, weight, bias) => F.batchNorm(x, { weight, bias, training: true });

describeOnEachInstructionSet(() => {
  test.each([
    [200, 19],
    [2, 9001],
  ])("layerNorm and rmsNorm of %i rows of %i follow their definitions", (rows, length) => {
    const inputs = operands([rows, length], length);
    expectFormula(layerNorm, (x, weight, bias) => standardized(x, 1).mul(weight).add(bias), inputs);
    expectFormula(
      (x, weight) => F.rmsNorm(x, length, weight, 0.1),
      (x, weight) => x.div(x.square().mean(1, true).add(0.1).sqrt()).mul(weight),
      inputs.slice(0, 2),
    );
  });

  test.each([[[200, 19]], [[3, 4, 5]], [[3, 2, 7, 9]], [[2, 2, 4100]]])(
    "batchNorm of %j follows its definition",
    (shape) => {
      const inputs = operands(shape, shape[1]);
      const dims = shape.map((_, dim) => dim).toSpliced(1, 1);
      expectFormula(batchNorm, (x, ...rest) => scaled(standardized(x, dims), ...rest), inputs);
      const fixed = (x, value) => torch.full([shape[1]], value, x.dtype);
      expectFormula(
        (x, ...rest) => F.batchNorm(x, fixed(x, 1), fixed(x, 4), ...rest, { eps: 0 }),
        (x, ...rest) => scaled(x.sub(1).div(2), ...rest),
        inputs,
      );
    },
  );

  test("a large mean costs no digits", () => {
    const signs = floats([-1, 1]).repeat(50);
    expectSame(F.layerNorm(signs.add(1e6), 100), signs);
    expectSame(F.batchNorm(signs.add(1e6).unsqueeze(1), { training: true }), signs.unsqueeze(1));
  });
});

test("groupNorm normalises each group of each sample", () => {
  expectFormula(
    (x, ...rest) => F.groupNorm(x, 2, ...rest),
    (x, ...rest) => scaled(standardized(x.reshape(3, 2, -1), 2).reshape(x.shape), ...rest),
    operands([3, 4, 5], 4),
  );
});

test.each([
  ["layerNorm", layerNorm, [2, 2, 3], [2, 3]],
  ["rmsNorm", (x, weight, bias) => F.rmsNorm(x, 3, weight, 0.1).add(bias), [2, 3], 3],
  ["batchNorm in training", batchNorm, [3, 2, 2], 2],
  ["batchNorm", (x, ...rest) => F.batchNorm(x, floats([1, 2]), floats([3, 4]), ...rest), [2, 2, 2], 2],
])("%s has two derivatives", (_, compute, shape, size) => expectDerivatives(compute, operands(shape, size)));

test("no result depends on the threads", () => {
  expectSameOnAnyThreads(layerNorm, operands([700, 130], 130));
  expectSameOnAnyThreads(layerNorm, operands([1, 100000], 100000));
  expectSameOnAnyThreads(batchNorm, operands([700, 130], 130));
  expectSameOnAnyThreads(batchNorm, operands([7, 3, 5000], 3));
});

test("training moves the running statistics, by the unbiased variance, and evaluation leaves them", () => {
  const running = [floats([10]), floats([1])];
  F.batchNorm(doubles([1], [5]).requiresGrad_(), ...running, { training: true, momentum: 0.25 });
  F.batchNorm(doubles([[100]]), ...running);
  F.batchNorm(torch.ones(0, 1), ...running, { training: true });
  expectSame(running, [floats([8.25]), floats([2.75])]);
  expect(running[0].requiresGrad).toBe(false);
});

test("a half input keeps its type beside float32 weights, and other types promote", () => {
  expectSame(F.layerNorm(halves([1000, 3000]), 2, floats([2, 2])), halves([-2, 2]));
  expect(F.layerNorm(floats([1, 3]), 2, doubles([2, 2])).dtype).toBe("float64");
});

test.each([
  [
    () => F.layerNorm(torch.ones(2, 3), [2]),
    "expected normalizedShape to be the last sizes of float64 [2, 3]",
  ],
  [() => F.layerNorm(torch.ones(2, 3), [3], torch.ones(2)), "expected weight to have the shape [3]"],
  [() => F.groupNorm(torch.ones(2, 3), 2), "a divisor of the 3 channels"],
  [() => F.batchNorm(torch.ones(2, 3)), "expected both runningMean and runningVar"],
  [() => F.batchNorm(torch.ones(1, 3), { training: true }), "more than one value for each channel"],
  [() => F.batchNorm(torch.ones(2, 1), longs([0]), longs([1]), { training: true }), "of a floating type"],
  [
    () => anyEntry("layerNorm")(torch.ones(2, 3), torch.ones(1, 2), torch.ones(2, 3), null, null, 0, true),
    "two moments for each row",
  ],
  [
    () =>
      anyEntry("batchNorm")(
        torch.ones(2, 3),
        torch.ones(2),
        torch.ones(3),
        torch.ones(2, 3),
        null,
        null,
        0,
        true,
      ),
    "wrong number of elements",
  ],
])("bad arguments are refused %#", (run, message) => expect(run).toThrow(message));

test("normalize and cosineSimilarity leave a zero vector zero", () => {
  expectSame(F.normalize(doubles([1, -3], [0, 0]), 1), doubles([0.25, -0.75], [0, 0]));
  expectSame(F.cosineSimilarity(doubles([3, 4], [0, 0]), doubles([-2, 0])), doubles([-0.6, 0]));
  expectDerivatives(
    (a, b) => [F.normalize(a), F.cosineSimilarity(a, b)],
    [torch.randn(2, 3), torch.randn(3)],
  );
});
