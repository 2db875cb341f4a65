// The derivatives of reading and of writing part of a tensor. The gradient of a part is a `Patch`, which is added in
// place, so a loop over a tensor's rows takes linear time.
import { asContiguous, copyOf } from "../elements/copy.ts";
import { allocate, deviceOf, type Tensor } from "../tensor.ts";
import { Patch, type Backward, type Region } from "./graph.ts";
import { recording } from "./mode.ts";
import { differentiable } from "./recording.ts";
import { viewSelection, type Selection } from "./selection.ts";

/** A copy of some elements. */
export function selected(whole: Tensor, selection: Selection): Tensor {
  return differentiable(
    "index",
    [whole],
    () => selection.read(asContiguous(whole)),
    () => (gradient) => [spread(gradient as Tensor, selection)],
  );
}

/** The gradient of a whole tensor, from that of some of its elements. */
export function spread(values: Tensor, selection: Selection): Tensor | Patch {
  if (!recording) return selection.invert?.(values) ?? new Patch((whole) => selection.add(whole, values));
  const compute = (): Tensor => {
    const whole = allocate(selection.sizes, values.dtype, deviceOf(values), true);
    selection.add(whole, values);
    return whole;
  };
  return differentiable("index", [values], compute, () => (gradient) => [
    selected(gradient as Tensor, selection),
  ]);
}

/** A copy with zeros in some elements. */
function cleared(whole: Tensor, selection: Selection): Tensor {
  return differentiable(
    "copy_",
    [whole],
    () => selection.clear(copyOf(whole)),
    () => (gradient) => [cleared(gradient as Tensor, selection)],
  );
}

/** A write's derivative changes the incoming gradient in place, so that a loop which writes each row takes linear time. */
export function regionBackward({ access, part, whole }: Region): Backward {
  return (given) => {
    const gradient = given as Tensor;
    const selection = viewSelection(part, whole, deviceOf(gradient));
    if (access === "read") return [spread(gradient, selection)];
    const written = selected(gradient, selection);
    return [recording ? cleared(gradient, selection) : selection.clear(gradient), written];
  };
}
