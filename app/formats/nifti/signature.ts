import { constants, gunzipSync } from "node:zlib";
import { startsWith } from "../format.ts";
import type { Source } from "../io/source.ts";

/** Enough of a gzip file to hold a header. It inflates to no more than 4 MB. */
const PACKED_HEAD = 4096;

export const isGzip = (head: Buffer): boolean => startsWith(head, "\x1f\x8b\x08");

/** A header starts with its own size, which tells its version and its byte order. */
export function headerSizeOf(head: Buffer): [size: number, isBigEndian: boolean] | undefined {
  if (head.length < 4) return undefined;
  const sizes = [head.readInt32LE(), head.readInt32BE()];
  const order = sizes.findIndex((size) => size === 348 || size === 540);
  return order < 0 ? undefined : [sizes[order], order === 1];
}

/** Analyze 7.5, from which NIfTI-1 grew, has none. */
export function hasMagic(head: Buffer): boolean {
  const [size] = headerSizeOf(head) ?? [];
  if (size === 348) return /^n[i+]1\0$/.test(head.toString("latin1", 344, 348));
  return size === 540 && /^n[i+]2\0$/.test(head.toString("latin1", 4, 8));
}

export function isNifti(head: Buffer, source: Source): boolean {
  if (!isGzip(head)) return hasMagic(head);
  // The voxels in an .img file may happen to start as gzip does.
  if (/\.(img|(nii|hdr|img)\.gz)$/i.test(source.path)) return true;
  const packed = source.head(PACKED_HEAD);
  try {
    return hasMagic(gunzipSync(packed, { finishFlush: constants.Z_SYNC_FLUSH }));
  } catch {
    return false;
  }
}
