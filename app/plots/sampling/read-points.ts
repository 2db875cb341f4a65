import type { Series } from "../../protocol/figure.ts";
import { narrow } from "../../protocol/view-geometry.ts";
import type { ViewMetadata } from "../../protocol/view.ts";
import { readTile } from "../../torch/inspect.ts";

/** Small enough that the thread is free again within a millisecond or two. */
const PIECE = 1 << 16;

export interface PointSink {
  /** The arrays may be used again for the next piece. */
  take(x: Float64Array, y: Float64Array, shades?: Float64Array): void;
}

export function readValues(view: ViewMetadata): Promise<Float64Array> {
  return readTile(view) as Promise<Float64Array>;
}

/** Hands a series over in pieces: at least the points from `low` to `high`, and a neighbour on either side. */
export async function readPoints(
  { x, y, shades }: Series,
  low: number,
  high: number,
  sink: PointSink,
): Promise<void> {
  const [length] = y.shape;
  const first = x ? 0 : Math.max(0, Math.floor(low));
  const end = x ? length : Math.min(length, Math.ceil(high) + 1);
  const read = (
    start: number,
  ): Promise<[Float64Array | undefined, Float64Array, Float64Array | undefined]> => {
    const piece = (view: ViewMetadata): Promise<Float64Array> =>
      readValues(narrow(view, 0, start, Math.min(PIECE, end - start)));
    return Promise.all([x && piece(x), piece(y), shades && piece(shades.view)]);
  };
  if (first >= end) return;
  const indices = new Float64Array(x ? 0 : Math.min(PIECE, end - first));
  let next = read(first);
  for (let start = first; start < end; start += PIECE) {
    const [xs, ys, values] = await next;
    if (start + PIECE < end) next = read(start + PIECE);
    for (let at = 0; at < indices.length; at++) indices[at] = start + at;
    sink.take(xs ?? indices, ys, values);
  }
}
