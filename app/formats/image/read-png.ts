// fast-png's decoder is not used: it misreads interlaced images of under 8 bits, inflates without a limit, and fills
// a last row that is cut short with zeros.
import { inflateSync } from "node:zlib";
import { copyRoutine } from "../../torch/elements/copy.ts";
import { checkMemoryFor } from "../../torch/native/collector.ts";
import { HostArray } from "../../torch/native/entry.ts";
import { allocate, type Tensor, viewOf } from "../../torch/tensor.ts";
import { noteExtra, noteStoredForm } from "../extras.ts";
import { flagOf, type Options } from "../format.ts";
import { advance, withProgress } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { BEST_RATIO } from "../encoded/inflate.ts";
import { upright } from "./orientation.ts";
import { parsePng, type Png } from "./png-chunks.ts";
import { channelsOf, pixelsOf, unfilter } from "./png-rows.ts";

/** Each pass's first row and column, and its steps down and across. */
const ONE_PASS = [[0, 0, 1, 1]];
const ADAM7_PASSES = [
  [0, 0, 8, 8],
  [0, 4, 8, 8],
  [4, 0, 8, 4],
  [0, 2, 4, 4],
  [2, 0, 4, 2],
  [0, 1, 2, 2],
  [1, 0, 2, 1],
];
/** Some writers leave a little after the last row. */
const SPARE_BYTES = 1 << 12;

type Pass = Record<"top" | "left" | "down" | "across" | "height" | "width" | "rowBytes", number>;

function passesOf(png: Png): Pass[] {
  return (png.isInterlaced ? ADAM7_PASSES : ONE_PASS)
    .map(([top, left, down, across]) => {
      const height = Math.ceil((png.height - top) / down);
      const width = Math.ceil((png.width - left) / across);
      return {
        top,
        left,
        down,
        across,
        height,
        width,
        rowBytes: Math.ceil((width * png.samples * png.depth) / 8),
      };
    })
    .filter(({ height, width }) => height > 0 && width > 0);
}

function inflate(compressed: Buffer, length: number): Buffer {
  const cutShort = "it is cut short: it holds fewer pixels than its header claims";
  if (length > compressed.length * BEST_RATIO) throw new Error(cutShort);
  const capacity = length + SPARE_BYTES;
  checkMemoryFor(capacity);
  let bytes: Buffer;
  try {
    bytes = inflateSync(compressed, { chunkSize: capacity, maxOutputLength: capacity });
  } catch (error) {
    const cause =
      error instanceof RangeError ? "there are more than its header claims" : (error as Error).message;
    throw new Error(`its pixels are damaged: ${cause}`, { cause: error });
  }
  if (bytes.length < length) throw new Error(cutShort);
  return bytes;
}

/** `bytes` starts at the pass's first row. Each row starts with the number of its filter. */
function placePass(image: Tensor, png: Png, pass: Pass, bytes: Buffer): void {
  const [rowStride, channels] = image.strides;
  const sizes = [pass.width, channels];
  const strides = [pass.across * channels, 1];
  let above: Uint8Array = Buffer.alloc(pass.rowBytes);
  for (let index = 0; index < pass.height; index++) {
    const start = index * (1 + pass.rowBytes);
    const row = bytes.subarray(start + 1, start + 1 + pass.rowBytes);
    unfilter(bytes[start], row, above, Math.ceil((png.samples * png.depth) / 8));
    const pixels = pixelsOf(row, pass.width, png);
    const offset = (pass.top + index * pass.down) * rowStride + pass.left * channels;
    copyRoutine(viewOf(image, sizes, strides, offset), new HostArray(pixels, image.dtype, sizes));
    advance(1 + pass.rowBytes);
    above = row;
  }
}

function decode(png: Png): Tensor {
  const passes = passesOf(png);
  const bytesIn = ({ height, rowBytes }: Pass): number => height * (1 + rowBytes);
  const length = passes.reduce((sum, pass) => sum + bytesIn(pass), 0);
  let bytes = inflate(png.compressed, length);
  const image = allocate(
    [png.height, png.width, channelsOf(png)],
    png.depth === 16 ? "uint16" : "uint8",
    "cpu",
  );
  withProgress("Decoding the image", length, () => {
    for (const pass of passes) {
      placePass(image, png, pass, bytes);
      bytes = bytes.subarray(bytesIn(pass));
    }
  });
  return image;
}

const indicesOf = (png: Png): Tensor =>
  decode({ ...png, isIndexed: true, palette: undefined, transparency: undefined });

export function readPng(source: Source, options: Options): Tensor {
  const isTurned = flagOf(options, "applyExifOrientation", true);
  const wantsIndices = flagOf(options, "indices", false);
  const png = parsePng(source);
  if (wantsIndices && png.samples > 1)
    throw new Error("it has several channels and no palette, and so no indices; load it without that option");
  if (!png.isIndexed && png.depth < 8) noteStoredForm("bits in a sample", () => png.depth);
  // Two entries of a palette may have one colour.
  if (png.isIndexed && !wantsIndices) noteExtra("palette indices", () => indicesOf(png));
  const image = wantsIndices ? indicesOf(png) : decode(png);
  return isTurned ? upright(image, png.exif) : image;
}
