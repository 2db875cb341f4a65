// The type of a page's samples, and the codecs that give them.
import { ELEMENT_BYTES, isDType, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Codec } from "../encoded/chunks.ts";
import type { Layout } from "./layout.ts";
import { SAMPLE_FORMAT, UNCOMPRESSED } from "./tags.ts";

export const REWRITE = 'rewrite it with "tiffcp -c zip IN OUT", or with gdal_translate or Python\'s tifffile';

const COMPRESSIONS: Record<number, [name: string, codec?: string] | undefined> = {
  2: ["CCITT RLE"],
  3: ["CCITT Group 3"],
  4: ["CCITT Group 4"],
  5: ["LZW", "lzw"],
  6: ["old-style JPEG"],
  7: ["JPEG"],
  8: ["deflate", "zlib"],
  32773: ["PackBits", "packBits"],
  32946: ["deflate", "zlib"],
  33003: ["JPEG 2000"],
  33005: ["JPEG 2000"],
  34712: ["JPEG 2000"],
  34887: ["LERC"],
  34925: ["LZMA"],
  34926: ["zstd", "zstd"],
  34933: ["PNG"],
  34934: ["JPEG XR"],
  50000: ["zstd", "zstd"],
  50001: ["WebP"],
  50002: ["JPEG XL"],
  50013: ["deflate", "zlib"],
};

/** With the number of pixels between the two whose difference is stored. The last four are DNG's. */
const PREDICTORS: Record<number, [codec: string, pixels: number] | undefined> = {
  2: ["horizontalPredictor", 1],
  3: ["floatPredictor", 1],
  34892: ["horizontalPredictor", 2],
  34893: ["horizontalPredictor", 4],
  34894: ["floatPredictor", 2],
  34895: ["floatPredictor", 4],
};

export const compressionName = ({ compression }: Layout): string =>
  COMPRESSIONS[compression]?.[0] ?? `method ${compression}`;

/** For complex integers, it is the type of each of their two parts. */
export function storedType({ bits, sampleFormat }: Layout): DType {
  const { unsigned, signed, float, complex, complexSigned } = SAMPLE_FORMAT;
  if (bits === 0 || sampleFormat === 0)
    throw new Error("the samples of a pixel differ in type; rewrite it with Python's tifffile");
  const names: Record<number, string | undefined> = {
    [unsigned]: bits === 1 ? "bool" : `uint${[8, 16, 32].find((width) => width >= bits) ?? bits}`,
    [signed]: `int${bits}`,
    [float]: `float${bits}`,
    [complexSigned]: `int${bits / 2}`,
    [complex]: `complex${bits}`,
  };
  const name = names[sampleFormat === SAMPLE_FORMAT.void ? unsigned : sampleFormat];
  if (isDType(name)) return name;
  throw new Error(
    `its samples are ${name ?? `of format ${sampleFormat}`}, which no tensor holds; ` +
      'rewrite it with "gdal_translate -ot Float32 IN OUT"',
  );
}

/** How many elements of the stored type make a sample. */
export const partsOf = (layout: Layout): number =>
  layout.sampleFormat === SAMPLE_FORMAT.complexSigned ? 2 : 1;

/** Whether its bytes are its elements as they stand, in the file's byte order. */
export function isPlain(layout: Layout): boolean {
  const { compression, predictor, bits, isLowBitFirst, isSubsampled } = layout;
  const isWhole = bits >= 8 && Number.isInteger(Math.log2(bits));
  return compression === UNCOMPRESSED && predictor === 1 && isWhole && !isLowBitFirst && !isSubsampled;
}

function decompression(layout: Layout, chunkBytes: number): Codec[] {
  if (layout.compression === UNCOMPRESSED) return [];
  const codec = COMPRESSIONS[layout.compression]?.[1];
  if (codec) return [codec === "lzw" ? [codec, chunkBytes] : [codec]];
  throw new Error(
    `it is compressed with ${compressionName(layout)}, which Kindling does not decode; ${REWRITE}`,
  );
}

/** For one strip or tile, in the order of decoding. */
export function codecsOf(layout: Layout): Codec[] {
  const { bits, chunk, predictor, file } = layout;
  const dtype = storedType(layout);
  const sampleBytes = ELEMENT_BYTES[dtype] * partsOf(layout);
  const inRow = elementCount(chunk.slice(3));
  const codecs: Codec[] = layout.isLowBitFirst ? [["reverseBits"]] : [];
  codecs.push(...decompression(layout, Math.ceil((inRow * bits) / 8) * elementCount(chunk.slice(0, 3))));
  if (layout.isSubsampled)
    throw new Error('its colours are subsampled; rewrite it with "tiff2rgba -n -c zip IN OUT"');

  const [undo, pixels = 1] = PREDICTORS[predictor] ?? [];
  const numberBytes = ELEMENT_BYTES[dtype] / (layout.sampleFormat === SAMPLE_FORMAT.complex ? 2 : 1);
  const isPacked = bits !== 8 * sampleBytes;
  // Writers take the difference of complex samples as that of integers, which depends on the byte order.
  const isDoubtful = numberBytes < sampleBytes && (file.isBigEndian || predictor !== 2 || sampleBytes > 8);
  if (predictor !== 1 && (!undo || isPacked || isDoubtful))
    throw new Error(`it uses predictor ${predictor} on samples that it does not suit; ${REWRITE}`);

  if (bits === 24 && file.isBigEndian)
    throw new Error(
      "its samples are big-endian and of 24 bits, on whose order programs differ; save it again with 32 bits",
    );

  if (isPacked) codecs.push(["widen", sampleBytes, inRow, bits]);
  else if (file.isBigEndian && numberBytes > 1 && undo !== "floatPredictor")
    codecs.push(["swap", numberBytes]);
  if (undo) codecs.push([undo, sampleBytes, inRow, pixels * chunk[4]]);
  return codecs;
}
