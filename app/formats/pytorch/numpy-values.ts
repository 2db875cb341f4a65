// Loads NumPy's arrays and scalars from the calls that a pickle makes them by.
import { elementCount } from "../../protocol/view-geometry.ts";
import { onlyElement } from "../../torch/elements/read.ts";
import { checkRank, positions, type Sizes } from "../../torch/layout/shape.ts";
import { permute } from "../../torch/operations/views.ts";
import { Tensor } from "../../torch/tensor.ts";
import { Unread, bytesOf, checkDepth, unread } from "../members.ts";
import { readArrayMember } from "../numpy/arrays.ts";
import type { NpyHeader } from "../numpy/npy-header.ts";
import {
  Bytes,
  Dictionary,
  Instance,
  bytesIn,
  calleeOf,
  listOf,
  pathOf,
  plainValueOf,
  sizesIn,
  textOf,
} from "./pickle-model.ts";

export const RECONSTRUCT = "numpy.core.multiarray._reconstruct";
export const FROM_BUFFER = "numpy.core.numeric._frombuffer";
export const SCALAR = "numpy.core.multiarray.scalar";

export interface NumpyParts {
  /** The call of `numpy.dtype`. */
  readonly type: Instance;
  readonly shape: unknown;
  readonly fortranOrder: boolean;
  /** Bytes, or for an array of objects a list in row-major order. */
  readonly data: unknown;
}

const PARTS = new Map<string, (call: Instance) => unknown[]>([
  [RECONSTRUCT, ({ state }) => listOf(state).slice(-4)],
  // A further argument gives an order of the axes, which `loadNumpy` applies.
  [FROM_BUFFER, ({ args }) => [args[2], args[1], args[3] === "F", args[0]]],
  [SCALAR, ({ args }) => [[], args[0], false, args[1]]],
]);

export function numpyPartsOf(node: unknown): NumpyParts | undefined {
  if (!(node instanceof Instance)) return undefined;
  const [shape, type, fortranOrder, data] = PARTS.get(calleeOf(node))?.(node) ?? [];
  return type instanceof Instance ? { type, shape, fortranOrder: Boolean(fortranOrder), data } : undefined;
}

/** Such as "<f4". */
export const descriptionOf = (type: Instance): string =>
  (textOf(listOf(type.state)[1]) ?? "") + (textOf(type.args[0]) ?? "");

const MOST_TYPE_PARTS = 1e5;

/** The description, and for dates or records also their unit or fields. */
function fullDescriptionOf(type: Instance): string {
  let parts = 0;
  const spell = (node: unknown, depth: number): string => {
    checkDepth(depth);
    if (++parts > MOST_TYPE_PARTS) throw new Error("a NumPy type in it has over 100,000 parts");
    if (node instanceof Instance) {
      // A dtype's state is (version, byte order, subarray, names, fields, size, alignment, flags, metadata).
      const details = listOf(node.state).filter(
        (part, index) => index >= 2 && typeof part === "object" && part,
      );
      return descriptionOf(node) + details.map((part) => spell(part, depth + 1)).join("");
    }
    const list = node instanceof Dictionary ? node.pairs : node;
    if (Array.isArray(list)) return `(${list.map((item) => spell(item, depth + 1)).join()})`;
    const plain = node instanceof Bytes ? bytesIn(node)?.head(64).toString() : plainValueOf(node);
    return typeof plain === "string" || typeof plain === "number" ? String(plain).slice(0, 256) : "";
  };
  return spell(type, 0);
}

export function numpyTypeNameOf(call: Instance): string | undefined {
  const parts = numpyPartsOf(call);
  if (!parts) return undefined;
  const kind = calleeOf(call) === RECONSTRUCT ? pathOf(call.args[0]) : undefined;
  return `${calleeOf(call) === SCALAR ? "NumPy scalar" : (kind ?? "numpy.ndarray")} of ${descriptionOf(parts.type)}`;
}

function inRows(items: unknown[], sizes: Sizes): unknown {
  if (items.length === 0 || items.length !== elementCount(sizes) || sizes.length === 1) return items;
  if (sizes.length === 0) return items[0];
  checkRank(sizes.length);
  const length = items.length / sizes[0];
  return positions(sizes[0]).map((row) =>
    inRows(items.slice(row * length, (row + 1) * length), sizes.slice(1)),
  );
}

export function headerIn({ type, shape, fortranOrder }: NumpyParts): NpyHeader {
  return { description: descriptionOf(type), fortranOrder, shape: [...sizesIn(shape)] };
}

/** Gives undefined for a call that is not as NumPy makes it. */
export function loadNumpy(call: Instance, convert: (node: unknown) => unknown): unknown {
  const parts = numpyPartsOf(call);
  if (!parts) return undefined;
  const { type, shape, fortranOrder, data } = parts;
  if (Array.isArray(data)) return inRows(convert(data) as unknown[], sizesIn(shape));
  const bytes = bytesIn(data);
  if (!bytes) return undefined;
  const value = readArrayMember(bytes, headerIn(parts));
  if (value instanceof Unread) {
    const stored = fullDescriptionOf(type) + (fortranOrder ? " in Fortran order" : "");
    return unread(value.__unread__, {}, { type: stored, shape: sizesIn(shape), bytes: bytesOf(bytes) });
  }
  if (!(value instanceof Tensor)) return value;
  if (calleeOf(call) === SCALAR) return onlyElement(value);
  const axes = calleeOf(call) === FROM_BUFFER && call.args[3] === "K" ? call.args[4] : undefined;
  return axes ? permute(value, sizesIn(axes)) : value;
}
