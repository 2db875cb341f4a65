// Since PyTorch 2.9 a JSON file lists a model's weights, and another its constants. Each is a view of an entry that is
// the bytes of a storage, or else an entry of its own that is a pickle.
import { ELEMENT_BYTES, isDType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { checkSizes, type Sizes } from "../../torch/layout/shape.ts";
import { isPlainObject } from "../../torch/members.ts";
import { Storage } from "../../torch/storage.ts";
import { Tensor, allocate } from "../../torch/tensor.ts";
import { within } from "../format.ts";
import { objectIn, type Json } from "../json.ts";
import { unread } from "../members.ts";
import { readWeightList } from "../shards.ts";
import { fromSmallFloats, isSmallFloat } from "../small-floats.ts";
import { loadedView } from "../storage-plan.ts";
import type { Package } from "./package.ts";

/** The numbers of `ScalarType` in PyTorch's export schema. */
// prettier-ignore
const TYPES = new Map<unknown, string>([
  [1, "uint8"], [2, "int8"], [3, "int16"], [4, "int32"], [5, "int64"], [6, "float16"], [7, "float32"], [8, "float64"],
  [9, "complex32"], [10, "complex64"], [11, "complex128"], [12, "bool"], [13, "bfloat16"], [28, "uint16"],
  [29, "float8_e4m3fn"], [30, "float8_e5m2"], [31, "float8_e4m3fnuz"], [32, "float8_e5m2fnuz"], [33, "float8_e8m0fnu"],
  [34, "uint32"], [35, "uint64"],
]);
const STRIDED = 7;

/** The export schema spells a size as `{ "as_int": 3 }`, since it might be a symbol. */
function wholesIn(list: unknown): Sizes {
  const wholes = Array.isArray(list) ? list.map((item: unknown) => objectIn(item).as_int ?? item) : [NaN];
  if (wholes.every((item): item is number => Number.isSafeInteger(item) && Number(item) >= 0)) return wholes;
  throw new Error("it has no valid shape, strides or offset");
}

function view(storage: Storage, sizes: Sizes, strides: unknown, offset: unknown): Tensor {
  if (wholesIn(strides).length !== sizes.length) throw new Error("it has no stride for each dimension");
  return loadedView(storage, wholesIn([offset])[0], sizes, wholesIn(strides));
}

function rawTensor(archive: Package, entry: string, meta: Json): unknown {
  const [type = `number ${Number(meta.dtype)}`, sizes] = [TYPES.get(meta.dtype), wholesIn(meta.sizes)];
  checkSizes(sizes);
  const dtype = isDType(type) ? type : "uint8";
  const stored = archive.shared(`${dtype} elements`, entry, (data) =>
    data.readTensor(
      0,
      [Math.floor(data.size / ELEMENT_BYTES[dtype])],
      dtype,
      "the storage",
      archive.isBigEndian,
    ),
  );
  if (elementCount(sizes) === 0) return allocate(sizes, isDType(type) ? type : "float32", "cpu");
  // PyTorch would give zeros.
  if (stored.numel() === 0)
    return unread(
      "it was exported with no values, as a fake or meta tensor is",
      { shape: sizes },
      { type: `${type} [${sizes.join(", ")}] with no values` },
    );
  if (meta.layout !== STRIDED || !(isDType(type) || isSmallFloat(type))) {
    const reason =
      meta.layout === STRIDED ? `Kindling has no element type for ${type}` : "it is not a strided tensor";
    return unread(reason, {}, { type: JSON.stringify(meta), shape: sizes, bytes: stored });
  }
  const tensor = view(new Storage(stored.memory, dtype), sizes, meta.strides, meta.storage_offset);
  return isSmallFloat(type) ? fromSmallFloats(type, tensor, sizes) : tensor;
}

/** `config` is the name of the list, whose entries lie beside it. */
export function listedPayloads(archive: Package, config: string): [name: string, value: unknown][] {
  const folder = config.slice(0, config.lastIndexOf("/") + 1);
  const { config: payloads } = archive.use(config, readWeightList);
  if (!isPlainObject(payloads)) throw new Error(`its entry "${config}" lists no weights`);
  return Object.entries(payloads).map(([name, payload]) => {
    const { path_name: path, use_pickle: isPickle, tensor_meta: meta } = objectIn(payload);
    if (typeof path !== "string") throw new Error(`it does not say where "${name}" is stored`);
    const read = (): unknown =>
      isPickle ? archive.saved(folder + path) : rawTensor(archive, folder + path, objectIn(meta));
    return [name, within(`"${name}"`, read)];
  });
}

/** AOTInductor may leave weights out of its compiled code. It lists each as (entry, shape, strides, offset). */
export function compiledWeights(archive: Package, config: string): [name: string, value: unknown][] {
  return Object.entries(archive.use(config, readWeightList)).map(([name, given]) => {
    const [path, sizes, strides, offset] = Array.isArray(given) ? (given as unknown[]) : [];
    const whole = archive.saved(`data/weights/${typeof path === "string" ? path : ""}`);
    if (!(whole instanceof Tensor)) return [name, whole];
    return [
      name,
      within(`"${name}"`, () =>
        view(new Storage(whole.memory, whole.dtype), wholesIn(sizes), strides, offset),
      ),
    ];
  });
}
