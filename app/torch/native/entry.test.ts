import { expect, onTestFinished, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { anyEntry } from "../testing/entries.ts";
import { entry } from "./entry.ts";
import { kernel, constant } from "./addon.ts";

const matmul = anyEntry("matmul");
const ones = (dtype) => torch.ones(1, 1, { dtype });

test.each(["float32", "float64", "int64"])("the overload for %s is found from the arguments", (dtype) => {
  const output = ones(dtype);
  matmul(output, ones(dtype).mul(2), ones(dtype).mul(3));
  expect(output.item()).toBe(6);
});

test("a tracked tensor has the same type as a plain one", () => {
  const output = ones("float64");
  matmul(output, ones("float64").mul(2).requiresGrad_(), ones("float64"));
  expect(output.item()).toBe(2);
});

test("a mismatch names the argument, and gives the nearest signature beside the one received", () => {
  const output = ones("float64");
  const refused = () => anyEntry("softmaxBackward")(output, ones("int32"), ones("float64").mul(2), false);
  expect(refused).toThrow(TypeError);
  expect(refused).toThrow(
    "expected gradient to be a torch.DoubleTensor, but got a torch.IntTensor\n" +
      "  expected softmaxBackward(output: torch.DoubleTensor, gradient: torch.DoubleTensor, result: torch.DoubleTensor)\n" +
      "  received softmaxBackward(output: torch.DoubleTensor, gradient: torch.IntTensor, result: torch.DoubleTensor)",
  );
  expect(() => matmul(output, ones("float16"), ones("float64"))).toThrow("expected float64 elements");
  expect(output.item()).toBe(1);
});

test("a required tensor cannot be left out", () => {
  expect(() => matmul(ones("float64"), null, ones("float64"))).toThrow("no such storage");
});

test("integers that LAPACK reads back may lie in the matrix that it is writing", () => {
  torch.manualSeed(1);
  const columnMajor = () => torch.randn(40, 40).t();
  const integersIn = (matrix, count) => matrix.t().view("int32").view(-1).narrow(0, 0, count);
  const [factors, sides] = [columnMajor(), columnMajor()];
  anyEntry("luFactor")(factors, integersIn(factors, 40));
  expect(integersIn(factors, 40).ge(1).logicalAnd(integersIn(factors, 40).le(40)).all()).toBe(true);
  const rank = integersIn(sides, 1).select(0, 0);
  anyEntry("leastSquares")(columnMajor(), sides, rank, torch.zeros(40), 1, 1e-12);
  expect(rank.item()).toBe(40);
});

test.each([
  ["a missing parameter", "Tensor! output, Tensor left"],
  ["swapped parameters", "Tensor! output, Tensor right, Tensor left"],
  ["another type", "Tensor! output, Tensor left, float right"],
  ["an output that is taken for an input", "Tensor output, Tensor left, Tensor right"],
  ["a tensor that is taken for optional", "Tensor! output, Tensor left, Tensor? right"],
])("a binding with %s is refused when it is made, with both signatures", (_, signature) => {
  expect(() => entry("matmul", signature)).toThrow(
    `it has matmul(Tensor! output, Tensor left, Tensor right), where the code expects matmul(${signature})`,
  );
});

test("so is an entry, a kernel or a constant that the addon lacks", () => {
  for (const ask of [
    () => entry("absent", "int count"),
    () => kernel("reduction", "absent"),
    () => constant("absent"),
  ])
    expect(ask).toThrow(/it has no absent.*npm run build/);
});

test("a copy of a constant that differs from the addon's stops the load", async () => {
  vi.resetModules();
  vi.doMock("../../protocol/view.ts", () => ({ MAX_RANK: 64 }));
  onTestFinished(() => vi.doUnmock("../../protocol/view.ts"));
  await expect(import("./addon.ts")).rejects.toThrow("it has mostDimensions = 32, where the code expects 64");
});
