// What a notebook sets for itself.
import type { DType } from "../protocol/dtype.ts";
import { naming } from "./declaration/naming.ts";
import { REFUSED, tensorType } from "./declaration/parameters.ts";
import { addon } from "./native/addon.ts";
import { describe, plain } from "./tensor.ts";
import { NAMED_TYPES, className } from "./types/class-names.ts";
import { defaultType, setDefaultType } from "./types/default-type.ts";

export { getNumThreads } from "./host.ts";
export { detectNonFinite } from "./non-finite.ts";

/**
 * Sets how many threads this notebook's kernels and matrix products use.
 * @example torch.setNumThreads(1); torch.getNumThreads() // 1
 */
export function setNumThreads(count: number): void {
  naming("setNumThreads", () => {
    if (!Number.isInteger(plain(count)))
      throw new TypeError(`expected a whole number, but got ${describe(count)}`);
    addon.setThreads(plain(count));
  });
}

function setDefault(caller: string, type: unknown): void {
  const given = tensorType("type").read(type);
  if (given !== REFUSED && given.isCuda)
    throw new TypeError(
      `${caller}: a CUDA class cannot be the default; give { device } where a tensor is made`,
    );
  const dtype = Object.values(NAMED_TYPES).find(
    (named) => given !== REFUSED && named === given.dtype && named !== "bool",
  );
  if (dtype) return setDefaultType(dtype);
  const got = given === REFUSED ? describe(type) : given.dtype;
  throw new TypeError(
    `${caller}: expected a type of numbers that has a class, such as "torch.FloatTensor", but got ${got}`,
  );
}

/**
 * The class name of the default type.
 * @example torch.getDefaultTensorType() // "torch.DoubleTensor"
 */
export function getDefaultTensorType(): string {
  return className(defaultType());
}

/**
 * Sets the default type, by a tensor class or its name. If it is an integer type, fractions are still
 * float64.
 * @example torch.setDefaultTensorType("torch.FloatTensor"); torch.ones(1).dtype // "float32"
 */
export function setDefaultTensorType(type: string | { readonly dtype: DType }): void {
  setDefault("setDefaultTensorType", type);
}

/**
 * The default element type.
 * @example torch.getDefaultDtype() // "float64"
 */
export function getDefaultDtype(): DType {
  return defaultType();
}

/**
 * Sets the default element type.
 * @example torch.setDefaultDtype(torch.float32); torch.rand(1).dtype // "float32"
 */
export function setDefaultDtype(dtype: DType): void {
  setDefault("setDefaultDtype", dtype);
}
