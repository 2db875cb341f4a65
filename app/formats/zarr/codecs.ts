// What undoes each compressor, checksum and filter. Zarr 2 has those of numcodecs, and Zarr 3 some of its own too.
import { DTYPES, isInteger, type DType } from "../../protocol/dtype.ts";
import type { Codec } from "../encoded/chunks.ts";
import type { Json } from "../json.ts";
import { quoted } from "./json.ts";
import { numpyType, swapFor, type ElementType } from "./types.ts";

export interface Step {
  /** In the order of decoding. */
  readonly codecs: readonly Codec[];
  /** What it stores elements as, where that may be another type than it is given. */
  readonly stored?: ElementType;
  /** Whether each element is stored by itself, so that it makes no difference where that element lies. */
  readonly isElementwise?: boolean;
}

const COMPRESSORS = new Map(
  Object.entries({ blosc: "blosc", zstd: "zstd", gzip: "gzip", zlib: "zlib", lz4: "sizedLz4" }),
);

export function unsupported(what: string): Error {
  return new Error(`${what} is not supported; in Python, save the array again with zarr's default codecs`);
}

const isWideFloat = (dtype: DType | undefined): boolean => dtype === "float32" || dtype === "float64";

/** As native/encoded/numcodecs.cc takes a float64. */
function realWords(value: unknown): number[] {
  if (typeof value !== "number") throw new Error(`its scale or offset is not valid: ${quoted(value)}`);
  return [...new Uint32Array(Float64Array.of(value).buffer)];
}

/** `scaling` is the type in which `stored / scale + offset` is worked out, the scale and the offset. */
function conversion(stored: ElementType, decoded: ElementType, scaling?: [DType, unknown, unknown]): Step {
  if (!stored.dtype || !decoded.dtype || stored.width > decoded.width)
    throw unsupported(`a filter that stores "${decoded.description}" as "${stored.description}"`);
  const types = [stored.dtype, decoded.dtype].map((dtype) => DTYPES.indexOf(dtype));
  const rest = scaling
    ? [DTYPES.indexOf(scaling[0]), ...realWords(scaling[1]), ...realWords(scaling[2])]
    : [];
  const convert: Codec[] = scaling || types[0] !== types[1] ? [["convert", ...types, ...rest]] : [];
  return { codecs: [...swapFor(stored), ...convert, ...swapFor(decoded)], stored, isElementwise: true };
}

function delta(stored: ElementType, decoded: ElementType): Step {
  const [from, to] = [stored.dtype, decoded.dtype];
  if (!from || !to || !(isWideFloat(to) || (isInteger(from) && isInteger(to))))
    throw unsupported(`a delta filter of "${decoded.description}" as "${stored.description}"`);
  const { codecs } = conversion(stored, { ...decoded, isBigEndian: false });
  return { codecs: [...codecs, ["delta", DTYPES.indexOf(to)], ...swapFor(decoded)], stored };
}

function checksum(codec: string, { location }: Json, usualPlace: string): Step {
  return { codecs: [[codec, Number((location ?? usualPlace) === "start")]] };
}

/** `given` is the type of the elements that it packs. */
export function stepFor(name: string, settings: Json, given: ElementType): Step {
  const compressor = COMPRESSORS.get(name);
  if (compressor) return { codecs: [[compressor]] };
  const typeOf = (value: unknown, usual: ElementType): ElementType =>
    value == null ? usual : numpyType(value);
  const decoded = (): ElementType => typeOf(settings.dtype ?? settings.decode_dtype, given);
  const stored = (): ElementType => typeOf(settings.astype ?? settings.encode_dtype, decoded());
  const { scale = 1, offset = 0, elementsize = given.width } = settings;
  switch (name) {
    case "crc32c":
      return checksum(name, settings, "end");
    case "crc32":
    case "adler32":
      return checksum(name, settings, "start");
    case "fletcher32":
      return { codecs: [[name]] };
    case "jenkins_lookup3":
      if (settings.initval || settings.prefix) break;
      return checksum("lookup3", {}, "end");
    case "shuffle":
      if (typeof elementsize !== "number" || elementsize !== (elementsize | 0)) break;
      return { codecs: elementsize > 1 ? [[name, elementsize]] : [] };
    case "bitround":
      return { codecs: [], isElementwise: true };
    case "packbits":
      return { codecs: [["packedBools"]] };
    case "delta":
      return delta(stored(), decoded());
    case "astype":
    case "quantize":
      return conversion(stored(), decoded());
    case "fixedscaleoffset": {
      // NumPy divides a float in its own type, and an integer in float64.
      const { dtype } = stored();
      if (!dtype || !(isInteger(dtype) || isWideFloat(dtype))) break;
      return conversion(stored(), decoded(), [isInteger(dtype) ? "float64" : dtype, scale, offset]);
    }
    case "scale_offset":
      if (given.dtype && isWideFloat(given.dtype))
        return conversion(given, given, [given.dtype, scale, offset]);
      if (!given.dtype || !isInteger(given.dtype) || given.width > 4) break;
      return conversion(given, given, ["float64", scale, offset]);
    default:
      throw unsupported(`its codec ${quoted(name)}`);
  }
  throw unsupported(`its codec ${quoted(name)} with the settings ${quoted(settings)}`);
}
