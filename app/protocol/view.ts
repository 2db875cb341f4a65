import type { Device } from "./device.ts";
import type { DType } from "./dtype.ts";

/** The most dimensions that a tensor may have. */
export const MAX_RANK = 32;

/** The engine in the process of the window or the command itself. */
export const LOCAL_ENGINE_ID = 0;

/** A published storage. Each engine numbers its own. */
export interface StorageName {
  readonly engineId: number;
  readonly storageId: number;
}

export function isSameStorage(a: StorageName, b: StorageName | undefined): boolean {
  return a.storageId === b?.storageId && a.engineId === b.engineId;
}

/** A strided view of a published storage. Offset and strides count elements, and strides may be negative. */
export interface ViewMetadata extends StorageName {
  readonly dtype: DType;
  readonly offset: number;
  readonly shape: readonly number[];
  readonly strides: readonly number[];
  /** Left out for the CPU. It is for showing: the storage itself knows where it is. */
  readonly device?: Device;
}

/**
 * What the inspector reads: a view, or that view minus another of its shape. A difference is worked out as it is
 * read, so it takes no memory and follows both tensors.
 */
export interface Operand extends ViewMetadata {
  readonly minus?: ViewMetadata;
}
