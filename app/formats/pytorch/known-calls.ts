// What the calls that PyTorch and NumPy put in pickles would give. Any other call stays a description.
import { isComplex, isDType } from "../../protocol/dtype.ts";
import { REFUSED, readWholes } from "../../torch/declaration/parameters.ts";
import { copyOf } from "../../torch/elements/copy.ts";
import { onlyElement } from "../../torch/elements/read.ts";
import { checkRank, countOf, positions, type Sizes } from "../../torch/layout/shape.ts";
import { neg } from "../../torch/operations/arithmetic.ts";
import { imag, real } from "../../torch/operations/complex.ts";
import { Storage } from "../../torch/storage.ts";
import { Tensor } from "../../torch/tensor.ts";
import { Source } from "../io/source.ts";
import { unread } from "../members.ts";
import { readArrayMember } from "../numpy/arrays.ts";
import { Global, Instance, OldString, Persistent, textOf } from "./pickle-model.ts";

export interface Context {
  /** Turns a part of the pickle's description into data. */
  readonly convert: (value: unknown) => unknown;
  /** Reads a PyTorch file that is held as bytes. */
  readonly readFile: (bytes: Source) => unknown;
}

/** Gives undefined for a call that it does not know after all. */
type KnownCall = (call: Instance, context: Context) => unknown;

export const pathOf = (value: unknown): string | undefined =>
  value instanceof Global ? value.path : undefined;

const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function sizesIn(value: unknown): Sizes {
  const sizes = Array.isArray(value) ? readWholes(value) : REFUSED;
  if (sizes === REFUSED) throw new Error("a tensor in it has no valid shape or strides");
  return sizes;
}

/** Pickles of protocol 2 spell bytes as text to be encoded. */
export function bytesIn(value: unknown): Source | undefined {
  if (value instanceof Source) return value;
  if (value instanceof OldString) return Source.ofBuffer(value.bytes);
  const path = value instanceof Instance ? pathOf(value.callable) : undefined;
  const [first = ""] = value instanceof Instance ? value.args : [];
  if (path !== "_codecs.encode" && path !== "builtins.bytes") return undefined;
  return typeof first === "string" ? Source.ofBuffer(Buffer.from(first, "latin1")) : undefined;
}

/** PyTorch may save a view with a flag that says to negate or conjugate it. */
function withFlags(view: Tensor, flags: unknown): Tensor {
  const { neg: negated = false, conj: conjugated = false } = (flags ?? {}) as Record<string, unknown>;
  if (!negated && !conjugated) return view;
  const copy = copyOf(view);
  if (negated) neg(real(copy), { out: real(copy) });
  if (isComplex(copy.dtype) && negated !== conjugated) neg(imag(copy), { out: imag(copy) });
  return copy;
}

function view([storage, offset, shape, strides]: unknown[]): Tensor {
  if (!(storage instanceof Storage) || !Number.isInteger(offset))
    throw new Error("a tensor in it has no storage");
  return storage.view(offset as number, sizesIn(shape), sizesIn(strides));
}

const rebuildTensor: KnownCall = ({ args }, { convert }) =>
  withFlags(view(args.slice(0, 4).map(convert)), convert(args[6]));

const rebuildTypedTensor: KnownCall = ({ args }, { convert }) => {
  const [storage, ...layout] = args.slice(0, 4).map(convert);
  const dtype = pathOf(args[6])?.replace("torch.", "");
  if (!(storage instanceof Storage)) throw new Error("a tensor in it has no storage");
  if (!isDType(dtype))
    return unread(`Kindling has no element type for ${dtype}`, {
      shape: layout[1],
      bytes: storage.elements(),
    });
  return withFlags(view([new Storage(storage.memory, dtype), ...layout]), convert(args[7]));
};

/** A subclass of Tensor wraps the call that makes the plain one. */
const rebuildSubclass: KnownCall = ({ args: [rebuild, , args] }, { convert }) =>
  convert(new Instance(rebuild, listOf(args)));

