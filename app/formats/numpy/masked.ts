// Masked elements as NaN.
import { ELEMENT_BYTES, isComplex, isFloating } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { areEqual, contiguousStrides } from "../../torch/layout/shape.ts";
import { isPlainObject } from "../../torch/members.ts";
import { gt, lt } from "../../torch/operations/comparison.ts";
import { to } from "../../torch/operations/conversion.ts";
import { any } from "../../torch/operations/logic.ts";
import { where } from "../../torch/operations/ternary.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { withKeyKinds } from "../dictionaries.ts";
import { computed } from "../encoded/lazy.ts";
import { noteStoredForm } from "../extras.ts";
import { warn } from "../io/progress.ts";
import type { NpyHeader } from "./npy-header.ts";
import { fieldWidthOf, type RecordType } from "./record-types.ts";

/** A mask has a bool for each field, with no padding. */
function maskTypeFor({ fields }: RecordType): RecordType {
  let width = 0;
  const masks = fields.map(({ name, shape, type }) => {
    const mask = { name, shape, offset: width, type: typeof type === "string" ? "|b1" : maskTypeFor(type) };
    width += fieldWidthOf(mask);
    return mask;
  });
  return { width, fields: masks };
}

export const maskHeaderFor = ({ record, fortranOrder, shape }: NpyHeader): NpyHeader => ({
  description: record ? "V" : "|b1",
  record: record && maskTypeFor(record),
  fortranOrder,
  shape,
});

const holdsAny = (test: Tensor): boolean => test.numel() > 0 && any(test) === true;

/** Float64 holds every integer up to 2^53. */
function mightRound(data: Tensor, mask: Tensor): boolean {
  if (ELEMENT_BYTES[data.dtype] < 8) return false;
  const isBeyond = (test: () => Tensor): boolean => holdsAny(computed(() => where(mask, false, test())));
  // A uint64 of 2^63 or more is negative here.
  const signed = new Tensor(data.memory, "int64", data.offset, data.sizes, data.strides);
  const least = data.dtype === "int64" ? -(2n ** 53n) : 0n;
  return isBeyond(() => gt(signed, 2n ** 53n)) || isBeyond(() => lt(signed, least));
}

/** Both parts are masked, as a last dimension of 2. */
function maskedComplex({ memory, dtype, offset, sizes, strides }: Tensor, mask: Tensor): Tensor {
  const partType = dtype === "complex64" ? "float32" : "float64";
  const parts = new Tensor(
    memory,
    partType,
    2 * offset,
    [...sizes, 2],
    [...strides.map((stride) => 2 * stride), 1],
  );
  const masked = computed(() => where(viewOf(mask, [...sizes, 1], [...mask.strides, 0]), NaN, parts));
  return new Tensor(masked.memory, dtype, 0, sizes, contiguousStrides(sizes));
}

function maskedTensor(data: Tensor, mask: Tensor): unknown {
  if (data.numel() === 0) return data;
  if (isComplex(data.dtype)) return maskedComplex(data, mask);
  if (isFloating(data.dtype)) return computed(() => where(mask, NaN, data));
  if (!holdsAny(mask)) return data;
  if (mightRound(data, mask)) {
    warn("a masked array has integers that float64 would round, so it loads as its data and its mask");
    return { data, mask };
  }
  return computed(() => where(mask, NaN, to(data, ELEMENT_BYTES[data.dtype] <= 2 ? "float32" : "float64")));
}

/** `mask` is a bool tensor, or for records an object of those. What has no place for NaN is given as `{ data, mask }`. */
export function withMask(data: unknown, mask: unknown): unknown {
  if (isPlainObject(data) && isPlainObject(mask))
    return withKeyKinds(
      Object.fromEntries(Object.entries(data).map(([name, field]) => [name, withMask(field, mask[name])])),
    );
  if (!(mask instanceof Tensor) || (data instanceof Tensor && !areEqual(data.sizes, mask.sizes)))
    throw new Error("a masked array in it has a mask that does not suit its data");
  const isMasked = asType(mask, "bool");
  if (!(data instanceof Tensor)) return holdsAny(isMasked) ? { data, mask } : data;
  noteStoredForm("under a mask", () => (holdsAny(isMasked) ? { data, mask } : undefined));
  return maskedTensor(data, isMasked);
}
