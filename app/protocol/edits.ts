// Changing a tensor's elements from the window.
import type { Picks } from "./slicing.ts";
import type { TileValues } from "./tiles.ts";
import type { VariablePath } from "./variable-path.ts";
import { viewBytes } from "./view-geometry.ts";
import type { ViewMetadata } from "./view.ts";

/** The most elements that are copied or pasted as text. */
export const MAX_TEXT_ELEMENTS = 100_000;
/** The most that one edit may change. Undo keeps both its old and its new values. */
export const MAX_EDIT_BYTES = 128 * 2 ** 20;

export const EXPORT_FORMATS = ["npy", "csv"] as const;
export type ExportFormat = (typeof EXPORT_FORMATS)[number];

export interface Exported {
  readonly name: string;
  /** Whatever the user would not expect of the file. */
  readonly remarks: readonly string[];
}

/** Text that has been read as elements, row by row. */
export interface ValueBlock {
  readonly rows: number;
  readonly columns: number;
  readonly values: TileValues;
}

export interface EditTarget {
  /** The tensor as the window last saw it. */
  readonly view: ViewMetadata;
  /** Set for a variable, which a running cell may have moved to another storage since. */
  readonly path?: VariablePath;
}

export type Edit =
  /** `values` holds one element for all of the part, or one for each of its elements in row-major order. */
  | { readonly kind: "write"; readonly picks: Picks; readonly values: TileValues }
  | { readonly kind: "undo" | "redo" };

const layoutOf = ({ storageId, dtype, offset, shape, strides }: ViewMetadata): string =>
  JSON.stringify([storageId, dtype, offset, shape, strides]);

/** Whether an index means the same element in both. */
export const isSameView = (a: ViewMetadata, b: ViewMetadata): boolean => layoutOf(a) === layoutOf(b);

/** False only when no two elements can be the same place in the storage. */
function mayRepeatElements({ shape, strides }: ViewMetadata): boolean {
  const dimensions = shape
    .map((size, dimension) => ({ size, stride: Math.abs(strides[dimension]) }))
    .filter(({ size }) => size > 1)
    .sort((a, b) => a.stride - b.stride);
  let reach = 0;
  for (const { size, stride } of dimensions) {
    if (stride <= reach) return true;
    reach += stride * (size - 1);
  }
  return false;
}

/** Why a part of a view cannot be written, if it cannot. */
export function refusalToWrite(view: ViewMetadata, part?: ViewMetadata): string | undefined {
  if (mayRepeatElements(view))
    return "This view is expanded or overlaps itself, so its elements share memory. Edit a clone() of it.";
  if (part && viewBytes(part) > MAX_EDIT_BYTES)
    return `An edit can change at most ${MAX_EDIT_BYTES / 2 ** 20} MiB, so that it can be undone. Insert the selection as code, and fill it there.`;
  return undefined;
}
