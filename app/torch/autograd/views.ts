// The derivative of any view follows from where its elements lie.
import { contiguousStrides } from "../layout/shape.ts";
import { autogradMetaOf, setAutogradMeta, viewOf, type Tensor } from "../tensor.ts";
import { AutogradMeta, Region, Node } from "./graph.ts";
import { withRecording } from "./mode.ts";
import { edgeFrom, edgeOf, isTracked, setEdge } from "./recording.ts";

/** A tensor of the same shape with contiguous strides, only for working out where things would lie in one. */
export function asIfContiguous(tensor: Tensor): Tensor {
  return tensor.isContiguous() ? tensor : viewOf(tensor, tensor.sizes, contiguousStrides(tensor.sizes), 0);
}

/** Records that `view` shows the elements that `pattern` shows of `model`, which has the shape of `input`. */
export function recordView(name: string, input: Tensor, view: Tensor, pattern = view, model = input): Tensor {
  if (!isTracked(input)) return view;
  // A reshape may have had to copy.
  if (autogradMetaOf(view)?.base !== (autogradMetaOf(input)?.base ?? input))
    setAutogradMeta(view, new AutogradMeta());
  const backward = new Region("read", pattern, model);
  setEdge(view, edgeFrom(new Node(name, [edgeOf(input)]), view, backward));
  return view;
}

/** `show` makes a view. It is called again on a contiguous model, since an input may repeat elements. */
export function viewed(name: string, input: Tensor, show: (tensor: Tensor) => Tensor): Tensor {
  if (!isTracked(input)) return show(input);
  const model = asIfContiguous(input);
  const view = withRecording(false, () => show(input));
  return recordView(
    name,
    input,
    view,
    model === input ? view : withRecording(false, () => show(model)),
    model,
  );
}
