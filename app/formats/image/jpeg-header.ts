// What must be known of a JPEG before it is decoded, which jpeg-js does not tell.
import { startsWith } from "../format.ts";
import { ByteReader } from "../io/byte-reader.ts";
import type { Source } from "../io/source.ts";

const START_OF_SCAN = 0xda;
const ADOBE = 0xee;
/** Baseline, extended and progressive, all with Huffman codes. */
const READABLE_FRAMES = [0xc0, 0xc1, 0xc2];
const OTHER_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];

export interface JpegHeader {
  readonly height: number;
  readonly width: number;
  readonly components: number;
  /** In all components, after subsampling. */
  readonly samples: number;
  /** Whether three components are red, green and blue, and not the usual luma and chroma. */
  readonly isRgb: boolean;
  readonly scanPosition: number;
}

export const isJpeg = (head: Buffer): boolean => startsWith(head, "\xff\xd8\xff");

function nextMarker(reader: ByteReader): number {
  let [previous, byte] = [0, 0];
  while (previous !== 0xff || byte === 0xff || byte === 0) [previous, byte] = [byte, reader.unsigned(1)];
  return byte;
}

function parseFrame(frame: Buffer | undefined): Omit<JpegHeader, "scanPosition"> {
  if (!frame || frame.length < 6 + 3 * (frame[5] ?? 0))
    throw new Error("its frame header is missing or damaged");
  const [precision, components] = [frame[0], frame[5]];
  if (precision !== 8) throw new Error(`it has ${precision} bits in a sample, and only 8 can be read`);
  if (![1, 3, 4].includes(components))
    throw new Error(`it has ${components} components, and only grey, colour and CMYK can be read`);
  const [height, width] = [frame.readUInt16BE(1), frame.readUInt16BE(3)];
  const entries = Array.from({ length: components }, (_, index) => frame.subarray(6 + 3 * index));
  const densities = entries.map(([, factors]) => (factors >> 4) * (factors & 15));
  if (densities.includes(0)) throw new Error("its frame header is missing or damaged");
  const samples = (height * width * densities.reduce((sum, each) => sum + each)) / Math.max(...densities);
  const isRgb = String.fromCharCode(...entries.map(([name]) => name)) === "RGB";
  return { height, width, components, samples, isRgb };
}

export function readJpegHeader(source: Source): JpegHeader {
  if (!isJpeg(source.head(3))) throw new Error("it does not start as a JPEG file does");
  const reader = new ByteReader(source, "the header");
  reader.skip(2);
  let frame: Buffer | undefined;
  let adobeTransform: number | undefined;
  for (let marker = nextMarker(reader); marker !== START_OF_SCAN; marker = nextMarker(reader)) {
    if (OTHER_FRAMES.includes(marker))
      throw new Error("it is a lossless, hierarchical or arithmetic-coded JPEG; convert it to PNG first");
    const segment = reader.bytes(reader.bytes(2).readUInt16BE() - 2);
    if (READABLE_FRAMES.includes(marker)) frame ??= segment;
    if (marker === ADOBE && startsWith(segment, "Adobe")) adobeTransform = segment[11];
  }
  const header = parseFrame(frame);
  const isRgb = adobeTransform === undefined ? header.isRgb : adobeTransform === 0;
  return { ...header, isRgb, scanPosition: reader.position };
}
