// Describes a value as the NumPy array or scalar that it was loaded from, or has taken the place of.
import { isComplex, isInteger, type DType } from "../../protocol/dtype.ts";
import { complexElement, fromNested } from "../../torch/elements/nested.ts";
import { onlyElement } from "../../torch/elements/read.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { canHold } from "../../torch/types/scalar.ts";
import { bytesWrittenBy } from "../io/sink.ts";
import { Source } from "../io/source.ts";
import { Unread } from "../members.ts";
import { NUMPY_TYPES, byteSwapped, dtypeOf, isBigEndian } from "../numpy/element-types.ts";
import { descriptionOf } from "../numpy/pickled-types.ts";
import { packedRecords } from "../numpy/records.ts";
import { storedFloatsOf } from "../small-floats.ts";
import { ne } from "../../torch/operations/comparison.ts";
import { planTexts, textLayoutOf, textShapeOf } from "../numpy/texts.ts";
import {
  JAX_ARRAYS,
  MASKED,
  RECONSTRUCT,
  SCALAR,
  headerIn,
  numpyPartsOf,
  unchangedPartsOf,
  type NumpyParts,
} from "./numpy-values.ts";
import { originOf } from "../provenance.ts";
import { Bytes, Instance, callOf, calleeOf, listOf, tuple } from "./pickle-model.ts";

/** The same call as `origin`, for other parts. */
export function numpyCall(origin: Instance, { type, shape, fortranOrder, data, mask }: NumpyParts): Instance {
  // JAX's array is saved as the NumPy array that it wraps.
  const isWrapped = JAX_ARRAYS.includes(calleeOf(origin));
  const { callable, args } = isWrapped ? new Instance(origin.args[0], listOf(origin.args[1])) : origin;
  if (calleeOf(origin) === MASKED)
    return Object.assign(new Instance(callable, args), {
      state: tuple([
        1,
        shape,
        type,
        fortranOrder,
        data,
        mask,
        type === listOf(origin.state)[2] ? listOf(origin.state)[6] : null,
      ]),
    });
  if (calleeOf(origin) === SCALAR) return new Instance(callable, [type, data]);
  if (calleeOf(origin) === RECONSTRUCT || isWrapped)
    return Object.assign(new Instance(callable, args), {
      state: tuple([1, shape, type, fortranOrder, data]),
    });
  // An array over bytes is read-only, and one over a bytearray is not.
  const old = numpyPartsOf(origin)?.data;
  const buffer =
    data instanceof Bytes ? new Bytes(data.content, old instanceof Bytes && old.isBytearray) : data;
  return new Instance(callable, [buffer, type, shape, fortranOrder ? "F" : "C"]);
}

function typeCall(code: string, order: string, size = -1, alignment = -1, flags = 0): Instance {
  const state = tuple([3, order, null, null, null, size, alignment, flags]);
  return Object.assign(callOf("numpy.dtype", code, false, true), { state });
}

function dtypeIn(parts: NumpyParts): DType | undefined {
  const { description, rawTypes } = headerIn(parts);
  return dtypeOf(description, rawTypes);
}

function typeFor(tensor: Tensor, old: NumpyParts): Instance | undefined {
  if (dtypeIn(old) === tensor.dtype) return old.type;
  const code = [...NUMPY_TYPES].find(([, dtype]) => dtype === tensor.dtype)?.[0];
  return code === undefined ? undefined : typeCall(code, tensor.elementSize() > 1 ? "<" : "|");
}

/** In a masked array, each NaN is masked. */
function withElements(tensor: Tensor, old: NumpyParts): NumpyParts | undefined {
  const floats = storedFloatsOf(tensor);
  if (floats && floats.type === headerIn(old).rawTypes?.[0] && old.mask === undefined)
    return { ...old, shape: tuple(tensor.sizes), fortranOrder: false, data: new Bytes(floats.codes) };
  const type = typeFor(tensor, old);
  if (!type) return undefined;
  const { fortranOrder } = old;
  const ordered = fortranOrder
    ? viewOf(tensor, tensor.sizes.toReversed(), tensor.strides.toReversed())
    : tensor;
  const data = new Bytes(isBigEndian(descriptionOf(type)) ? byteSwapped(ordered) : ordered);
  const mask = old.mask === undefined ? undefined : new Bytes(ne(ordered, ordered));
  return { type, shape: tuple(tensor.sizes), fortranOrder, data, mask };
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

function withTexts(value: unknown, old: NumpyParts): NumpyParts | undefined {
  const had = headerIn(old);
  const shape = textLayoutOf(had.description) && textShapeOf(value, had);
  if (!shape) return undefined;
  const [{ description }, , write] = planTexts(value, shape, had);
  const { unit, width } = textLayoutOf(description)!;
  const type =
    description === had.description
      ? old.type
      : typeCall(description.slice(1), description[0], width, unit, unit === 4 ? 8 : 0);
  return { ...old, type, shape: tuple(shape), data: new Bytes(Source.ofBuffer(bytesWrittenBy(write)[0])) };
}

/** For any array or scalar but one of objects. Gives undefined if NumPy has no such form for the value. */
export function describeNumpy(value: unknown, origin: Instance, old: NumpyParts): Instance | undefined {
  const isNumpyScalar = calleeOf(origin) === SCALAR;
  if (isNumpyScalar && Array.isArray(value)) return undefined;
  const tensor = isNumpyScalar ? asElement(value, dtypeIn(old)) : value;
  const isOwn = originOf(value) === origin;
  const unchanged = isOwn ? unchangedPartsOf(value) : undefined;
  let parts;
  if (unchanged) parts = unchanged;
  else if (tensor instanceof Tensor) parts = withElements(tensor, old);
  else if (old.mask !== undefined) return undefined;
  else {
    const bytes = isOwn && (value instanceof Unread ? value.stored?.bytes : packedRecords(value));
    parts = bytes ? { ...old, data: new Bytes(bytes) } : withTexts(value, old);
  }
  return parts && numpyCall(origin, parts);
}
