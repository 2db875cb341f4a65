import { afterEach, beforeEach, expect, test } from "vitest";
import { torch } from "../library/torch.ts";
import { binaryOperators } from "./operators.ts";
import { bools, counting, doubles, floats, halves } from "./testing/tensors.ts";

beforeEach(() => torch.detectNonFinite(true));
afterEach(() => torch.detectNonFinite(false));

test("the operation that the user called is named, with the element", () => {
  expect(() => counting(2, 2).t().reciprocal()).toThrow(
    "reciprocal: the inputs are finite, but element [0, 0] of the result, float64 [2, 2], is Infinity, where the input has 0",
  );
  expect(() => binaryOperators["*"](floats([[1e30]]), floats([[1e30]]))).toThrow(
    "matmul: the inputs are finite",
  );
  expect(() => doubles([1]).std()).toThrow("std: the inputs are finite, but the result is NaN");
  expect(() => floats([1e5]).half()).toThrow("half: ");
});

test("the target of a write stays as it was", () => {
  const target = halves([1, 0]);
  expect(() => target.log_()).toThrow("log_: ");
  expect(() => target.add_(floats([1e6, 0]))).toThrow("add_: ");
  expect(() => torch.div(1, target, { out: target })).toThrow("element [1]");
  expect(() => target.set([0], 1e6)).toThrow("is Infinity");
  expect(() => target.fill_(1e6)).toThrow("fill_: ");
  expect(() => target.apply_((value) => 1 / value)).toThrow("apply_: ");
  expect(target.add_(1).tolist()).toEqual([2, 1]);
});

test("what was not finite before, or only inside an operation, passes", () => {
  expect(doubles([NaN, 1]).add(1).tolist()).toEqual([NaN, 2]);
  expect(
    counting(2)
      .maskedFill(bools([1, 0]), -Infinity)
      .exp()
      .get(0),
  ).toBe(0);
  expect(doubles([0, 1]).multinomial(1).item()).toBe(1);
  expect(
    counting(1)
      .expand(2 ** 40)
      .numel(),
  ).toBe(2 ** 40);
  torch.detectNonFinite(false);
  expect(counting(1).log().item()).toBe(-Infinity);
});