function inRows(items: unknown[], sizes: Sizes): unknown {
  if (items.length === 0 || items.length !== countOf(sizes) || sizes.length === 1) return items;
  if (sizes.length === 0) return items[0];
  checkRank(sizes.length);
  const length = items.length / sizes[0];
  return positions(sizes[0]).map((row) =>
    inRows(items.slice(row * length, (row + 1) * length), sizes.slice(1)),
  );
}

/** Types of under 8 bits are packed, so their shape does not describe their storage. */
const rebuildQuantized: KnownCall = ({ args }, { convert }) => {
  const [storage, ...layout] = args.slice(0, 4).map(convert);
  const id = args[0] instanceof Persistent ? listOf(args[0].id) : [];
  const quantizer = convert(args[4]);
  if (!/\dx\dStorage$/.test(pathOf(id[1]) ?? ""))
    return { __class__: "torch.QuantizedTensor", integers: view([storage, ...layout]), quantizer };
  return unread("Kindling has no element type for packed quantized integers", {
    shape: layout[1],
    storage,
    quantizer,
  });
};

function numpyArray(
  type: unknown,
  shape: unknown,
  fortranOrder: boolean,
  data: unknown,
  { convert }: Context,
): unknown {
  // An array of objects is a list of more descriptions.
  if (Array.isArray(data)) return inRows(convert(data) as unknown[], sizesIn(convert(shape)));
  const bytes = bytesIn(data);
  if (!(type instanceof Instance) || !bytes) return undefined;
  const description = (textOf(listOf(type.state)[1]) ?? "") + (textOf(type.args[0]) ?? "");
  return readArrayMember(bytes, { description, fortranOrder, shape: [...sizesIn(convert(shape))] });
}

const firstArgument: KnownCall = ({ args }, { convert }) => convert(args[0]);

export const KNOWN_CALLS = new Map<string | undefined, KnownCall>(
  Object.entries({
    "torch._utils._rebuild_tensor": rebuildTensor,
    "torch._utils._rebuild_tensor_v2": rebuildTensor,
    "torch._utils._rebuild_tensor_v3": rebuildTypedTensor,
    "torch._tensor._rebuild_from_type": rebuildSubclass,
    "torch._tensor._rebuild_from_type_v2": rebuildSubclass,
    "torch._utils._rebuild_parameter": firstArgument,
    "torch._utils._rebuild_parameter_with_state": firstArgument,
    "torch._utils._rebuild_device_tensor_from_numpy": firstArgument,
    "torch._utils._rebuild_device_tensor_from_cpu_tensor": firstArgument,
    "torch.nn.parameter.Parameter": firstArgument,
    "torch.Size": firstArgument,
    "torch.jit._pickle.build_intlist": firstArgument,
    "torch.jit._pickle.build_doublelist": firstArgument,
    "torch.jit._pickle.build_boollist": firstArgument,
    "torch.jit._pickle.build_tensorlist": firstArgument,
    "torch.jit._pickle.restore_type_tag": firstArgument,
    "torch.device": ({ args }) => args.map((part) => textOf(part) ?? Number(part)).join(":"),
    "torch._utils._rebuild_qtensor": rebuildQuantized,
    "torch.storage._load_from_bytes": ({ args }, { readFile }) => {
      const bytes = bytesIn(args[0]);
      return bytes && readFile(bytes);
    },
    "numpy.core.multiarray._reconstruct": ({ state }, context) => {
      const [shape, type, fortranOrder, data] = listOf(state).slice(-4);
      return numpyArray(type, shape, Boolean(fortranOrder), data, context);
    },
    "numpy.core.numeric._frombuffer": ({ args: [data, type, shape, order] }, context) =>
      numpyArray(type, shape, order === "F", data, context),
    "numpy.core.multiarray.scalar": ({ args: [type, data] }, context) => {
      const value = numpyArray(type, [], false, data, context);
      return value instanceof Tensor ? onlyElement(value) : value;
    },
  } satisfies Record<string, KnownCall>),
);
