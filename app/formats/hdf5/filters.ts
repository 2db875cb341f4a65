// HDF5's filters as native codecs.
import type { Codec } from "../encoded/chunks.ts";
import type { Filter } from "./headers/dataset.ts";

/** By the numbers that the HDF Group has registered. */
const NAMES: Readonly<Record<number, string | undefined>> = {
  1: "gzip",
  2: "shuffle",
  3: "fletcher32",
  4: "szip",
  5: "nbit",
  6: "scaleoffset",
  305: "lzo",
  307: "bzip2",
  32000: "lzf",
  32001: "blosc",
  32004: "lz4",
  32008: "bitshuffle",
  32013: "zfp",
  32015: "zstd",
  32026: "blosc2",
};
const ATOMIC = 1;
const [DECIMAL_DIGITS, INTEGER_BITS] = [0, 2];

export const filterName = ({ id, name }: Filter): string =>
  NAMES[id] ?? (name.split(/[;:]/)[0] || String(id));

function nbit([, isWhole, count, kind, size, order, bits, below]: number[]): Codec | null | undefined {
  if (isWhole) return null;
  return kind === ATOMIC && size <= 8 ? ["nbit", count, size, order, bits, below ?? -1] : undefined;
}

function scaleOffset(values: number[]): Codec | null | undefined {
  const [method, factor, count, isFloat, size, , order, hasFill = -1, low = 0, high = 0] = values;
  if (method === INTEGER_BITS && factor === 8 * size) return null;
  if (method !== (isFloat ? DECIMAL_DIGITS : INTEGER_BITS)) return undefined;
  return ["scaleOffset", count, size, order, isFloat, factor | 0, hasFill, low, high];
}

/**
 * Null for a filter that changes nothing, and undefined for one that has no codec. `mayBeReplaced` is set where a
 * writer may give a chunk's place to another.
 */
export function codecOf(filter: Filter, mayBeReplaced: boolean): Codec | null | undefined {
  const { values } = filter;
  switch (NAMES[filter.id]) {
    case "gzip":
      return [mayBeReplaced ? "wholeZlib" : "zlib"];
    case "blosc":
      return [mayBeReplaced ? "wholeBlosc" : "blosc"];
    case "shuffle":
      return ["shuffle", values[0] ?? 0];
    case "fletcher32":
      return ["fletcher32"];
    case "szip":
      return ["szip", ...values.slice(0, 4)];
    case "nbit":
      return nbit(values);
    case "scaleoffset":
      return scaleOffset(values);
    case "lzf":
      return ["lzf"];
    case "lz4":
      return ["hdf5Lz4"];
    case "zstd":
      return ["zstd"];
    case "bitshuffle": {
      const [, , width = 0, perBlock = 0, compressor = 0] = values;
      return [0, 2, 3].includes(compressor) ? ["bitshuffle", width, perBlock, compressor] : undefined;
    }
    default:
      return undefined;
  }
}

export function whyNoCodec(filter: Filter): string {
  const name = filterName(filter);
  const way = name === "lzo" ? "ptrepack from PyTables" : "h5py and hdf5plugin";
  const what = name === "nbit" ? '"nbit" on a type that is not one number' : `"${name}"`;
  return `it needs the filter ${what}; copy it with ${way}, using gzip or zstd`;
}
