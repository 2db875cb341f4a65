// What every kernel with a derivative must hold to, whatever it computes.
import { expect } from "vitest";
import { torch } from "../../library/torch.ts";
import { expectSame } from "./tensors.ts";

/** The result, and then each input's gradient. */
function withGradients(compute, inputs) {
  const leaves = inputs.map((input) => input.detach().requiresGrad_());
  const result = compute(...leaves);
  const weights = torch.arange(result.numel()).cos().reshape(result.shape);
  return [result.detach(), ...torch.autograd.grad([result], leaves, [weights.to(result.dtype)])];
}

/** Values and gradients agree with those of a formula in float64, for float64 and float32 inputs. */
export function expectFormula(compute, formula, inputs) {
  const expected = withGradients(formula, inputs);
  for (const [dtype, tolerance] of [
    ["float64", 1e-12],
    ["float32", 2e-5],
  ]) {
    withGradients(
      compute,
      inputs.map((input) => input.to(dtype)),
    ).forEach((found, place) => {
      const wanted = expected[place];
      expectSame([found.dtype, found.shape], [dtype, wanted.shape]);
      const scale = 1 + wanted.abs().max().item();
      expect(found.double().sub(wanted).abs().max().item() / scale).toBeLessThan(tolerance);
    });
  }
}

/** Values and gradients have the same bits on one thread and on three. */
export function expectSameOnAnyThreads(compute, inputs) {
  const before = torch.getNumThreads();
  try {
    const [alone, shared] = [1, 3].map((threads) => {
      torch.setNumThreads(threads);
      return withGradients(
        compute,
        inputs.map((input) => input.float()),
      );
    });
    expect(alone.map((each, place) => each.equal(shared[place]))).not.toContain(false);
  } finally {
    torch.setNumThreads(before);
  }
}
