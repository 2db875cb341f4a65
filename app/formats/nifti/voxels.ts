// The voxels as a tensor of the numbers that they stand for.
import { ELEMENT_BYTES, isComplex, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { fromNested } from "../../torch/elements/nested.ts";
import { checkSizes, contiguousStrides } from "../../torch/layout/shape.ts";
import { add, mul } from "../../torch/operations/arithmetic.ts";
import { to } from "../../torch/operations/conversion.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { computed } from "../encoded/lazy.ts";
import type { Source } from "../io/source.ts";
import { shapeOf } from "./geometry.ts";
import type { Header } from "./header.ts";

/** By their codes, with the number of channels for colours. */
const TYPES: Record<number, [dtype: DType, channels?: number] | undefined> = {
  2: ["uint8"],
  4: ["int16"],
  8: ["int32"],
  16: ["float32"],
  32: ["complex64"],
  64: ["float64"],
  128: ["uint8", 3],
  256: ["int8"],
  512: ["uint16"],
  768: ["uint32"],
  1024: ["int64"],
  1280: ["uint64"],
  1792: ["complex128"],
  2304: ["uint8", 4],
};
const OTHER_TYPES: Record<number, string | undefined> = {
  1: "single bits",
  1536: "float128",
  2048: "complex256",
};

export function typeOf({ fields: { datatype } }: Header): [dtype: DType, channels?: number] {
  const type = TYPES[datatype];
  if (type) return type;
  throw new Error(
    `its voxels are ${OTHER_TYPES[datatype] ?? `of the unknown type ${datatype}`}, which no tensor holds; ` +
      "save it again with another data type",
  );
}

export function voxelBytes(header: Header): number {
  const [[dtype, channels = 1], sizes] = [typeOf(header), shapeOf(header)];
  checkSizes([...sizes, channels, ELEMENT_BYTES[dtype]]);
  return elementCount(sizes) * channels * ELEMENT_BYTES[dtype];
}

/** Nothing if the stored values stand for themselves, as colours always do. */
export function scalingOf(header: Header): [slope: number, intercept: number] | undefined {
  const { version, fields, glmax, glmin } = header;
  let { scl_slope: slope, scl_inter: intercept } = fields;
  if (version === 0) {
    // SPM keeps a slope in the same place, and otherwise maps the stored range onto the calibrated one.
    if (slope === 0 || !Number.isFinite(slope)) {
      slope = (fields.cal_max - fields.cal_min) / (glmax - glmin);
      intercept = fields.cal_min - slope * glmin;
    } else if (!Number.isFinite(intercept)) intercept = 0;
  }
  if (slope === 0 || !Number.isFinite(slope) || (slope === 1 && intercept === 0) || typeOf(header)[1])
    return undefined;
  if (Number.isFinite(intercept)) return [slope, intercept];
  throw new Error(
    `its scl_slope is ${slope}, but its scl_inter is ${intercept}; set that with nifti_tool -mod_hdr`,
  );
}

/** `stored` is a vector. An intercept moves only the real part of a complex number, as in nibabel. */
function scaled(stored: Tensor, slope: number, intercept: number): Tensor {
  if (!isComplex(stored.dtype)) return computed(() => add(mul(to(stored, "float64"), slope), intercept));
  const count = stored.numel();
  const partType = stored.dtype === "complex64" ? "float32" : "float64";
  const parts = new Tensor(stored.memory, partType, 2 * stored.offset, [count, 2], [2, 1]);
  const shift = fromNested([intercept, 0], "float64");
  const { memory } = computed(() => add(mul(to(parts, "float64"), slope), shift));
  return new Tensor(memory, "complex128", 0, [count], [1]);
}

/** A column-major view. A voxel's channels lie together, and are the last dimension. */
export function readVoxels(header: Header, data: Source): Tensor {
  const [[dtype, channels], sizes, scaling] = [typeOf(header), shapeOf(header), scalingOf(header)];
  const count = elementCount(sizes) * (channels ?? 1);
  const stored = data.readTensor(
    0,
    [count],
    dtype,
    "its voxels",
    header.isBigEndian && ELEMENT_BYTES[dtype] > 1,
  );
  const values = scaling ? scaled(stored, ...scaling) : stored;
  const strides = contiguousStrides(sizes.toReversed()).toReversed();
  return channels
    ? viewOf(values, [...sizes, channels], [...strides.map((stride) => stride * channels), 1])
    : viewOf(values, sizes, strides);
}
