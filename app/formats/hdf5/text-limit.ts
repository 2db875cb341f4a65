// How much one member of an HDF5, NetCDF or MATLAB file may put in the JavaScript heap, as text or as an attribute.
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Sizes } from "../../torch/layout/shape.ts";

export const LARGEST_TEXT = 2 ** 27;
export const TOO_MUCH_TEXT = "it is over the limit of 128 MiB for text and attributes";
/** What a string or a reference counts as, at least. */
const ITEM_BYTES = 16;

/** Even an empty array may be a vast nest of empty ones. */
export const nestedCount = (shape: Sizes): number => elementCount(shape.map((length) => length || 1));

/** What nested arrays of strings or references count as, if each has so many bytes. */
export const nestedBytes = (shape: Sizes, each = 0): number =>
  nestedCount(shape) * Math.max(each, ITEM_BYTES);
