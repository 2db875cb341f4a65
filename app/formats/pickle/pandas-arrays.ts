// The arrays in which pandas keeps a column or an index.
import { toList } from "../../torch/elements/read.ts";
import { positions } from "../../torch/layout/shape.ts";
import { Tensor } from "../../torch/tensor.ts";
import { Source } from "../io/source.ts";
import { withLabels } from "../labels.ts";
import { Unread } from "../members.ts";
import { headerOf, readArray } from "../numpy/arrays.ts";
import { timeUnitsOf } from "../numpy/element-types.ts";
import { withMask } from "../numpy/masked.ts";
import { Global, Instance, calleeOf } from "../pytorch/pickle-model.ts";
import { argumentsOf, attributesOf, classOf, isCount, listIn, type Attributes } from "./instances.ts";

/** `pandas.NA` is pickled as a name, and `pandas.NaT` as a call. */
export const isMissing = (node: unknown): boolean =>
  node instanceof Global
    ? node.name === "NA" && /^pandas(\.|$)/.test(node.module)
    : node instanceof Instance && /^pandas\.[\w.]+_nat_unpickle$/.test(calleeOf(node));

/** Labels and texts become lists, and for all of a file's columns those must stay well within its limit of members. */
export class Room {
  private left = 10e6;

  takes(count: number): boolean {
    if (count > this.left) return false;
    this.left -= count;
    return true;
  }
}

/** What an index was made from. */
export const fieldsOfIndex = (index: unknown): Attributes => attributesOf(argumentsOf(index)[1]);

/** The labels of an index with one level, unless they are of an unknown kind or too many. */
export function itemsOfIndex(index: unknown, room: Room, depth = 0): unknown[] | undefined {
  const { data, start, stop, step } = fieldsOfIndex(index);
  if (data === undefined) {
    const length = Math.max(Math.ceil((Number(stop) - Number(start)) / Number(step)), 0);
    if (![start, stop, step, length].every(Number.isSafeInteger) || !room.takes(length)) return undefined;
    return positions(length).map((place) => Number(start) + place * Number(step));
  }
  const labels = valuesOf(data, room, depth);
  if (labels instanceof Tensor && labels.ndim === 1 && room.takes(labels.numel()))
    return listIn(toList(labels));
  return Array.isArray(labels) ? labels : undefined;
}

/** The label that each code stands for. -1 is a missing one. */
export function decoded(codes: unknown, items: unknown[] | undefined, room: Room): unknown[] | undefined {
  if (!items || !(codes instanceof Tensor) || codes.ndim !== 1 || !room.takes(codes.numel()))
    return undefined;
  return listIn(toList(codes)).map((code) => items[code as number] ?? null);
}

function asCounts(times: Unread): unknown {
  const [header, bytes] = [headerOf(times), times.stored?.bytes];
  const units = header && timeUnitsOf(header.description);
  if (!header || !bytes || units === undefined) return times;
  return withLabels(readArray(Source.ofBytes(bytes, ""), header, "int64"), { units });
}

/** A buffer is made from bytes or from a bytearray, which is made from bytes. */
function bufferIn(buffer: unknown): Buffer | undefined {
  const [given] = argumentsOf(buffer);
  const bytes = given instanceof Uint8Array ? given : argumentsOf(given)[0];
  return bytes instanceof Uint8Array ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length) : undefined;
}

/** Arrow's text is (type, length, nulls, offset, buffers), and those are a bit for each valid item, offsets and UTF-8. */
function arrowTexts(array: unknown, room: Room): unknown[] | undefined {
  if (classOf(array) === "pyarrow.lib.chunked_array") {
    const chunks = listIn(argumentsOf(array)[0]).map((chunk) =>
      classOf(chunk) === classOf(array) ? undefined : arrowTexts(chunk, room),
    );
    return chunks.every(Boolean) ? chunks.flat() : undefined;
  }
  const [type, length, , first, buffers] = listIn(argumentsOf(array)[0]);
  const width = { string: 4, large_string: 8 }[String(argumentsOf(type)[0])];
  const [valid, offsets, text] = listIn(buffers).map(bufferIn);
  if (typeof width !== "number" || !isCount(length) || !isCount(first) || !offsets) return undefined;
  const offsetAt = (item: number): number => offsets.readUInt32LE(item * width);
  if (offsets.length < (first + length + 1) * width || !room.takes(length)) return undefined;
  const items = positions(length).map((place) => first + place);
  if (
    !items.every((item) => offsetAt(item) <= offsetAt(item + 1) && offsetAt(item + 1) <= (text?.length ?? 0))
  )
    return undefined;
  return items.map((item) =>
    valid && !((valid[item >> 3] >> (item & 7)) & 1)
      ? null
      : (text?.toString("utf8", offsetAt(item), offsetAt(item + 1)) ?? ""),
  );
}

/** A tensor or a list where the array's class is known, and otherwise the array as it is. Dates are counts. */
export function valuesOf(array: unknown, room: Room, depth = 0): unknown {
  if (array instanceof Unread) return asCounts(array);
  if (!classOf(array).startsWith("pandas.") || depth > 2) return array;
  const own = attributesOf(array);
  const state = listIn(own.__state__);
  const { _dtype: type = state[0], _codes, _data, _mask, _pa_array, _ndarray } = own;
  // An array that NumPy's backs has that and its type as its state, in either order.
  const backing = _ndarray ?? _codes ?? _data ?? state.slice(0, 2).find((part) => classOf(part) === "");
  if (_mask instanceof Tensor) return withMask(_data, _mask);
  const arrow = _pa_array ?? _data;
  if (classOf(arrow).startsWith("pyarrow.")) return arrowTexts(arrow, room) ?? array;
  const kind = classOf(type).startsWith("pandas.") ? type : state[1];
  if (classOf(kind).endsWith(".CategoricalDtype") && backing instanceof Tensor) {
    const { categories, _categories = categories } = attributesOf(kind);
    const items = itemsOfIndex(_categories, room, depth + 1);
    return items ? (decoded(backing, items, room) ?? { codes: backing, categories: items }) : array;
  }
  // Without Arrow, missing text is NaN.
  if (classOf(kind).endsWith(".StringDtype") && Array.isArray(backing))
    return backing.map((item: unknown) => (Number.isNaN(item) ? null : item));
  // A period's integers mean nothing without its type.
  const isPlain = backing instanceof Unread || Array.isArray(backing);
  return isPlain ? valuesOf(backing, room, depth + 1) : array;
}
