import { describe, expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { anyEntry } from "../../testing/entries.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { describeOnEachInstructionSet } from "../../testing/instruction-sets.ts";
import { bytes, doubles, expectSame, halves, longs, valuesOf } from "../../testing/tensors.ts";

const F = torch.nn.functional;
const range = (count) => Array.from({ length: count }, (_, index) => index);

/** For each output of a plane, the positions in the plane of its window's elements. */
function windowsOf(space, outputs, { kernelSize, stride = kernelSize, padding = 0, dilation = 1 }) {
  const along = (size, count) =>
    range(count).map((output) =>
      kernelSize
        ? range(kernelSize)
            .map((tap) => output * stride - padding + tap * dilation)
            .filter((at) => at >= 0 && at < size)
        : range(size).filter((at) => (at + 1) * count > output * size && at * count < (output + 1) * size),
    );
  return space.reduce(
    (windows, size, dim) =>
      windows.flatMap((outer) =>
        along(size, outputs[dim]).map((inner) => outer.flatMap((row) => inner.map((at) => row * size + at))),
      ),
    [[0]],
  );
}

describe.each([
  [[6, 37], [3, 18], { kernelSize: 2 }],
  [[5, 21], [5, 21], { kernelSize: 3, stride: 1, padding: 1 }],
  [[6, 40], [4, 21], { kernelSize: 3, stride: 2, padding: 1, ceilMode: true }],
  [[5, 5], [3, 3], { kernelSize: 2, padding: 1, ceilMode: true }],
  [[7, 30], [3, 26], { kernelSize: 3, stride: 1, dilation: 2 }],
  [[1500], [300], { kernelSize: 4, stride: 5 }],
  [[4, 5, 6], [2, 3, 4], { kernelSize: 3, stride: 1 }],
  [[5, 3], [3, 7], { outputSize: [3, 7] }],
  [[7, 7], [1, 1], { outputSize: 1 }],
  [[2500], [2], { outputSize: 2 }],
])("%j pooled to %j by %j", (space, outputs, settings) => {
  // Few values, so that many windows have ties.
  const input = torch.randint(-4, 0, [3, ...space]).double();
  const planes = input.flatten(1).tolist();
  const windows = windowsOf(space, outputs, settings);
  const shaped = (each) =>
    torch.tensor(planes.map((plane) => windows.map((window) => each(plane, window)))).reshape(3, ...outputs);
  const winner = (plane, window) => window.reduce((best, at) => (plane[at] > plane[best] ? at : best));
  const [indices, maxima] = [shaped(winner), shaped((plane, window) => plane[winner(plane, window)])];
  const means = shaped((plane, window) => window.reduce((sum, at) => sum + plane[at], 0) / window.length);
  const shares = planes[0].map(() => 0);
  windows.forEach((window) => window.forEach((at) => (shares[at] += 1 / window.length)));
  const [largest, average] = (settings.kernelSize ? ["max", "avg"] : ["adaptiveMax", "adaptiveAvg"]).map(
    (kind) => F[`${kind}Pool${space.length}d`],
  );

  describeOnEachInstructionSet(() => {
    test.each(["float32", "float64"])("matches the definition in %s", (dtype) => {
      const tracked = input.to(dtype).clone().requiresGrad_();
      expectSame(largest(input.to(dtype), settings), maxima.to(dtype));
      expectSame(largest(tracked, { ...settings, returnIndices: true }), [maxima.to(dtype), indices.long()]);
      if (settings.dilation) return;
      const result = average(
        tracked,
        settings.kernelSize ? { ...settings, countIncludePad: false } : settings,
      );
      result.sum().backward();
      expectSame(result, means.to(dtype));
      expectSame(tracked.grad.select(0, 2).flatten(), doubles(shares).to(dtype));
    });
  });
});

describeOnEachInstructionSet(() => {
  test("the last NaN wins, and the first -Infinity that is not padding", () => {
    const rows = doubles([-Infinity, -Infinity, NaN, 1, NaN, 2, 3]).repeat(12, 1);
    const { values, indices } = F.maxPool1d(rows, 3, 1, 1, { returnIndices: true });
    expectSame(values, doubles([-Infinity, NaN, NaN, NaN, NaN, NaN, 3]).repeat(12, 1));
    expectSame(indices, longs([0, 2, 2, 4, 4, 4, 6]).repeat(12, 1));
  });
});

test("a window of nothing but padding has no index and no gradient", () => {
  const input = torch.ones(1, 1).requiresGrad_();
  const { values, indices } = F.maxPool1d(input, 2, 1, 1, 2, false, true);
  values.sum().backward();
  expect([values, indices, input.grad].flatMap(valuesOf)).toEqual([-Infinity, -1, 0]);
});

test("padding counts towards an average, but what hangs beyond it does not", () => {
  expectSame(F.avgPool1d(doubles([[3, 3, 3, 3]]), 3, 2, 1, true), doubles([[2, 3, 1.5]]));
  expectSame(F.avgPool2d(torch.ones(1, 2, 2), 2, { divisorOverride: -2 }), doubles([[[-2]]]));
});

test("integers stay exact, and their average is cut toward zero unless it is adaptive", () => {
  expectSame(F.maxPool1d(bytes([[1, 200]]), 2), bytes([[200]]));
  expectSame(F.maxPool1d(halves([[1, 2]]), 2), halves([[2]]));
  expectSame(F.maxPool1d(longs([[2n ** 60n, 2n ** 60n + 1n]]), 2), longs([[2n ** 60n + 1n]]));
  expectSame(F.avgPool1d(longs([[1, 2, -1, -2]]), 2), longs([[1, -1]]));
  expectSame(F.adaptiveAvgPool1d(longs([[1, 2, 3]]), 2), doubles([[1.5, 2.5]]));
  const least = longs([[[-(2n ** 63n)]]]);
  expectSame(F.avgPool2d(least, 1, { divisorOverride: -1 }), least);
});

test("a batch or an output may be empty", () => {
  expect(F.maxPool2d(torch.ones(0, 3, 4, 4), 2).shape).toEqual([0, 3, 2, 2]);
  const input = torch.ones(1, 2, 2).requiresGrad_();
  F.adaptiveAvgPool2d(input, [0, null]).sum().backward();
  expectSame(input.grad, torch.zeros(1, 2, 2));
});

test.each([
  ["maxPool2d", [3, 2, 1]],
  ["maxPool3d", [2, 1]],
  ["adaptiveMaxPool2d", [[2, 3]]],
  ["avgPool2d", [3, 2, 1, true]],
  ["avgPool3d", [2, 1]],
  ["adaptiveAvgPool2d", [[2, 3]]],
])("%s has two derivatives", (name, settings) => {
  expectDerivatives((input) => F[name](input, ...settings), [torch.randperm(24).div(24).reshape(1, 2, 3, 4)]);
});

test.each([
  ["maxPool2d", [4, 4], [2], "maxPool2d: expected input to be [batch, channels, height, width]"],
  ["maxPool2d", [1, 4, 4], [5], "the kernel spans [5, 5]"],
  ["maxPool2d", [1, 4, 4], [0], "expected kernelSize to be from 1"],
  ["maxPool2d", [1, 4, 4], [2, { returnIndices: 1 }], "expected returnIndices to be true or false"],
  ["avgPool2d", [1, 4, 4], [3, 1, 2], "at most half of kernelSize"],
  ["avgPool2d", [1, 4, 4], [2, { divisorOverride: 0 }], "cannot be 0"],
  ["adaptiveAvgPool2d", [1, 4, 4], [[1, 2, 3]], "expected outputSize to be one number or 2"],
  ["adaptiveAvgPool2d", [1, 4, 4], [], "but it is missing"],
])("%s refuses %j with %j", (name, shape, settings, message) => {
  expect(() => F[name](torch.ones(shape), ...settings)).toThrow(message);
});

test("the addon checks each index itself", () => {
  expect(() =>
    anyEntry("maxPoolBackward")(
      torch.ones(1, 1, 1, 2),
      torch.ones(1, 1, 1, 1),
      longs([[[[2]]]]),
      [1, 1, 2],
      [1, 1, 1],
      [0, 0, 0],
      [1, 1, 1],
    ),
  ).toThrow("out of range");
});

test("the addon reads and writes nothing for windows that lie far outside the input", () => {
  const [output, input] = [torch.ones(1, 1, 1, 3), doubles([[[[7]]]])];
  const far = 2 ** 40;
  const settings = [[1, 1, 1], [1, 1, far], [0, 0, far], false, 1];
  anyEntry("averagePool")(output, input, ...settings);
  expect(valuesOf(output)).toEqual([0, 7, 0]);
  anyEntry("averagePoolBackward")(input, doubles([[[[1, 2, 3]]]]), ...settings);
  expect(input.item()).toBe(2);
});
