// The slice that a tensor opens on.
import { type Placing, type Slicing, slicingOf } from "../../../app/protocol/slicing.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import type { Shown } from "../../state/shown.ts";
import { isChannelCount, longDimensions } from "./arrange.ts";

type Shape = readonly number[];
type Plane = readonly [row: number, column: number];

/** A tensor this small opens as it prints, whatever its layout. */
const FEW_ELEMENTS = 2 ** 12;
/** Elements this far apart are read about as fast as neighbours. */
const SHORT_STRIDE = 8;
/** To read one element of a mapped file is to read about this many. */
const PAGE_ELEMENTS = 2 ** 10;
/** The usual plane is given up if it takes reading this many elements, and another is this many times as quick. */
const SLOW_ELEMENTS = 2 ** 25;
const QUICKER = 8;
/** A dimension this short holds channels or the like, and is no volume's depth. */
const MOST_CHANNELS = 4;
/** Three nameless dimensions this long are taken for space, since batches and heads are mostly fewer. */
const LEAST_SIDE = 100;

type Described = Pick<Shown, "operand" | "labels">;

const isNamedDepth = ({ labels }: Described, dimension: number): boolean =>
  /^z$/i.test(labels?.dimensions[dimension].name ?? "");

/** The higher, the likelier that a dimension is a volume's depth. */
export function depthRank(tensor: Described, dimension: number): number {
  return isNamedDepth(tensor, dimension) ? 2 : Number(tensor.operand.shape[dimension] > MOST_CHANNELS);
}

/** Halfway through a volume, whose faces are often empty, and at the start of anything else. */
function throughMiddle(tensor: Described, placing: Placing): Slicing {
  const { shape } = tensor.operand;
  const long = longDimensions(shape);
  const isBlock =
    long.length === 3 &&
    long.every((each) => shape[each] >= LEAST_SIDE && tensor.labels?.dimensions[each].name === undefined);
  const index = shape.map((size, each) => (isBlock || isNamedDepth(tensor, each) ? Math.floor(size / 2) : 0));
  return slicingOf(shape, placing, index);
}

/** The last two dimensions that have more than one index, unless the very last holds an image's channels. */
function usualPlane(shape: Shape): Placing {
  if (shape.length === 2) return { row: 0, column: 1 };
  const long = longDimensions(shape);
  if (long.length < 2) return { row: long.at(0) ?? shape.length - 1 };
  const [height, width, channels] = long.slice(-3).map((dimension) => shape[dimension]);
  const channelsLast = isChannelCount(channels) && Math.min(height, width) >= 16;
  const [row, column] = long.slice(channelsLast ? -3 : -2);
  return { row, column };
}

/** About how many elements are read, or decoded, for each one of a plane. */
function costOf({ shape, strides }: ViewMetadata, plane: Plane, chunks: Shape | undefined): number {
  if (chunks)
    return elementCount(shape.map((size, each) => (plane.includes(each) ? 1 : Math.min(size, chunks[each]))));
  const [inner, outer] = plane.toSorted((a, b) => Math.abs(strides[a]) - Math.abs(strides[b]));
  const [near, far] = [inner, outer].map((each) => Math.max(1, Math.abs(strides[each])));
  const line = shape[inner] * Math.min(near, PAGE_ELEMENTS);
  return Math.max(line, Math.min(far, PAGE_ELEMENTS)) / shape[inner];
}

/** `chunks` is the shape of the pieces that its file packs it in, each of which is decoded whole. */
export function openingSlicing(view: ViewMetadata, chunks?: Shape, labels?: Shown["labels"]): Slicing {
  const tensor = { operand: view, labels };
  const { shape, strides } = view;
  const usual = usualPlane(shape);
  const long = longDimensions(shape);
  if (long.length < 3 || elementCount(shape) <= FEW_ELEMENTS) return slicingOf(shape, usual);

  const plane: Plane = [usual.row!, usual.column!];
  const steps = long.map((each) => Math.abs(strides[each]));
  const isColumnMajor = steps.every((step, order) => step > (steps[order - 1] ?? 0));
  // Such an array is x by y by z, and the first slice of a scan is usually empty.
  if (isColumnMajor && Math.abs(strides[plane[0]]) > SHORT_STRIDE) {
    const [row, column, depth] = long;
    const middle = shape[depth] <= MOST_CHANNELS ? 0 : Math.floor(shape[depth] / 2);
    return slicingOf(shape, { row, column }, shape.map(() => 0).with(depth, middle));
  }

  const cost = costOf(view, plane, chunks);
  if (cost * shape[plane[0]] * shape[plane[1]] < SLOW_ELEMENTS) return throughMiddle(tensor, usual);
  const wide = long.filter((each) => shape[each] > SHORT_STRIDE);
  const [row, column] = wide
    .flatMap((first, order) => wide.slice(order + 1).map((second): Plane => [first, second]))
    .filter((other) => costOf(view, other, chunks) * QUICKER <= cost)
    .reduce(
      (best, other) => (costOf(view, other, chunks) <= costOf(view, best, chunks) ? other : best),
      plane,
    );
  return throughMiddle(tensor, { row, column });
}
