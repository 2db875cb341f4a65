// The derivative of a view sends each element of the gradient back to the element of the input that it shows. To learn
// which that is, the same view is taken of a stand-in for the input that has contiguous strides: an offset in the
// stand-in is a row-major position in the input. So no view needs a rule of its own.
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

/** `show` makes the view. It is called again on a contiguous stand-in, since the input's strides may repeat elements. */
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
