import type { DType } from "./dtype.ts";

/** The most dimensions that a tensor may have. */
export const MAX_RANK = 32;

/** A strided view of a published storage. Offset and strides count elements, and strides may be negative. */
export interface ViewMetadata {
  readonly storageId: number;
  readonly dtype: DType;
  readonly offset: number;
  readonly shape: readonly number[];
  readonly strides: readonly number[];
}
