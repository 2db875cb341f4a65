import type { DType } from "../../protocol/dtype.ts";
import { NAMED_TYPES } from "../../torch/types/class-names.ts";

export const UNTYPED_STORAGE = "UntypedStorage";

/** The types that have a storage class in PyTorch's files. Any other is saved in an untyped storage. */
export const STORAGE_CLASSES = new Map<DType, string>(
  Object.entries({ ...NAMED_TYPES, ComplexFloat: "complex64", ComplexDouble: "complex128" } as const).map(
    ([word, dtype]) => [dtype, `${word}Storage`],
  ),
);

const TYPES = new Map<string, DType>([
  ...[...STORAGE_CLASSES].map(([dtype, name]) => [name, dtype] as const),
  [UNTYPED_STORAGE, "uint8"],
  ["QUInt8Storage", "uint8"],
  ["QUInt4x2Storage", "uint8"],
  ["QUInt2x4Storage", "uint8"],
  ["QInt8Storage", "int8"],
  ["QInt32Storage", "int32"],
]);

/** From a path such as torch.FloatStorage or torch.cuda.FloatStorage. */
export function typeOfStorageClass(path: string): DType {
  const dtype = TYPES.get(path.slice(path.lastIndexOf(".") + 1));
  if (!dtype) throw new Error(`it has a storage of the unknown class ${path}`);
  return dtype;
}

/** PyTorch's element types that Kindling lacks, by their width. */
const STAND_INS: [RegExp, DType][] = [
  [/^(float8_(e4m3fnuz|e5m2fnuz|e8m0fnu)|float4_e2m1fn_x2|bits(1x8|2x4|4x2|8)|u?int[1-7])$/, "uint8"],
  [/^bits16$/, "uint16"],
  [/^b?complex32$/, "uint32"],
];

/** A type that can carry the bits of one that Kindling lacks. */
export const standInFor = (type: string): DType | undefined =>
  STAND_INS.find(([names]) => names.test(type))?.[1];
