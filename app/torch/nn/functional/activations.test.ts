import { expect, test } from "vitest";
import { torch } from "../../../library/torch.ts";
import { expectDerivatives } from "../../testing/gradients.ts";
import { describeOnEachInstructionSet } from "../../testing/instruction-sets.ts";
import { expectFormula } from "../../testing/kernels.ts";
import { doubles, expectSame, floats, halves, ints, longs } from "../../testing/tensors.ts";

const F = torch.nn.functional;
torch.manualSeed(1);

const softplus = (x) => x.exp().log1p();
const cubic = (x) => x.add(x.pow(3).mul(0.044715)).mul(Math.sqrt(2 / Math.PI));

/** Each activation, with its definition in other operations. */
const ACTIVATIONS = [
  ["relu", [], (x) => x.add(x.abs()).div(2)],
  ["leakyRelu", [-0.2], (x) => torch.where(x.gt(0), x, x.mul(-0.2))],
  ["elu", [1.5], (x) => torch.where(x.gt(0), x, x.expm1().mul(1.5))],
  ["softplus", [1, 50], softplus],
  ["softplus", [2, 3], (x) => torch.where(x.gt(1.5), x, softplus(x.mul(2)).div(2))],
  ["hardtanh", [-2, 0.5], (x) => x.clamp(-2, 0.5)],
  ["relu6", [], (x) => x.clamp(0, 6)],
  ["sigmoid", [], (x) => x.neg().exp().add(1).reciprocal()],
  ["tanh", [], (x) => x.sinh().div(x.cosh())],
  ["logsigmoid", [], (x) => softplus(x.neg()).neg()],
  ["gelu", [], (x) => x.mul(x.div(Math.SQRT2).erf().add(1)).div(2)],
  ["gelu", ["tanh"], (x) => x.mul(cubic(x).tanh().add(1)).div(2)],
  ["silu", [], (x) => x.div(x.neg().exp().add(1))],
  ["mish", [], (x) => x.mul(softplus(x).tanh())],
];

describeOnEachInstructionSet(() => {
  test.each(ACTIVATIONS)("%s %j follows its definition", (name, settings, formula) => {
    expectFormula((x) => F[name](x, ...settings), formula, [torch.linspace(-12.01, 12, 203)]);
  });

  test.each(ACTIVATIONS)("%s %j passes NaN on, and does not overflow", (name, settings) => {
    const result = F[name](floats([NaN, 1e30, -1e30, 100, -100]), ...settings);
    expect(result.isnan().tolist()).toEqual([true, false, false, false, false]);
    expect(result.isinf().any()).toBe(false);
  });

  test("gelu keeps its digits far into the tail", () => {
    const x = torch.linspace(-30, 0, 301);
    expect(F.gelu(x).allclose(x.mul(x.div(-Math.SQRT2).erfc()).div(2), 1e-12, 0)).toBe(true);
  });
});

test.each(ACTIVATIONS)("%s %j has two derivatives", (name, settings) => {
  expectDerivatives((x) => F[name](x, ...settings), [doubles([-2.5, -0.3], [0.4, 1.7])]);
});

test.each(["relu", "leakyRelu", "elu", "hardtanh", "relu6", "silu", "mish"])("%s works in place", (name) => {
  const x = doubles([-2, 0.5, 7]);
  const expected = F[name](x);
  expectDerivatives((values) => F[name](values.clone(), { inplace: true }), [x]);
  expect(() => F[name](x.clone().requiresGrad_(), { inplace: true })).toThrow("cannot change a leaf");
  expect(F[name](x, { inplace: true })).toBe(x);
  expectSame(x, expected);
});

test("a kink has PyTorch's slope", () => {
  const slopes = [F.relu, F.leakyRelu, (x) => F.elu(x, 3), F.relu6].map((activate) => {
    const x = doubles([0]).requiresGrad_();
    return torch.autograd.grad([activate(x).sum()], [x])[0].item();
  });
  expect(slopes).toEqual([0, 0.01, 3, 0]);
});

test("half types stay, and integers become floating where they must", () => {
  expectSame(F.silu(halves([1])), halves([0.7311]));
  expectSame(F.leakyRelu(longs([-100])), doubles([-1]));
  expectSame(F.relu6(ints([-1, 9])), ints([0, 6]));
});

test("glu gates one half by the other", () => {
  expectSame(F.glu(doubles([4, 6], [0, Math.log(2)]), 0), doubles([[2, 4]]));
  expect(() => F.glu(torch.ones(3))).toThrow("glu: expected dimension -1 to have an even size");
});
