// Checks a function's derivatives against finite differences.
import { expect } from "vitest";
import { torch } from "../../library/torch.ts";
import { LAYOUTS, expectSame } from "./tensors.ts";

const tracked = (values) => [values].flat().filter((value) => torch.isTensor(value) && value.requiresGrad);
const weightsFor = (output) => torch.arange(output.numel()).add(1).cos().reshape(output.shape);

function gradientsOf(compute, inputs, options) {
  const outputs = tracked(compute(...inputs));
  expect(outputs.length).toBeGreaterThan(0);
  return torch.autograd.grad(outputs, inputs, outputs.map(weightsFor), options);
}

/**
 * `inputs` are float64, and away from any kink. It also checks the second derivative, and that layouts and float32 give the same gradients.
 */
export function expectDerivatives(compute, inputs) {
  const leaves = (change = LAYOUTS.contiguous) => inputs.map((input) => change(input).requiresGrad_());
  expect(torch.autograd.gradcheck(compute, leaves(), { atol: 1e-6, rtol: 1e-5 })).toBe(true);

  const expected = gradientsOf(compute, leaves());
  for (const layout of Object.values(LAYOUTS)) {
    // Tracked views, so that a step which went round one to its base would show.
    const views = leaves(layout).map((leaf) => leaf.unsqueeze(0).select(0, 0));
    gradientsOf(compute, views).forEach((found, place) =>
      expect(found.allclose(expected[place], 1e-8, 1e-10)).toBe(true),
    );
  }
  gradientsOf(
    compute,
    leaves((input) => input.float()),
  ).forEach((found, place) => {
    expect(found.dtype).toBe("float32");
    expect(found.allclose(expected[place], 1e-2, 1e-3)).toBe(true);
  });

  // Squared, so that the gradient which arrives is tracked too.
  const squared = (...values) => tracked(compute(...values)).map((output) => output.square());
  const slopes = (...values) => gradientsOf(squared, values, { createGraph: true });
  expect(torch.autograd.gradcheck(slopes, leaves(), { atol: 1e-5, rtol: 1e-4 })).toBe(true);
  expectSame(gradientsOf(compute, leaves()), expected);
}
