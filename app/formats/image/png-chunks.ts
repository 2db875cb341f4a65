// The structure of a PNG file.
import { crc32 } from "node:zlib";
import { checkMemoryFor } from "../../torch/native/collector.ts";
import { noteBytesAfter, noteExtra, noteExtraBytes } from "../extras.ts";
import { ByteReader } from "../io/byte-reader.ts";
import { Source } from "../io/source.ts";
import { type Unread, bytesOf, unread } from "../members.ts";
import { checkFileSize, checkImageSize } from "./limits.ts";
import { PNG_SIGNATURE, isPng } from "./signature.ts";

const PALETTE_TYPE = 3;
const COLOR_TYPES = new Map([
  [0, { samples: 1, depths: [1, 2, 4, 8, 16] }],
  [2, { samples: 3, depths: [8, 16] }],
  [PALETTE_TYPE, { samples: 1, depths: [1, 2, 4, 8] }],
  [4, { samples: 2, depths: [8, 16] }],
  [6, { samples: 4, depths: [8, 16] }],
]);

interface Header {
  readonly height: number;
  readonly width: number;
  /** Bits in a sample. */
  readonly depth: number;
  /** Samples in a pixel, as it is stored. */
  readonly samples: number;
  readonly isIndexed: boolean;
  readonly isInterlaced: boolean;
}

export interface Png extends Header {
  readonly palette?: Buffer;
  readonly transparency?: Buffer;
  readonly exif?: Buffer;
  readonly compressed: Buffer;
}

function parseHeader(bytes: Buffer): Header {
  const [depth, colorType, compression, filtering, interlacing] = bytes.subarray(8);
  const type = COLOR_TYPES.get(colorType);
  if (bytes.length !== 13 || !type?.depths.includes(depth) || compression || filtering || interlacing > 1)
    throw new Error("its header describes no known kind of PNG");
  const [width, height] = [bytes.readUInt32BE(0), bytes.readUInt32BE(4)];
  const { samples } = type;
  checkImageSize(height, width, samples * Math.ceil(depth / 8));
  return {
    height,
    width,
    depth,
    samples,
    isIndexed: colorType === PALETTE_TYPE,
    isInterlaced: interlacing > 0,
  };
}

/** The chunks that decide the pixels. Text, colour profiles and later frames are passed over unchecked. */
function* chunksOf(source: Source): Generator<[name: string, data: Buffer], undefined> {
  const reader = new ByteReader(source, "the image");
  reader.skip(PNG_SIGNATURE.length);
  for (;;) {
    const length = reader.bytes(4).readUInt32BE();
    const name = reader.bytes(4).toString("latin1");
    if (name === "IEND") return void noteBytesAfter(source, Math.min(reader.position + 4, source.size));
    if (!["IHDR", "PLTE", "tRNS", "eXIf", "IDAT"].includes(name)) {
      if (!/^[a-z][a-zA-Z]{3}$/.test(name))
        throw new Error("it has a chunk of no known kind, so it is damaged");
      const passed = reader.skip(length);
      if (name === "fdAT") noteExtra(`${name} chunk`, () => laterFrame(passed));
      // The time of saving differs between any two files.
      else if (name !== "tIME") noteExtraBytes(`${name} chunk`, passed);
      reader.skip(4);
      continue;
    }
    const data = reader.bytes(length);
    if (reader.bytes(4).readUInt32BE() !== crc32(Buffer.concat([Buffer.from(name), data])))
      throw new Error(`the checksum of its ${name} chunk is wrong, so it is damaged`);
    if (name !== "IHDR" && name !== "IDAT") noteExtraBytes(`${name} chunk`, Source.ofBuffer(data));
    yield [name, data];
  }
}

function laterFrame(data: Source): Unread {
  return unread(
    "it is a later frame of an animation",
    {},
    { type: "bytes", bytes: bytesOf(data), isArray: true },
  );
}

export function parsePng(source: Source): Png {
  if (!isPng(source.head(PNG_SIGNATURE.length))) throw new Error("it does not start as a PNG file does");
  checkFileSize(source.size);
  // The chunks are held twice: apart, and joined.
  checkMemoryFor(2 * source.size);
  const chunks = chunksOf(source);
  const first = chunks.next().value;
  if (first?.[0] !== "IHDR") throw new Error("it has no header");
  const header = parseHeader(first[1]);
  const pieces: Buffer[] = [];
  const others = new Map<string, Buffer>();
  for (const [name, data] of chunks) {
    if (name === "IDAT") pieces.push(data);
    else others.set(name, data);
  }
  if (header.isIndexed && !others.has("PLTE")) throw new Error("its palette is missing");
  return {
    ...header,
    palette: header.isIndexed ? others.get("PLTE") : undefined,
    transparency: others.get("tRNS"),
    exif: others.get("eXIf"),
    compressed: Buffer.concat(pieces),
  };
}
