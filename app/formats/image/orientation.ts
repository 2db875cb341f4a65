// EXIF's orientation: how a camera says which way up its stored pixels belong.
import { asContiguous } from "../../torch/elements/copy.ts";
import { flip } from "../../torch/operations/rearranging.ts";
import { transpose } from "../../torch/operations/views.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { startsWith } from "../format.ts";

const ORIENTATION_TAG = 0x0112;
const ENTRY_BYTES = 12;
/** Of TIFF's BYTE, SHORT and LONG. The standard asks for a SHORT. */
const INTEGER_BYTES: Partial<Record<number, number>> = { 1: 1, 3: 2, 4: 4 };
/** The stored dimensions that each orientation reverses. From 5 on, rows and columns then change places. */
const FLIPS: Partial<Record<number, number[]>> = {
  2: [1],
  3: [0, 1],
  4: [0],
  5: [],
  6: [0],
  7: [0, 1],
  8: [1],
};

/** EXIF is a TIFF file, whose first directory describes the image. Without a readable tag, it is 1: upright. */
function orientationIn(exif: Buffer): number {
  const tiff = exif.subarray(startsWith(exif, "Exif\0") ? 6 : 0);
  const isLittleEndian = startsWith(tiff, "II");
  if (tiff.length < 8 || !(isLittleEndian || startsWith(tiff, "MM"))) return 1;
  const read = (position: number, length: number): number =>
    isLittleEndian ? tiff.readUIntLE(position, length) : tiff.readUIntBE(position, length);
  const first = read(4, 4) + 2;
  if (first > tiff.length) return 1;
  const end = Math.min(first + read(first - 2, 2) * ENTRY_BYTES, tiff.length);
  for (let entry = first; entry + ENTRY_BYTES <= end; entry += ENTRY_BYTES) {
    const length = INTEGER_BYTES[read(entry + 2, 2)];
    if (read(entry, 2) === ORIENTATION_TAG && length) return read(entry + 8, length);
  }
  return 1;
}

/** The image as a viewer shows it. */
export function upright(image: Tensor, exif: Buffer | undefined): Tensor {
  const orientation = exif ? orientationIn(exif) : 1;
  const dims = FLIPS[orientation];
  if (!dims) return image;
  const flipped = dims.length > 0 ? flip(image, dims) : image;
  return orientation < 5 ? flipped : asContiguous(transpose(flipped, 0, 1));
}
