// An array of Python objects, whose elements in a .npy file are one pickle of the whole array.
import { faultOf } from "../../torch/native/addon.ts";
import { Tensor } from "../../torch/tensor.ts";
import { ByteReader } from "../io/byte-reader.ts";
import { bytesWrittenBy } from "../io/sink.ts";
import { Source } from "../io/source.ts";
import { bytesOf } from "../members.ts";
import { WRAPPER } from "../pickle/joblib.ts";
import { PickleReader } from "../pickle/pickle-reader.ts";
import { whyRefused } from "../pytorch/allowed-calls.ts";
import { Describer } from "../pytorch/describer.ts";
import { numpyPartsOf } from "../pytorch/numpy-values.ts";
import { Instance, pathOf, sizesIn } from "../pytorch/pickle-model.ts";
import { pickled } from "../pytorch/pickler.ts";
import { Unpickler } from "../pytorch/unpickler.ts";
import { headerOf, unreadArray, withHeader } from "./arrays.ts";
import type { NpyHeader } from "./npy-header.ts";
import { snapshotOf } from "./snapshot.ts";

/** By the header, since the value may be a number or text. */
const pickles = new WeakMap<NpyHeader, [bytes: Tensor, isUnchanged: (value: unknown) => boolean]>();

/** A pickle that cannot be followed is unread. */
export function readObjects(data: Source, header: NpyHeader): [value: unknown, end: number] {
  const reader = new ByteReader(data, "the pickle");
  let value;
  let end = data.size;
  try {
    value = new PickleReader(reader).next();
    end = reader.position;
  } catch (error) {
    if (faultOf(error) !== undefined) throw error;
    value = unreadArray(data, header, (error as Error).message);
  }
  pickles.set(header, [bytesOf(data.part(0, end, "the pickle")), snapshotOf(value)]);
  return [withHeader(value, header), end];
}

/** Undefined if it is no longer an array of objects, or holds a tensor that never was a NumPy array. */
function pickledAgain(name: string, value: unknown, header: NpyHeader): [NpyHeader, Tensor] | undefined {
  const describer = new Describer();
  const array = describer.describeRoot(value);
  const parts = numpyPartsOf(array);
  if (!Array.isArray(parts?.data) || describer.storages.finish().length > 0) return undefined;
  const pieces = pickled(array, () => `"${name}"`);
  const [bytes] = bytesWrittenBy((sink) =>
    pieces.forEach((piece) => (piece instanceof Tensor ? sink.elements(piece) : sink.write(piece))),
  );
  return [{ ...header, shape: [...sizesIn(parts.shape)] }, bytesOf(Source.ofBuffer(bytes))];
}

/** The header and pickle for what was loaded as objects. It is written only if a .pt file could hold its calls. */
export function pickleOf(name: string, value: unknown, header: NpyHeader): [NpyHeader, Tensor] | undefined {
  const [bytes, isUnchanged] = pickles.get(header) ?? [];
  if (!bytes || !isUnchanged) return undefined;
  if (!isUnchanged(value))
    return headerOf(value) === header && !header.record ? pickledAgain(name, value, header) : undefined;
  const reader = new ByteReader(Source.ofBytes(bytes, ""), "the pickle");
  // Python makes every call, even one whose result is dropped. And it would run what follows joblib's wrapper.
  const check = (node: unknown): unknown => {
    if (WRAPPER.test(pathOf(node) ?? ""))
      throw new TypeError(`"${name}" has joblib's arrays, which NumPy cannot read`);
    const refusal = node instanceof Instance && whyRefused(node);
    if (refusal) throw new TypeError(`"${name}" ${refusal}`);
    return node;
  };
  new Unpickler(reader, check).read();
  return [header, bytes];
}
