// Checks derivatives against finite differences.
import { operation } from "../declaration/operation.ts";
import { REFUSED, flag, kind, optional, real } from "../declaration/parameters.ts";
import { fillWith } from "../elements/copy.ts";
import { elementAt, onlyElement } from "../elements/read.ts";
import { indexAt, positions, shapeText } from "../layout/shape.ts";
import { mayRepeat } from "../layout/strides.ts";
import { sub } from "../operations/arithmetic.ts";
import { double } from "../operations/conversion.ts";
import { zerosLike } from "../operations/creation.ts";
import { div } from "../operations/division.ts";
import { argmin } from "../operations/extremes.ts";
import { cat, stack } from "../operations/joining.ts";
import { all, isclose } from "../operations/logic.ts";
import { flatten } from "../operations/reshaping.ts";
import { Tensor, describe, detached, viewOf } from "../tensor.ts";
import { withRecording } from "./mode.ts";
import { grad } from "./passes.ts";
import { canTrack, edgeOf } from "./recording.ts";

/** The Jacobian is held whole, and each of its rows and columns costs a pass. */
const LARGEST_JACOBIAN = 2 ** 26;

type Checked = (...inputs: unknown[]) => unknown;

function elementOf(tensor: Tensor, position: number): Tensor {
  const steps = indexAt(position, tensor.sizes).map((index, dim) => index * tensor.strides[dim]);
  return viewOf(
    tensor,
    [],
    [],
    steps.reduce((a, b) => a + b, tensor.offset),
  );
}

/** A row for each element of the outputs. */
function byBackward(outputs: Tensor[], inputs: Tensor[]): Tensor[] {
  const rows = outputs.flatMap((output) =>
    positions(output.numel()).map((position) => {
      if (!edgeOf(output)) return inputs.map((input) => zerosLike(input));
      const seed = zerosLike(output);
      fillWith(elementOf(seed, position), 1);
      return grad(output, inputs, seed, true, { materializeGrads: true });
    }),
  );
  return inputs.map((_, place) => stack(rows.map((row) => flatten(row[place]))));
}

/** The input is changed in place and put back, so that a function may also reach it in some other way. */
function byDifferences(evaluate: () => Tensor[], input: Tensor, step: number): Tensor {
  const columns = positions(input.numel()).map((position) => {
    const element = elementOf(input, position);
    const value = Number(onlyElement(element));
    const at = (shifted: number): Tensor => {
      fillWith(element, shifted);
      return cat(evaluate().map((output) => double(flatten(detached(output)))));
    };
    try {
      return div(sub(at(value + step), at(value - step)), 2 * step);
    } finally {
      fillWith(element, value);
    }
  });
  return stack(columns, 1);
}

function nameOfRow(outputs: Tensor[], row: number): string {
  let [place, position] = [0, row];
  while (position >= outputs[place].numel()) position -= outputs[place++].numel();
  return `output ${place} at ${shapeText(indexAt(position, outputs[place].sizes))}`;
}

function findFault(
  checked: Checked,
  args: unknown[],
  eps: number,
  atol: number,
  rtol: number,
): string | undefined {
  const inputs = args.filter(edgeOf) as Tensor[];
  if (inputs.length === 0) throw new Error("no input requires gradients; call requiresGrad_() on one");
  const unsuitable = inputs.find((input) => input.dtype !== "float64" || mayRepeat(input));
  if (unsuitable)
    throw new TypeError(
      `finite differences need float64 with no expanded dimension, but got ${describe(unsuitable)}`,
    );
  const evaluate = (): Tensor[] => [withRecording(true, () => checked(...args))].flat().filter(canTrack);
  const outputs = evaluate();
  if (outputs.length === 0) throw new TypeError("expected the function to give a floating tensor");
  const [height, width] = [outputs, inputs].map((list) =>
    list.reduce((count, item) => count + item.numel(), 0),
  );
  if (height * width > LARGEST_JACOBIAN)
    throw new RangeError(
      `a Jacobian of ${height} by ${width} is over the limit of 2^26 elements; use smaller inputs`,
    );
  if (height === 0) return undefined;

  for (const [place, analytic] of byBackward(outputs, inputs).entries()) {
    const input = inputs[place];
    if (input.numel() === 0) continue;
    const numeric = byDifferences(evaluate, input, eps);
    const agrees = isclose(analytic, numeric, rtol, atol);
    if (all(agrees)) continue;
    const position = Number(onlyElement(argmin(agrees)));
    const [row, column] = indexAt(position, agrees.sizes);
    const [found, expected] = [analytic, numeric].map((matrix) => Number(elementAt(matrix, position)));
    return (
      `the derivative of ${nameOfRow(outputs, row)} for input ${args.indexOf(input)} at ` +
      `${shapeText(indexAt(column, input.sizes))} is ${found}, but finite differences give ${expected}`
    );
  }
  return undefined;
}

/**
 * Compares a function's derivatives, for each float64 input that requires gradients, with finite differences. It gives
 * true, or throws and names the first that differs; without `raiseException` it then gives false.
 * @example torch.autograd.gradcheck((x) => x.sin() .* x, [torch.randn(3).requiresGrad_()]) // true
 */
export const gradcheck = operation("autograd.gradcheck", {
  parameters: [
    kind<(...inputs: never[]) => unknown, Checked>("a function", (argument) =>
      typeof argument === "function" ? (argument as Checked) : REFUSED,
    )("func"),
    kind<Tensor | readonly unknown[], unknown[]>("a tensor or an array of arguments", (argument) =>
      argument instanceof Tensor ? [argument] : Array.isArray(argument) ? (argument as unknown[]) : REFUSED,
    )("inputs"),
    optional(real("eps"), 1e-6),
    optional(real("atol"), 1e-5),
    optional(real("rtol"), 1e-3),
    optional(flag("raiseException"), true),
  ],
  derivative: "none",
  run(checked, inputs, eps, atol, rtol, raiseException): boolean {
    const fault = findFault(checked, inputs, eps, atol, rtol);
    if (fault !== undefined && raiseException) throw new RangeError(fault);
    return fault === undefined;
  },
});
