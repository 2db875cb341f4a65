import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { doubles, expectSame, floats, halves } from "../testing/tensors.ts";

torch.manualSeed(1);

const { clipGradNorm_, clipGradValue_ } = torch.nn.utils;
const withGrad = (grad) => Object.assign(torch.zerosLike(grad).requiresGrad_(), { grad });

test("the norm is that of all the gradients together, from any iterable", () => {
  const parameters = [withGrad(floats([3e3])), torch.ones(1), withGrad(doubles([0, -4e3]))];
  expectSame(clipGradNorm_(parameters.values(), 10), doubles(5e3));
  expectSame([parameters[0].grad, parameters[2].grad.float()], [floats([6]), floats([0, -8])]);
  expect(clipGradNorm_(parameters, 100, Infinity).item()).toBeCloseTo(8, 6);
  expectSame(parameters[0].grad, floats([6]));
  expectSame(clipGradNorm_([], 1), doubles(0));
});

test("half gradients are clipped though their norm is beyond the type", () => {
  const parameter = withGrad(halves([45000, 60000]));
  clipGradNorm_(parameter, 5);
  expectSame(parameter.grad, halves([3, 4]));
});

test("a norm that is not finite can be an error, which changes nothing", () => {
  const parameter = withGrad(doubles([Infinity, 1]));
  expect(() => clipGradNorm_(parameter, 1, { errorIfNonfinite: true })).toThrow(
    "the norm of the gradients is Infinity",
  );
  expectSame(parameter.grad, doubles([Infinity, 1]));
});

test("values are clipped one by one", () => {
  const parameter = withGrad(floats([-5, 0.25, 5, NaN]));
  clipGradValue_(new Set([parameter]), 0.5);
  expectSame(parameter.grad, floats([-0.5, 0.25, 0.5, NaN]));
});
