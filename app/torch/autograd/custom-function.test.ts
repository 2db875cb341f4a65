import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { expectDerivatives } from "../testing/gradients.ts";
import { doubles } from "../testing/tensors.ts";

const leaf = (values) => doubles(values).requiresGrad_();

function define(forward, backward) {
  return class Mine extends torch.autograd.Function {
    static forward = forward;
    static backward = backward;
  };
}

test("a function may have several arguments and results, and saves either", () => {
  const ScaledExp = define(
    (context, x, scale, y) => {
      const [power, flags] = [x.mul(scale).exp(), x.gt(0).typeAs(x)];
      context.saveForBackward(power, y);
      context.markNonDifferentiable(flags);
      context.scale = scale;
      return [power, y.square(), flags];
    },
    ({ savedTensors: [power, y], scale }, first, second) => [
      first.mul(power).mul(scale),
      null,
      second.mul(y).mul(2),
    ],
  );
  expectDerivatives((x, y) => ScaledExp.apply(x, 2, y), [doubles([0.1, -0.5]), doubles([3])]);
  const [power, , flags] = ScaledExp.apply(leaf([0]), 2, leaf([1]));
  expect([power.gradFn, flags.requiresGrad]).toEqual(["Mine", false]);
});

test("a result that is an argument leaves that argument as it was", () => {
  const Reverse = define(
    (_, x) => x,
    (_, gradient) => gradient.neg(),
  );
  const x = leaf([1]);
  Reverse.apply(x).mul_(2).backward();
  expect([x.isLeaf, x.item(), x.grad.item()]).toEqual([true, 1, -2]);
});

test("a gradient that backward keeps is not written to", () => {
  const kept = doubles([1]);
  const Constant = define(
    (_, x) => x.clone(),
    () => kept,
  );
  const x = leaf([1]);
  x.mul(5).add(Constant.apply(x)).backward();
  expect([kept.item(), x.grad.item()]).toEqual([1, 6]);
});

test.each([
  [
    (_, gradient) => [gradient, gradient],
    /derivative of Mine: expected a gradient, or null, for each of 1 arg/,
  ],
  [() => 3, /a tensor or null, but got 3/],
  [() => torch.ones(3), /shape \[2\], but got float64 \[3\]/],
])("a wrong backward is refused: %s", (backward, message) => {
  const result = define((_, x) => x.sum(), backward).apply(leaf([1, 2]));
  expect(() => result.backward()).toThrow(message);
});

test("a change in place is refused, in forward or after it", () => {
  expect(() => define((_, x) => x.add_(1)).apply(leaf([1]).clone())).toThrow("changed a tracked argument");
  const x = leaf([1]).clone();
  const result = define((context, input) => (context.saveForBackward(input), input.square())).apply(x);
  x.zero_();
  expect(() => result.backward()).toThrow("changed in place");
});

test("gradcheck names the first wrong derivative, and leaves its inputs as they were", () => {
  const Wrong = define(
    (_, x) => x.square(),
    (_, gradient) => gradient.mul(2),
  );
  const x = leaf([1, 3]);
  const check = (options) => torch.autograd.gradcheck((input) => Wrong.apply(input), x, options);
  expect(() => check({})).toThrow(
    /output 0 at \[1\] for input 0 at \[1\] is 2, but finite differences give (6|5\.9999)/,
  );
  expect([check({ raiseException: false }), x.tolist(), x.grad]).toEqual([false, [1, 3], null]);
  expect(() => torch.autograd.gradcheck(torch.exp, torch.FloatTensor(1).requiresGrad_())).toThrow(
    "need float64",
  );
});

test("a number that forward gives is tracked, and a result with no tensor is refused", () => {
  const Product = define(
    (context, x) => (context.saveForBackward(x), x.get(0) * x.get(1)),
    ({ savedTensors: [x] }, gradient) => x.flip(0).mul(gradient),
  );
  expectDerivatives((x) => Product.apply(x), [doubles([2, 3])]);
  expect(() => define((_, x) => ({ y: x })).apply(leaf([1]))).toThrow("expected forward to give a tensor");
});
