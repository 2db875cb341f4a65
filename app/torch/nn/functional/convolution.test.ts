import { afterEach, describe, expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { anyEntry } from "../../testing/entries.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { describeOnEachInstructionSet } from "../../testing/instruction-sets.ts";
import { doubles, expectSame, floats, halves, longs, valuesOf } from "../../testing/tensors.ts";

const F = torch.nn.functional;
/** Small whole numbers, whose sums are exact in any order. */
const wholes = (shape) => torch.randint(-3, 4, shape).double();
const inThree = (values, filler) => [filler, filler, ...values].slice(-3);

/** The output, and both gradients for the output's gradient `given`, by the definition. */
function reference(input, weight, given, { stride = 1, padding = 0, dilation = 1, groups = 1 }) {
  const [x, w, g] = [input, weight, given].map((tensor) => Float64Array.from(valuesOf(tensor.flatten())));
  const [y, dx, dw] = [g, x, w].map(({ length }) => new Float64Array(length));
  const [inputs, taps, outputs] = [input, weight, given].map(({ shape }) => inThree(shape.slice(2), 1));
  const each = (setting, filler) =>
    inThree(
      input.shape.slice(2).map((_, dim) => setting[dim] ?? setting),
      filler,
    );
  const [steps, margins, gaps] = [each(stride, 1), each(padding, 0), each(dilation, 1)];
  const [inVolume, tapVolume, outVolume] = [inputs, taps, outputs].map(([a, b, c]) => a * b * c);
  let links = [[0, 0, 0]];
  for (let dim = 0; dim < 3; dim++) {
    const next = [];
    for (const [from, by, to] of links) {
      for (let output = 0; output < outputs[dim]; output++) {
        for (let tap = 0; tap < taps[dim]; tap++) {
          const at = output * steps[dim] - margins[dim] + tap * gaps[dim];
          if (at >= 0 && at < inputs[dim])
            next.push([from * inputs[dim] + at, by * taps[dim] + tap, to * outputs[dim] + output]);
        }
      }
    }
    links = next;
  }
  const [filters, channels] = weight.shape;
  for (let plane = 0; plane < input.shape[0] * filters; plane++) {
    const filter = plane % filters;
    const first = (Math.floor(plane / filters) * groups + Math.floor((filter * groups) / filters)) * channels;
    for (let channel = 0; channel < channels; channel++) {
      for (const link of links) {
        const from = (first + channel) * inVolume + link[0];
        const by = (filter * channels + channel) * tapVolume + link[1];
        const to = plane * outVolume + link[2];
        y[to] += x[from] * w[by];
        dx[from] += g[to] * w[by];
        dw[by] += g[to] * x[from];
      }
    }
  }
  return [y, dx, dw].map((values, place) =>
    torch.tensor(values).reshape([given, input, weight][place].shape),
  );
}

describe.each([
  ["rows of an image, in two tiles", [2, 3, 37, 35], [11, 3, 3, 3], [37, 35], { padding: 1 }],
  ["small images that share tiles", [19, 2, 5, 6], [7, 2, 2, 3], [4, 6], { padding: [0, 1] }],
  ["channels in several chunks", [1, 45, 30, 30], [2, 45, 3, 3], [28, 28], {}],
  ["strides", [2, 2, 41, 38], [5, 2, 5, 3], [21, 12], { stride: [2, 3], padding: [2, 0] }],
  ["strides that skip inputs", [2, 2, 9, 71], [3, 2, 1, 1], [3, 36], { stride: [4, 2] }],
  [
    "strides with dilations",
    [1, 2, 30, 20],
    [3, 2, 4, 3],
    [8, 4],
    { stride: [4, 6], dilation: [2, 3], padding: 3 },
  ],
  ["a filter for each channel", [2, 5, 13, 17], [5, 1, 3, 3], [13, 17], { padding: 1, groups: 5 }],
  ["groups", [2, 6, 4, 4], [18, 3, 4, 4], [1, 1], { groups: 2 }],
  ["padding beyond the filter", [1, 1, 2, 2], [1, 1, 2, 2], [11, 11], { padding: 5 }],
  ["a very wide image", [1, 1, 3, 1100], [2, 1, 2, 2], [2, 1099], {}],
  ["a long signal", [2, 2, 2500], [3, 2, 5], [1248], { stride: 2 }],
  ["taps further apart than a tile", [1, 2, 2500], [3, 2, 3], [100], { dilation: 1200 }],
  ["a long filter", [1, 1, 1720], [2, 1, 1700], [21], {}],
  ["volumes", [2, 2, 7, 6, 9], [3, 2, 3, 2, 3], [7, 4, 7], { stride: [1, 2, 1], padding: [1, 1, 0] }],
])("%s", (_, inputShape, weightShape, space, settings) => {
  const operands = [inputShape, weightShape, [inputShape[0], weightShape[0], ...space]].map(wholes);
  const bias = wholes([weightShape[0]]);
  const [output, ...gradients] = reference(...operands, settings);
  const expected = [output.add(bias.reshape(-1, ...space.map(() => 1))), ...gradients];

  describeOnEachInstructionSet(() => {
    test("match the definition in int64", () => {
      const [input, weight, biases] = [operands[0], operands[1], bias].map((operand) => operand.long());
      expect(F[`conv${space.length}d`](input, weight, biases, settings).equal(expected[0].long())).toBe(true);
    });

    test.each(["float32", "float64"])("match the definition in %s", (dtype) => {
      const [input, weight, given] = operands.map((operand) => operand.to(dtype).clone().requiresGrad_());
      const result = F[`conv${space.length}d`](input, weight, bias.to(dtype), settings);
      const found = [result, ...torch.autograd.grad(result, [input, weight], given)];
      expect(found.map((tensor, place) => tensor.double().equal(expected[place]))).toEqual([
        true,
        true,
        true,
      ]);
    });
  });
});

test('"same" puts the odd element of padding last, and "valid" adds none', () => {
  const [input, weight] = [doubles([[1, 2, 3]]), doubles([[[1, 10]]])];
  expectSame(F.conv1d(input, weight, { padding: "same" }), doubles([[21, 32, 3]]));
  expectSame(F.conv1d(input, weight, { padding: "same", dilation: 2 }), doubles([[20, 31, 2]]));
  expectSame(F.conv1d(input, weight, { padding: "valid" }), doubles([[21, 32]]));
});

test("a transposed convolution gives the bias alone where no tap lands", () => {
  const settings = { stride: 3, padding: 1, outputPadding: 2 };
  const result = F.convTranspose1d(doubles([[1, 10]]), doubles([[[1, 2]]]), doubles([100]), settings);
  expectSame(result, doubles([[102, 100, 110, 120, 100]]));
});

test.each([
  ["conv1d", [4, 6], [2, 2, 2], 2, { padding: "same", groups: 2 }],
  ["conv2d", [2, 2, 4, 3], [2, 2, 2, 2], 2, { stride: [2, 1], padding: 1, dilation: [1, 2] }],
  ["conv3d", [1, 1, 3, 2, 3], [2, 1, 2, 2, 2], 2, {}],
  ["convTranspose1d", [2, 3], [2, 1, 2], 1, { dilation: 3, outputPadding: 2 }],
  [
    "convTranspose2d",
    [1, 2, 2, 3],
    [2, 2, 2, 2],
    4,
    { stride: 2, padding: 1, outputPadding: [1, 0], groups: 2 },
  ],
  ["convTranspose3d", [1, 1, 2, 2, 2], [1, 2, 2, 1, 2], 2, {}],
])("%s has two derivatives", (name, input, weight, bias, settings) => {
  expectDerivatives(
    (...operands) => F[name](...operands, settings),
    [input, weight, bias].map((shape) => torch.randn(shape)),
  );
});

test("an infinite input spoils only the taps that meet it", () => {
  const weight = torch.ones(1, 1, 2).requiresGrad_();
  F.conv1d(doubles([[1, 2, Infinity]]), weight)
    .sum()
    .backward();
  expect(valuesOf(weight.grad)).toEqual([3, Infinity]);
});

test("types promote, and halves are summed in float32", () => {
  expectSame(F.conv1d(floats([[1, 2]]), doubles([[[3]]])), doubles([[3, 6]]));
  expectSame(F.conv1d(longs([[1, 2]]), floats([[[3]]])), floats([[3, 6]]));
  expectSame(F.convTranspose1d(longs([[2n ** 60n + 1n]]), longs([[[3]]])), longs([[3n * 2n ** 60n + 3n]]));
  expectSame(F.conv1d(halves([[2048, 1, 1]]), halves([[[1, 1, 1]]])), halves([[2050]]));
});

test("an empty batch has an empty result, and gradients of zero", () => {
  const weight = torch.ones(2, 3, 2).requiresGrad_();
  const result = F.conv1d(torch.ones(0, 3, 4), weight);
  result.sum().backward();
  expect(result.shape).toEqual([0, 2, 3]);
  expectSame(weight.grad, torch.zeros(2, 3, 2));
});

const threads = torch.getNumThreads();
afterEach(() => torch.setNumThreads(threads));

test.each([1, 40])("no bit depends on the number of threads, in a batch of %i", (batch) => {
  const operands = [torch.randn(batch, 8, 20, 20), torch.randn(40, 8, 3, 3)].map((each) =>
    each.float().requiresGrad_(),
  );
  const [one, three] = [1, 3].map((count) => {
    torch.setNumThreads(count);
    const result = F.conv2d(...operands);
    return [result, ...torch.autograd.grad(result.sin().sum(), operands)];
  });
  expect(one.map((tensor, place) => tensor.equal(three[place]))).toEqual([true, true, true]);
});

test.each([
  ["conv2d", [4, 4], [1, 1, 2, 2], {}, "conv2d: expected input to be [batch, channels, height, width]"],
  ["conv2d", [1, 4, 4], [1, 2, 2], {}, "expected a 4-d weight"],
  ["conv2d", [3, 4, 4], [1, 2, 2, 2], {}, "expected input to have 2 channels"],
  ["conv2d", [1, 4, 0], [1, 1, 2, 2], { padding: 1 }, "to be above 0"],
  ["conv2d", [1, 4, 4], [1, 1, 3, 3], { dilation: 2 }, "the kernel spans [5, 5]"],
  ["conv2d", [1, 4, 4], [1, 1, 2, 2], { stride: [1, 1, 1] }, "expected stride to be one number or 2"],
  ["conv1d", [1, 4], [1, 1, 2], { stride: 0 }, "expected stride to be from 1"],
  ["conv1d", [1, 4], [1, 1, 2], { padding: -1 }, "expected padding to be from 0"],
  ["conv1d", [1, 4], [1, 1, 2], { padding: "same", stride: 2 }, "needs a stride of 1"],
  ["conv1d", [2, 4], [3, 1, 2], { groups: 2 }, "divide into 2 groups"],
  ["conv1d", [1, 4], [1, 1, 2], { bias: torch.ones(2) }, "expected a bias of shape [1]"],
  ["convTranspose1d", [1, 4], [1, 1, 2], { outputPadding: 1 }, "expected outputPadding to be below"],
  ["convTranspose1d", [1, 2], [1, 1, 2], { padding: 2 }, "leaves no output"],
])("%s refuses %j with %j and %j", (name, input, weight, settings, message) => {
  expect(() => F[name](torch.ones(input), torch.ones(weight), settings)).toThrow(message);
});

test.each(["convolve", "convolveTransposed"])("the addon's %s checks its arguments itself", (name) => {
  const ones = (channels = 1) => torch.ones(1, channels, 1, 1, 2);
  const run = (input, bias, stride) => () =>
    anyEntry(name)(ones(), input, ones(), bias, stride, [0, 0, 0], [1, 1, 1], 1);
  expect(run(ones(2), null, [1, 1, 1])).toThrow("do not match");
  expect(run(ones(), torch.ones(0), [1, 1, 1])).toThrow("a bias for each channel");
  expect(run(ones(), torch.ones(1).float(), [1, 1, 1])).toThrow("expected bias to be a torch.DoubleTensor");
  expect(run(ones(), null, [1, 1, 0])).toThrow("out of range");
  expect(run(ones(), null, [1, 1])).toThrow("three dimensions");
});
