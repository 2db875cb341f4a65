import type { Format } from "../format.ts";
import { readJpeg } from "./read-jpeg.ts";
import { readPng } from "./read-png.ts";
import { isJpeg, isPng } from "./signature.ts";
import { writePng } from "./write-png.ts";

export interface ImageOptions {
  /** Whether the image is turned as its EXIF orientation says. It is, by default. */
  readonly applyExifOrientation?: boolean;
  /** For a label mask: gives each pixel's index in the palette, or its stored grey value, and not its colour. */
  readonly indices?: boolean;
}

export const png: Format = {
  extensions: [".png"],
  recognizes: isPng,
  holdsOnly: "one array",
  isCopied: true,
  readOptions: ["applyExifOrientation", "indices"],
  read: readPng,
  write: writePng,
};

export const jpeg: Format = {
  extensions: [".jpg", ".jpeg"],
  recognizes: isJpeg,
  readOptions: ["applyExifOrientation"],
  read: readJpeg,
};
