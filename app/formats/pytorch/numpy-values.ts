// Loads NumPy's arrays and scalars from the calls that a pickle makes them by.
import { elementCount } from "../../protocol/view-geometry.ts";
import { onlyElement } from "../../torch/elements/read.ts";
import { checkRank, positions, type Sizes } from "../../torch/layout/shape.ts";
import { permute } from "../../torch/operations/views.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Budget } from "../dictionaries.ts";
import { Source } from "../io/source.ts";
import { Unread, asBytes, bytesOf, unread } from "../members.ts";
import { byteCountOf, readArrayMember } from "../numpy/arrays.ts";
import { ADDED_TYPES, dtypeOf } from "../numpy/element-types.ts";
import { maskHeaderFor, withMask } from "../numpy/masked.ts";
import type { NpyHeader } from "../numpy/npy-header.ts";
import { addedTypeOf, descriptionOf, typeIn } from "../numpy/pickled-types.ts";
import { snapshotOf } from "../numpy/snapshot.ts";
import { isObject } from "../../torch/members.ts";
import { Bytes, Instance, bytesIn, calleeOf, listOf, pathOf, sizesIn, tuple } from "./pickle-model.ts";

export const RECONSTRUCT = "numpy.core.multiarray._reconstruct";
export const FROM_BUFFER = "numpy.core.numeric._frombuffer";
export const SCALAR = "numpy.core.multiarray.scalar";
export const MASKED = "numpy.ma.core._mareconstruct";
/** JAX wraps NumPy's call: (function, its arguments, its state, JAX's own state). */
export const JAX_ARRAYS = [
  "jax._src.array._reconstruct_array",
  "jax._src.device_array.reconstruct_device_array",
];

export interface NumpyParts {
  /** The call of `numpy.dtype`. */
  readonly type: Instance;
  readonly shape: unknown;
  readonly fortranOrder: boolean;
  /** Bytes, or for an array of objects a list in row-major order. */
  readonly data: unknown;
  /** For a masked array: bytes in the same order, one for each element or field. */
  readonly mask?: unknown;
}

/** Before protocol 5, and so in a .pt file, a bytearray is a call on bytes. */
function bufferIn(node: unknown): unknown {
  const [bytes] = calleeOf(node) === "builtins.bytearray" ? (node as Instance).args : [];
  return bytes instanceof Bytes ? new Bytes(bytes.content, true) : node;
}

const PARTS = new Map<string, (call: Instance) => unknown[]>([
  [RECONSTRUCT, ({ state }) => listOf(state).slice(-4)],
  // A further argument gives an order of the axes, which `loadNumpy` applies.
  [FROM_BUFFER, ({ args }) => [args[2], args[1], args[3] === "F", bufferIn(args[0])]],
  [SCALAR, ({ args }) => [[], args[0], false, args[1]]],
  [MASKED, ({ state }) => listOf(state).slice(1, 6)],
  ...JAX_ARRAYS.map((path) => [path, ({ args }: Instance) => listOf(args[2]).slice(-4)] as const),
]);

export const isNumpyCall = (path: string): boolean => PARTS.has(path);

export function numpyPartsOf(node: unknown): NumpyParts | undefined {
  if (!(node instanceof Instance)) return undefined;
  const [shape, type, fortranOrder, data, mask] = PARTS.get(calleeOf(node))?.(node) ?? [];
  return type instanceof Instance
    ? { type, shape, fortranOrder: Boolean(fortranOrder), data, mask }
    : undefined;
}

export function numpyTypeNameOf(call: Instance): string | undefined {
  const parts = numpyPartsOf(call);
  if (!parts) return undefined;
  const kind = [RECONSTRUCT, MASKED].includes(calleeOf(call)) ? pathOf(call.args[0]) : undefined;
  return `${calleeOf(call) === SCALAR ? "NumPy scalar" : (kind ?? "numpy.ndarray")} of ${addedTypeOf(parts.type) ?? descriptionOf(parts.type)}`;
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
  const [[element], added] = [typeIn(type), addedTypeOf(type)];
  return {
    description: descriptionOf(type),
    record: typeof element === "string" ? undefined : element,
    rawTypes: ADDED_TYPES.filter((name) => name === added),
    isTypeNamed: added !== undefined,
    fortranOrder,
    shape: [...sizesIn(shape)],
  };
}

