// Describes a value as the NumPy array or scalar that it was loaded from, or has taken the place of.
import { isDeepStrictEqual } from "node:util";
import { isComplex, isInteger, type DType } from "../../protocol/dtype.ts";
import { complexElement, fromNested } from "../../torch/elements/nested.ts";
import { onlyElement } from "../../torch/elements/read.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { canHold } from "../../torch/types/scalar.ts";
import { Source } from "../io/source.ts";
import { Unread } from "../members.ts";
import { NUMPY_TYPES } from "../numpy/arrays.ts";
import { packedBytes } from "./storage-table.ts";
import { RECONSTRUCT, SCALAR, descriptionOf, readNumpyBytes, type NumpyParts } from "./numpy-values.ts";
import { originOf } from "./origins.ts";
import { Bytes, Instance, bytesIn, callOf, calleeOf, sizesIn, textOf, tuple } from "./pickle-model.ts";

/** The same call as `origin`, for other parts. */
export function numpyCall(origin: Instance, { type, shape, fortranOrder, data }: NumpyParts): Instance {
  const { callable, args } = origin;
  if (calleeOf(origin) === SCALAR) return new Instance(callable, [type, data]);
  if (calleeOf(origin) === RECONSTRUCT)
    return Object.assign(new Instance(callable, args), {
      state: tuple([1, shape, type, fortranOrder, data]),
    });
  // An array over bytes is read-only, and one over a bytearray is not.
  const buffer =
    data instanceof Bytes ? new Bytes(data.content, args[0] instanceof Bytes && args[0].isBytearray) : data;
  return new Instance(callable, [buffer, type, shape, fortranOrder ? "F" : "C"]);
}

function typeCall(code: string, order: string, size = -1, alignment = -1, flags = 0): Instance {
  const state = tuple([3, order, null, null, null, size, alignment, flags]);
  return Object.assign(callOf("numpy.dtype", code, false, true), { state });
}

const dtypeOf = (type: Instance): DType | undefined => NUMPY_TYPES.get(textOf(type.args[0]) ?? "");

function byteSwapped(tensor: Tensor): Tensor {
  return Source.ofBytes(packedBytes(tensor), "").readTensor(0, tensor.sizes, tensor.dtype, "the array", true);
}

function withElements(tensor: Tensor, old: NumpyParts): NumpyParts | undefined {
  const code = [...NUMPY_TYPES].find(([, dtype]) => dtype === tensor.dtype)?.[0];
  if (code === undefined) return undefined;
  const type =
    dtypeOf(old.type) === tensor.dtype ? old.type : typeCall(code, tensor.elementSize() > 1 ? "<" : "|");
  const { fortranOrder } = old;
  const ordered = fortranOrder
    ? viewOf(tensor, tensor.sizes.toReversed(), tensor.strides.toReversed())
    : tensor;
  const data = new Bytes(descriptionOf(type).startsWith(">") ? byteSwapped(ordered) : ordered);
  return { type, shape: tuple(tensor.sizes), fortranOrder, data };
}

/** A number keeps its scalar type only if that holds it exactly. */
function asElement(value: unknown, dtype: DType | undefined): Tensor | undefined {
  if (dtype === undefined) return undefined;
  if (isComplex(dtype)) return complexElement(value) && fromNested(value, dtype);
  if (dtype === "bool") return typeof value === "boolean" ? fromNested(value, dtype) : undefined;
  if (typeof value !== "number" && typeof value !== "bigint") return undefined;
  if (isInteger(dtype) && !(Number.isInteger(Number(value)) && canHold(dtype, value))) return undefined;
  const element = fromNested(value, dtype);
  return Object.is(onlyElement(element), value) ? element : undefined;
}

/** The items of nested arrays in row-major order, and their shape, unless they are ragged. */
export function flattened(value: unknown, old: Sizes): [items: unknown[], shape: Sizes] | undefined {
  let items = [value];
  const shape: number[] = [];
  for (const size of old) {
    const length = items.length === 0 ? size : (items[0] as unknown[] | null)?.length;
    if (!items.every((row) => Array.isArray(row) && row.length === length)) return undefined;
    shape.push(length ?? 0);
    items = items.flat();
  }
  return [items, shape];
}

function withTexts(value: unknown, old: NumpyParts, name: string): NumpyParts | undefined {
  const [, kind, oldWidth] = /^([US])(\d+)$/.exec(textOf(old.type.args[0]) ?? "") ?? [""];
  const [texts, shape] = (kind && flattened(value, sizesIn(old.shape))) || [];
  if (!texts?.every((text) => typeof text === "string")) return undefined;
  const kept = bytesIn(old.data);
  if (kept && isDeepStrictEqual(readNumpyBytes(kept, old), value)) return old;
  if (kind === "S" && texts.some((text) => text.includes("\ufffd")))
    throw new TypeError(`${name} holds bytes that are not UTF-8, so it can only be saved unchanged`);
  const unit = kind === "U" ? 4 : 1;
  const encoded = texts.map((text) =>
    kind === "U"
      ? new Uint8Array(Uint32Array.from(text, (letter) => letter.codePointAt(0) ?? 0).buffer)
      : Buffer.from(text),
  );
  const width = encoded.reduce((most, { length }) => Math.max(most, length), Number(oldWidth) * unit);
  const data = Buffer.alloc(width * texts.length);
  encoded.forEach((bytes, index) => data.set(bytes, index * width));
  const type =
    kind === "U" ? typeCall(`U${width / 4}`, "<", width, 4, 8) : typeCall(`S${width}`, "|", width, 1);
  return { type, shape: tuple(shape), fortranOrder: false, data: new Bytes(Source.ofBuffer(data)) };
}

/** For any array or scalar but one of objects. Gives undefined if NumPy has no such form for the value. */
export function describeNumpy(
  value: unknown,
  origin: Instance,
  old: NumpyParts,
  name: string,
): Instance | undefined {
  const tensor = calleeOf(origin) === SCALAR ? asElement(value, dtypeOf(old.type)) : value;
  let parts;
  if (tensor instanceof Tensor) parts = withElements(tensor, old);
  else if (!(value instanceof Unread)) parts = withTexts(value, old, name);
  else if (originOf(value) === origin) parts = { ...old, data: new Bytes(value.stored?.bytes) };
  return parts && numpyCall(origin, parts);
}
