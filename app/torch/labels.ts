// Where a tensor keeps its labels, and what becomes of them when its shape changes in place.
import { areEqual, isContiguous } from "./layout/shape.ts";
import { isObject, isProxied, ownValue } from "./members.ts";
import { autogradMetaOf, hasLabels, type Tensor } from "./tensor.ts";

export const ATTRIBUTES = "__attributes__";
/** Among a tensor's attributes: the names of its dimensions, with null for one that has none. */
export const DIMENSIONS = "__dimensions__";
/** Among them too: a vector of positions for some of those names. The file holds these elsewhere, so they are not enumerable. */
export const COORDINATES = "__coordinates__";

/** An own property that is an object. This runs none of the user's code, and nor does a look at what it gives. */
export function objectAt(owner: object | undefined, name: string): object | undefined {
  const value = owner && ownValue(owner, name);
  return isObject(value) && !isProxied(value) ? value : undefined;
}

/** The tensor whose labels this one shows: itself, or the one that it is still a view of. */
export function labelOwnerOf(tensor: Tensor): Tensor {
  const owner = hasLabels(tensor) ? undefined : autogradMetaOf(tensor)?.labelled;
  return owner?.dtype === tensor.dtype && owner.memory.isSameAs(tensor.memory) ? owner : tensor;
}

/** Copies of a tensor may share its attributes, so they are replaced and never changed. */
export function renewAttributes(tensor: Tensor, without: readonly string[]): object {
  const descriptors = Object.getOwnPropertyDescriptors(objectAt(tensor, ATTRIBUTES) ?? {});
  for (const name of without) Reflect.deleteProperty(descriptors, name);
  const value = Object.defineProperties({}, descriptors);
  Object.defineProperty(tensor, ATTRIBUTES, { value, writable: true, configurable: true });
  return value;
}

/** For each dimension of `next`, the one that it was, or -1. Undefined unless the dimensions have only changed places. */
function originsOf(tensor: Tensor, next: Tensor): number[] | undefined {
  const isSameShape = areEqual(tensor.sizes, next.sizes);
  if (!tensor.memory.isSameAs(next.memory)) return isSameShape ? [...next.sizes.keys()] : undefined;
  if (tensor.offset !== next.offset) return undefined;
  const [before, after] = [tensor, next].map(({ sizes, strides }) =>
    sizes.map((size, dim) => (size === 1 ? "" : `${size} ${strides[dim]}`)),
  );
  const [longBefore, longAfter] = [before, after].map((dims) => dims.filter(Boolean).sort());
  // Two expanded dimensions of one size cannot be told apart.
  if (longBefore.join() !== longAfter.join() || new Set(longAfter).size < longAfter.length) return undefined;
  return after.map((dim) => (dim ? before.indexOf(dim) : -1));
}

/** Before `tensor` takes the layout of `next`. Labels go with their dimensions, and are dropped if those are gone. */
export function moveLabels(tensor: Tensor, next: Tensor): void {
  const names = objectAt(objectAt(tensor, ATTRIBUTES), DIMENSIONS);
  const hasColumns = Object.hasOwn(tensor, "columns");
  if (!names && !hasColumns) return;
  const origins = originsOf(tensor, next);
  const hasSameRows =
    [tensor, next].every(({ sizes, strides }) => isContiguous(sizes, strides)) &&
    tensor.offset === next.offset &&
    tensor.sizes.at(-1) === next.sizes.at(-1);
  if (!hasSameRows && origins?.at(-1) !== tensor.ndim - 1) Reflect.deleteProperty(tensor, "columns");
  if (!Array.isArray(names)) return;
  if (!origins) renewAttributes(tensor, [DIMENSIONS, COORDINATES]);
  else
    Object.assign(renewAttributes(tensor, [DIMENSIONS]), {
      [DIMENSIONS]: origins.map((dim): unknown => names[dim] ?? null),
    });
}
