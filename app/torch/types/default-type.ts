import { isFloating, type DType } from "../../protocol/dtype.ts";

let current: DType = "float64";

export function defaultType(): DType {
  return current;
}

export function setDefaultType(dtype: DType): void {
  current = dtype;
}

/** The type that integers become where a fraction is needed. As in Torch7, the default may be an integer type. */
export function defaultFloatingType(): DType {
  return isFloating(current) ? current : "float64";
}
