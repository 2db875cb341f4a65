// The structure of a JPEG file: what must be known before it is decoded, and what the decoder passes over.
import { createHash } from "node:crypto";
import { noteBytesAfter, noteExtraBytes, noteStoredForm } from "../extras.ts";
import { startsWith } from "../format.ts";
import type { Source } from "../io/source.ts";
import { checkFileSize, checkImageSize } from "./limits.ts";
import { isJpeg } from "./signature.ts";

const PROGRESSIVE = 0xc2;
const END_OF_IMAGE = 0xd9;
const START_OF_SCAN = 0xda;
const APP1 = 0xe1;
/** Baseline, extended and progressive, all with Huffman codes. */
const READABLE_FRAMES = [0xc0, 0xc1, PROGRESSIVE];
const OTHER_FRAMES = [0xc3, 0xc5, 0xc6, 0xc7, 0xc9, 0xca, 0xcb, 0xcd, 0xce, 0xcf];
/** Each scan of a few bytes costs a pass over the whole image. Encoders write about ten. */
const MOST_SCANS = 500;
/** A block of 64 samples takes at least one bit. */
const MOST_SAMPLES_PER_BYTE = 64 * 8;
const CUT_SHORT = "it is cut short: it holds fewer pixels than its header claims";

interface Frame {
  readonly height: number;
  readonly width: number;
  /** 1 for grey, 3 for colour and 4 for CMYK. */
  readonly components: number;
  /** In all components, after subsampling. */
  readonly samples: number;
}

export interface Jpeg extends Frame {
  /** Up to the end of the first image. */
  readonly bytes: Buffer;
  readonly exif?: Buffer;
}

/** After 0xFF, any other byte is part of a scan, padding, or a restart marker. */
const endsScan = (byte: number): boolean => byte >= 0xc0 && byte !== 0xff && (byte < 0xd0 || byte > 0xd8);

/** The position after the next marker. */
function nextMarker(bytes: Buffer, from: number): number {
  for (let found = bytes.indexOf(0xff, from); found >= 0; found = bytes.indexOf(0xff, found + 1))
    if (endsScan(bytes[found + 1])) return found + 2;
  throw new Error(CUT_SHORT);
}

function parseFrame(frame: Buffer): Frame {
  const damaged = "its frame header is damaged";
  if (frame.length < 6 + 3 * (frame[5] ?? 0)) throw new Error(damaged);
  const [precision, components] = [frame[0], frame[5]];
  if (precision !== 8) throw new Error(`it has ${precision} bits in a sample, and only 8 can be read`);
  if (![1, 3, 4].includes(components))
    throw new Error(`it has ${components} components, and only grey, colour and CMYK can be read`);
  const [height, width] = [frame.readUInt16BE(1), frame.readUInt16BE(3)];
  checkImageSize(height, width, components);
  const factors = Array.from({ length: components }, (_, index) => frame[7 + 3 * index]);
  const densities = factors.map((both) => (both >> 4) * (both & 15));
  if (densities.includes(0)) throw new Error(damaged);
  const samples = (height * width * densities.reduce((sum, each) => sum + each)) / Math.max(...densities);
  return { height, width, components, samples };
}

function digestOfParts(parts: readonly Source[]): string {
  const hash = createHash("sha256");
  for (const part of parts) for (const piece of part.pieces()) hash.update(piece);
  return `SHA-256 ${hash.digest("hex").slice(0, 32)}`;
}

export function parseJpeg(source: Source): Jpeg {
  if (!isJpeg(source.head(3))) throw new Error("it does not start as a JPEG file does");
  checkFileSize(source.size);
  const bytes = source.readBytes(0, source.size, "the image");
  let frame: Frame | undefined;
  let exif: Buffer | undefined;
  let isProgressive = false;
  let scans = 0;
  const coded: Source[] = [];
  let position = nextMarker(bytes, 2);
  for (let marker; (marker = bytes[position - 1]) !== END_OF_IMAGE;) {
    if (OTHER_FRAMES.includes(marker))
      throw new Error("it is a lossless, hierarchical or arithmetic-coded JPEG; convert it to PNG first");
    if (marker === START_OF_SCAN && ++scans > MOST_SCANS)
      throw new RangeError(`it has more than the limit of ${MOST_SCANS} scans`);
    const end = position + Math.max(2, bytes[position] * 256 + bytes[position + 1]);
    if (!(end <= bytes.length)) throw new Error(CUT_SHORT);
    const segment = bytes.subarray(position + 2, end);
    if (READABLE_FRAMES.includes(marker)) frame ??= parseFrame(segment);
    isProgressive ||= marker === PROGRESSIVE;
    // Some cameras leave a sequential scan's range of coefficients unset. It is always all of them.
    if (marker === START_OF_SCAN && !isProgressive && segment.length > 3)
      segment.set([0, 63, 0], segment.length - 3);
    if (marker === APP1 && startsWith(segment, "Exif\0")) exif ??= segment;
    const next = nextMarker(bytes, end);
    if (marker >= 0xe0) {
      const name = marker === 0xfe ? "comment" : `APP${marker - 0xe0} segment`;
      noteExtraBytes(name, source.part(position + 2, segment.length, name));
    } else coded.push(source.part(position - 2, next - position, "the coded data"));
    position = next;
  }
  if (!frame) throw new Error("its frame header is missing");
  if (frame.samples > position * MOST_SAMPLES_PER_BYTE) throw new Error(CUT_SHORT);
  // Decoding rounds, clamps and mixes inks, so other coefficients can give the same pixels.
  noteStoredForm("coded data", () => digestOfParts(coded));
  noteBytesAfter(source, position);
  return { ...frame, exif, bytes: bytes.subarray(0, position) };
}
