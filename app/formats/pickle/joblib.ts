// joblib pickles a wrapper in place of each NumPy array, and writes the elements straight after that wrapper's state.
import type { ByteReader } from "../io/byte-reader.ts";
import { byteCountOf } from "../numpy/arrays.ts";
import { isPickled } from "../numpy/record-types.ts";
import { objectLayoutOf, slotsOf } from "../pytorch/layouts.ts";
import { RECONSTRUCT, headerIn } from "../pytorch/numpy-values.ts";
import {
  Bytes,
  Instance,
  callOf,
  globalAt,
  isPlainDictionary,
  pathOf,
  textOf,
  tuple,
} from "../pytorch/pickle-model.ts";

/** scikit-learn once had a copy of joblib. */
export const WRAPPER = /(?:^|\.)joblib\.numpy_pickle(?:_compat)?\.(NumpyArrayWrapper|Z?NDArrayWrapper)$/;

/**
 * For an object that has just been given its state: if it is such a wrapper, the array as NumPy itself would have
 * pickled it. An array of objects is a further pickle, which `readInner` describes.
 */
export function inlineArrayFor(wrapper: Instance, reader: ByteReader, readInner: () => unknown): unknown {
  const { state } = wrapper;
  if (
    !isPlainDictionary(state) ||
    state.pairs.length > 16 ||
    !/^(sklearn|joblib|copyreg)/.test(pathOf(wrapper.callable) ?? "")
  )
    return undefined;
  const kind = WRAPPER.exec(pathOf(objectLayoutOf(wrapper).type) ?? "")?.[1];
  if (!kind) return undefined;
  if (kind !== "NumpyArrayWrapper")
    throw new Error(
      "a joblib before 0.10 put its arrays in other files; load it with a later joblib, and dump it again",
    );
  const slots = slotsOf(state.pairs, false);
  const [type, shape, order, alignment] = ["dtype", "shape", "order", "numpy_array_alignment_bytes"].map(
    (name) => slots.get(name)?.[1],
  );
  if (!(type instanceof Instance)) throw new Error("an array in it has no type");
  const fortranOrder = textOf(order) === "F";
  const header = headerIn({ type, shape, fortranOrder, data: undefined });
  if (isPickled(header)) return readInner();
  if (alignment != null) reader.skip(reader.unsigned(1));
  const data = new Bytes(reader.skip(byteCountOf(header) ?? NaN, "an array"));
  return Object.assign(callOf(RECONSTRUCT, globalAt("numpy.ndarray"), tuple([0]), new Bytes("b")), {
    state: tuple([1, shape, type, fortranOrder, data]),
  });
}
