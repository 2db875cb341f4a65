// What the calls that PyTorch puts in pickles would give. Any other call stays a description.
import { isComplex, isDType } from "../../protocol/dtype.ts";
import { copyOf } from "../../torch/elements/copy.ts";
import { neg } from "../../torch/operations/arithmetic.ts";
import { imag, real } from "../../torch/operations/complex.ts";
import { Storage } from "../../torch/storage.ts";
import type { Tensor } from "../../torch/tensor.ts";
import type { Source } from "../io/source.ts";
import { unread } from "../members.ts";
import { bitsOf, fromSmallFloats, isSmallFloat } from "../small-floats.ts";
import { loadedView } from "../storage-plan.ts";
import { QUANTIZED } from "./layouts.ts";
import { bytesIn, pathOf, sizesIn, textOf, type Instance } from "./pickle-model.ts";
import { loadQuantized } from "./quantized.ts";
import { loadSparse } from "./sparse-layouts.ts";
import { standInFor } from "./storage-types.ts";

export interface Context {
  /** Turns a part of the pickle's description into data. */
  readonly convert: (node: unknown) => unknown;
  /** Reads a PyTorch file that is held as bytes. */
  readonly readFile: (bytes: Source) => unknown;
}

/** Gives undefined for a call that it does not know after all. */
type KnownCall = (call: Instance, context: Context) => unknown;

/** PyTorch may save a view with a flag that says to negate or conjugate it. */
function withFlags(view: Tensor, flags: unknown): Tensor {
  const { neg: negated = false, conj: conjugated = false } = (flags ?? {}) as Record<string, unknown>;
  if (!negated && !conjugated) return view;
  const copy = copyOf(view);
  if (negated) neg(real(copy), { out: real(copy) });
  if (isComplex(copy.dtype) && negated !== conjugated) neg(imag(copy), { out: imag(copy) });
  return copy;
}

function storageIn([node]: unknown[], { convert }: Context): Storage {
  const storage = convert(node);
  if (!(storage instanceof Storage)) throw new Error("a tensor in it has no storage");
  return storage;
}

function view(storage: Storage, [, offset, shape, strides]: unknown[]): Tensor {
  if (!Number.isInteger(offset)) throw new Error("a tensor in it has no valid offset");
  return loadedView(storage, offset as number, sizesIn(shape), sizesIn(strides));
}

const rebuildTensor: KnownCall = ({ args }, context) =>
  withFlags(view(storageIn(args, context), args), context.convert(args[6]));

const rebuildTypedTensor: KnownCall = ({ args }, context) => {
  const storage = storageIn(args, context);
  const type = pathOf(args[6])?.replace("torch.", "") ?? "an unnamed type";
  if (isDType(type))
    return withFlags(view(new Storage(storage.memory, type), args), context.convert(args[7]));
  const [shape, standIn] = [sizesIn(args[2]), standInFor(type)];
  // A flag would change the meaning of the bytes.
  const bytes = standIn && args[7] == null ? view(new Storage(storage.memory, standIn), args) : undefined;
  if (bytes && isSmallFloat(type)) {
    // PyTorch counts the two 4-bit numbers of a byte as one element.
    const sizes = bitsOf(type) === 4 ? [...shape.slice(0, -1), 2 * (shape.at(-1) ?? 1)] : shape;
    return fromSmallFloats(type, bytes, sizes);
  }
  return unread(
    `Kindling has no element type for ${type}`,
    { shape, bytes: storage.elements() },
    bytes && { type, shape, bytes },
  );
};

const rebuildQuantized: KnownCall = (call, context) =>
  loadQuantized(call, storageIn(call.args, context), context.convert(call.args[4]));

const rebuildSparse: KnownCall = (call, { convert }) => loadSparse(call, call.args.map(convert));

export const KNOWN_CALLS = new Map<string, KnownCall>(
  Object.entries({
    "torch._utils._rebuild_tensor": rebuildTensor,
    "torch._utils._rebuild_tensor_v2": rebuildTensor,
    "torch._utils._rebuild_tensor_v3": rebuildTypedTensor,
    [QUANTIZED]: rebuildQuantized,
    "torch._utils._rebuild_sparse_tensor": rebuildSparse,
    "torch._utils._rebuild_sparse_csr_tensor": rebuildSparse,
    "torch.device": ({ args }) => args.map((part) => textOf(part) ?? Number(part)).join(":"),
    "torch.storage._load_from_bytes": ({ args }, { readFile }) => {
      const bytes = bytesIn(args[0]);
      return bytes && readFile(bytes);
    },
  } satisfies Record<string, KnownCall>),
);