function loadElements(parts: NumpyParts, convert: (node: unknown) => unknown): unknown {
  if (Array.isArray(parts.data)) return inRows(convert(parts.data) as unknown[], sizesIn(parts.shape));
  const [bytes, header, added] = [bytesIn(parts.data), headerIn(parts), addedTypeOf(parts.type)];
  const value = bytes && readArrayMember(bytes, header);
  if (!(value instanceof Unread && value.stored && added)) return value;
  const type = added + (parts.fortranOrder ? " in Fortran order" : "");
  return unread(`Kindling has no element type for ${added}`, {}, { ...value.stored, type });
}

/** The parts of arrays whose elements do not give their bytes back, and whether each is still as it was loaded. */
const keptParts = new WeakMap<object, [NumpyParts, isUnchanged: (value: unknown) => boolean]>();

export function unchangedPartsOf(value: unknown): NumpyParts | undefined {
  const [parts, isUnchanged] = keptParts.get(value as object) ?? [];
  return isUnchanged?.(value) ? parts : undefined;
}

/** A copy of a node of bytes that outlasts the open file. */
function lasting(node: unknown): unknown {
  const bytes = bytesIn(node);
  return bytes ? new Bytes(bytesOf(bytes)) : node;
}

function loadMasked(call: Instance, data: unknown, parts: NumpyParts): unknown {
  const bytes = bytesIn(parts.mask);
  if (!bytes) throw new Error("a masked array in it has no mask");
  const value = withMask(data, readArrayMember(bytes, maskHeaderFor(headerIn(parts))));
  // An array of objects is saved again from its items and this node.
  if (Array.isArray(parts.data)) listOf(call.state)[5] = lasting(parts.mask);
  else if (isObject(value))
    keptParts.set(value, [
      { ...parts, data: lasting(parts.data), mask: lasting(parts.mask) },
      snapshotOf(value),
    ]);
  return value;
}

const axesOf = (call: Instance): Sizes | undefined =>
  calleeOf(call) === FROM_BUFFER && call.args[3] === "K" ? sizesIn(call.args[4]) : undefined;

/** Only a tensor can be a permuted view, so the call for any other array gets its bytes in row-major order. */
function putInOrder(call: Instance, parts: NumpyParts, axes: Sizes): void {
  const [header, bytes] = [headerIn(parts), bytesIn(parts.data)];
  const width = byteCountOf({ ...header, shape: [] });
  if (!bytes || !width || dtypeOf(header.description, header.rawTypes)) return;
  const items = permute(bytes.readTensor(0, [...header.shape, width], "uint8", "the array"), [...axes, -1]);
  const ordered = new Bytes(Source.ofBytes(asBytes(items), ""), (parts.data as Bytes).isBytearray);
  call.args.splice(0, 5, ordered, parts.type, tuple(items.sizes.slice(0, -1)), "C");
}

/** Gives undefined for a call that is not as NumPy makes it. */
export function loadNumpy(call: Instance, convert: (node: unknown) => unknown, budget: Budget): unknown {
  const [given, order] = [numpyPartsOf(call), axesOf(call)];
  if (!given) return undefined;
  if (order) putInOrder(call, given, order);
  const parts = numpyPartsOf(call)!;
  // Each field is a tensor, and many arrays may share one type.
  budget.spend(0, 4 * typeIn(parts.type)[1]);
  const value = loadElements(parts, convert);
  if (value !== undefined && calleeOf(call) === MASKED) return loadMasked(call, value, parts);
  if (!(value instanceof Tensor)) return value;
  if (calleeOf(call) === SCALAR) return onlyElement(value);
  const axes = axesOf(call);
  return axes ? permute(value, axes) : value;
}
