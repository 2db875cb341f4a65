// SciPy's sparse matrices and arrays, from their attributes.
import type { DType } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { fromNested } from "../../torch/elements/nested.ts";
import { areEqual, type Sizes } from "../../torch/layout/shape.ts";
import { add, sub } from "../../torch/operations/arithmetic.ts";
import { ge, lt } from "../../torch/operations/comparison.ts";
import { maskedSelect } from "../../torch/operations/gathering.ts";
import { stack } from "../../torch/operations/joining.ts";
import { logicalAnd } from "../../torch/operations/logic.ts";
import { reshape } from "../../torch/operations/reshaping.ts";
import { arange } from "../../torch/operations/sequences.ts";
import { Tensor } from "../../torch/tensor.ts";
import { warn } from "../io/progress.ts";
import { dtypeOf } from "../numpy/element-types.ts";
import { SparseError, fromCompressed, fromCoordinates } from "../sparse.ts";
import { withStoredAs } from "../stored-as.ts";
import {
  argumentsOf,
  asNumber,
  attributesOf,
  classOf,
  isCount,
  listIn,
  type Attributes,
} from "./instances.ts";

type Parts = Record<string, Tensor>;
type Layout = (sizes: Sizes, attributes: Attributes) => [dense: Tensor, parts: Parts];

function tensors(parts: Attributes): Parts {
  const lacking = Object.keys(parts).find((name) => !(parts[name] instanceof Tensor));
  if (lacking !== undefined) throw new SparseError(`its "${lacking}" is not an array of numbers`);
  return parts as Parts;
}

const compressed =
  (byColumn: boolean, hasBlocks: boolean): Layout =>
  (sizes, { data, indices, indptr }) => {
    const parts = tensors({ data, indices, indptr });
    // A vector is stored as one row.
    const matrix = sizes.length === 1 ? [1, ...sizes] : sizes;
    const layout = { starts: parts.indptr, indices: parts.indices, values: parts.data, byColumn, hasBlocks };
    const dense = fromCompressed(matrix, layout);
    return [sizes.length === 1 ? reshape(dense, sizes) : dense, parts];
  };

const coo: Layout = (sizes, { data, row, col, coords = [row, col] }) => {
  const rows = Object.values(tensors({ ...listIn(coords) }));
  if (rows.length === 0 || !rows.every((each) => areEqual(each.sizes, rows[0].sizes)))
    throw new SparseError("its coordinates differ in length");
  const parts = tensors({ data, coords: stack(rows) });
  return [fromCoordinates(sizes, parts.coords, parts.data), parts];
};

/** Column j of `data` lies in column j of the matrix, on the diagonal that its row's offset gives. */
const dia: Layout = (sizes, { data, offsets }) => {
  const parts = tensors({ data, offsets });
  const [count, length] = parts.data.sizes;
  if (sizes.length !== 2 || parts.data.ndim !== 2 || !areEqual(parts.offsets.sizes, [count]))
    throw new SparseError("its offsets do not suit its diagonals");
  const shifts = reshape(asType(parts.offsets, "int64"), [count, 1]);
  const row = sub(arange(count === 0 ? 0 : length, { device: "cpu" }), shifts);
  const col = add(row, shifts);
  const isInside = logicalAnd(logicalAnd(ge(row, 0), lt(row, sizes[0])), lt(col, sizes[1]));
  const inside = (part: Tensor): Tensor => maskedSelect(reshape(part, row.sizes), isInside);
  return [fromCoordinates(sizes, stack([inside(row), inside(col)]), inside(parts.data)), parts];
};

function listed(sizes: Sizes, places: unknown[], values: unknown[], type: unknown): [Tensor, Parts] {
  const dtype: DType | undefined = dtypeOf(String(argumentsOf(type)[0]));
  const isPlace = (place: unknown): boolean =>
    listIn(place).length === sizes.length && listIn(place).every(isCount);
  if (!dtype || places.length !== values.length || !places.every(isPlace))
    throw new SparseError("its entries have no valid type or places");
  const rows = sizes.map((_, dim) =>
    fromNested(
      places.map((place) => listIn(place)[dim]),
      "int64",
    ),
  );
  return coo(sizes, { coords: rows, data: fromNested(values.map(asNumber), dtype) });
}

const lil: Layout = (sizes, { rows, data, dtype }) =>
  listed(
    sizes,
    listIn(rows).flatMap((columns, row) => listIn(columns).map((column) => [row, column])),
    listIn(data).flat(),
    dtype,
  );

/** It was a subclass of dict before it had one as an attribute. */
const dok: Layout = (sizes, attributes) => {
  const found = [attributes._dict, attributes.__entries__, ...argumentsOf(attributes)].find(Boolean);
  const entries: [unknown, unknown][] =
    found instanceof Map ? [...found] : Object.entries(attributesOf(found));
  const places = entries.map(([place]) => (Array.isArray(place) ? (place as unknown[]) : [Number(place)]));
  return listed(
    sizes,
    places,
    entries.map(([, value]) => value),
    attributes.dtype,
  );
};

const LAYOUTS = new Map(
  Object.entries({
    csr: compressed(false, false),
    csc: compressed(true, false),
    bsr: compressed(false, true),
    coo,
    dia,
    lil,
    dok,
  }),
);

/** Gives undefined for anything else, and for one whose parts do not fit, which then stays an object of them. */
export function fromSciPy(value: unknown): Tensor | undefined {
  const [name, format] = /^scipy\.sparse\.[\w.]*?(\w{3})_(?:matrix|array)$/.exec(classOf(value)) ?? [];
  const layout = LAYOUTS.get(format);
  if (!layout) return undefined;
  const attributes = attributesOf(value);
  const sizes = listIn(attributes._shape ?? attributes.shape);
  try {
    if (sizes.length === 0 || !sizes.every(isCount)) throw new SparseError("it has no valid shape");
    const [dense, parts] = layout(sizes, attributes);
    const bytes = Object.values(parts).reduce((sum, part) => sum + part.numel() * part.elementSize(), 0);
    return withStoredAs(dense, { type: `sparse_${format}`, bytes, parts: () => parts });
  } catch (error) {
    if (!(error instanceof SparseError)) throw error;
    warn(`a ${name} loads as its parts, because ${error.message}`);
    return undefined;
  }
}
