// Which indices of a tensor a view of it runs through, worked out from the offsets and strides of the two.
import type { Span } from "../../protocol/slicing.ts";
import type { Geometry } from "./strides.ts";

/** One dimension of a view, as indices along one dimension of the whole. */
export interface SpanAlong extends Span {
  readonly dim: number;
}

/** Finds the index of the element at a position in storage. Undefined if elements overlap. An expanded dimension gets 0. */
function indexFinder({
  offset,
  sizes,
  strides,
}: Geometry): ((at: number) => number[] | undefined) | undefined {
  const dims = [...sizes.keys()]
    .filter((dim) => sizes[dim] > 1 && strides[dim] !== 0)
    .sort((a, b) => Math.abs(strides[a]) - Math.abs(strides[b]));
  let [lowest, reach] = [offset, 0];
  for (const dim of dims) {
    if (Math.abs(strides[dim]) <= reach) return undefined;
    reach += (sizes[dim] - 1) * Math.abs(strides[dim]);
    lowest += (sizes[dim] - 1) * Math.min(strides[dim], 0);
  }
  return (at) => {
    const index = sizes.map(() => 0);
    let rest = at - lowest;
    for (const dim of dims.toReversed()) {
      const steps = Math.floor(rest / Math.abs(strides[dim]));
      if (steps < 0 || steps >= sizes[dim]) return undefined;
      rest -= steps * Math.abs(strides[dim]);
      index[dim] = strides[dim] > 0 ? steps : sizes[dim] - 1 - steps;
    }
    return rest === 0 ? index : undefined;
  };
}

/**
 * For each dimension of `view`, its span in `whole`. It has one if it moves along one dimension there, and no other of
 * the view's does. So slices and transposes have spans, and diagonals and merged or split dimensions have none.
 */
export function spansIn(whole: Geometry, view: Geometry): (SpanAlong | undefined)[] {
  const none = view.sizes.map(() => undefined);
  const indexAt = indexFinder(whole);
  const first = indexAt?.(view.offset);
  if (!indexAt || !first || view.sizes.includes(0) || whole.sizes.includes(0)) return none;
  // How one step along each dimension of the view changes the index.
  const steps = view.sizes.map((size, own) =>
    indexAt(view.offset + (size > 1 ? view.strides[own] : 0))?.map((index, dim) => index - first[dim]),
  );
  if (!steps.every((step) => step !== undefined)) return none;
  const cornerOf = (dim: number, pick: typeof Math.min): number =>
    steps.reduce((index, step, own) => index + pick(0, step[dim] * (view.sizes[own] - 1)), first[dim]);
  if (whole.sizes.some((size, dim) => cornerOf(dim, Math.min) < 0 || cornerOf(dim, Math.max) >= size))
    return none;

  const dims = [...whole.sizes.keys()];
  // A dimension of size 1 takes no step, so only its stride says which it is.
  const moved = steps.map((step, own) =>
    view.sizes[own] > 1
      ? dims.filter((dim) => step[dim] !== 0)
      : dims.filter(
          (dim) =>
            whole.strides[dim] === view.strides[own] &&
            whole.strides[dim] !== 0 &&
            steps.every((other) => other[dim] === 0),
        ),
  );
  return moved.map(([dim, ...others], own) =>
    dim === undefined || others.length > 0 || moved.some((each, other) => other !== own && each.includes(dim))
      ? undefined
      : { dim, start: first[dim], count: view.sizes[own], step: steps[own][dim] || 1 },
  );
}
