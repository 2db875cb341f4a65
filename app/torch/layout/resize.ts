import { elementCount } from "../../protocol/view-geometry.ts";
import { checkRepointable, repoint } from "../autograd/relayout.ts";
import { viewOf, type Tensor } from "../tensor.ts";
import { areEqual, checkSizes, contiguousStrides, type Sizes } from "./shape.ts";

/** Makes the tensor a contiguous one of that shape, from the same offset, growing its storage if need be. */
export function resizeTo(tensor: Tensor, sizes: Sizes): Tensor {
  if (areEqual(tensor.sizes, sizes)) return tensor;
  checkSizes(sizes);
  const bytes = (tensor.offset + elementCount(sizes)) * tensor.elementSize();
  checkRepointable(tensor);
  if (elementCount(sizes) > 0 && bytes > tensor.memory.bytes) tensor.memory.resize(bytes);
  return repoint(tensor, viewOf(tensor, sizes, contiguousStrides(sizes)));
}
