import { beforeEach, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";

const { nn } = torch;
const { init } = nn;
const kernel = () => nn.Parameter(torch.zeros(100, 50, 2, 2));
const EVEN = Math.sqrt(3);

beforeEach(() => void torch.manualSeed(1));

test.each([
  ["xavierUniform_", () => init.xavierUniform_(kernel(), 2), 2 * Math.sqrt(2 / 600), EVEN],
  ["xavierNormal_", () => init.xavierNormal_(kernel()), Math.sqrt(2 / 600)],
  ["kaimingUniform_", () => init.kaimingUniform_(kernel(), 1), Math.sqrt(1 / 200), EVEN],
  [
    "kaimingNormal_",
    () => init.kaimingNormal_(kernel(), { mode: "fan_out", nonlinearity: "relu" }),
    Math.sqrt(2 / 400),
  ],
  ["uniform_", () => init.uniform_(kernel(), -3, 3), EVEN, EVEN],
  ["normal_", () => init.normal_(kernel(), { std: 0.02 }), 0.02],
  ["truncNormal_", () => init.truncNormal_(kernel()), 0.8796, 2 / 0.8796],
  ["orthogonal_", () => init.orthogonal_(kernel(), 3), 3 / Math.sqrt(200)],
  ["Linear", () => nn.Linear(100, 200).weight, 0.1 / EVEN, EVEN],
  ["a bias", () => nn.Linear(4, 20000).bias, 0.5 / EVEN, EVEN],
  ["Conv2d", () => nn.Conv2d(50, 200, 2, { groups: 2 }).weight, 0.1 / EVEN, EVEN],
  ["ConvTranspose2d", () => nn.ConvTranspose2d(200, 25, 2).weight, 0.1 / EVEN, EVEN],
  ["Embedding", () => nn.Embedding(100, 200).weight, 1],
  ["MultiheadAttention", () => nn.MultiheadAttention(100, 2).inProjWeight, Math.sqrt(2 / 400), EVEN],
])("%s has PyTorch's spread", (_, make, std, reach) => {
  const drawn = make();
  expect([drawn.isLeaf, drawn.requiresGrad]).toEqual([true, true]);
  expect(Math.abs(drawn.square().mean().sqrt().item() / std - 1)).toBeLessThan(0.02);
  const most = drawn.abs().max().item() / std;
  if (reach) expect(most).toBeCloseTo(reach, 2);
  else expect(most).toBeGreaterThan(3);
});

test("truncNormal_ draws from a far tail", () => {
  const drawn = init.truncNormal_(torch.zeros(20000), 0, 1, 6, Infinity);
  expect(drawn.min().item()).toBeGreaterThanOrEqual(6);
  expect(drawn.mean().item()).toBeCloseTo(6.158, 2);
});

test("truncNormal_ keeps its digits in a tail of any distance", () => {
  const draw = (...settings) => init.truncNormal_(torch.zeros(20000), ...settings);
  // That far out the tail is exponential, with a mean of the variance over the distance.
  expect(draw(-1e12, 1, 0, 1).mean().item() * 1e12).toBeCloseTo(1, 1);
  expect(draw(1e300, 1, -2, 2).unique().tolist()).toEqual([2]);
  expect(draw(-1e308, 1e-300, 1e308, Infinity).unique().tolist()).toEqual([1e308]);
});

test("a draw needs a floating tensor, and a spread a gain of at least 0", () => {
  for (const name of ["orthogonal_", "truncNormal_", "normal_", "kaimingUniform_"])
    expect(() => init[name](torch.zeros(3, 3, "int64"))).toThrow(/expected.* float.*but got int64/);
  expect(() => init.xavierUniform_(torch.zeros(3, 3), -1)).toThrow("expected gain to be at least 0");
});

test("a fan needs two dimensions", () => {
  expect(() => init.xavierUniform_(torch.zeros(3))).toThrow("xavierUniform_: expected at least 2 dimensions");
});
