// The metadata files of a group or an array, in either version.
import { ELEMENT_BYTES, isComplex, isFloating, type DType } from "../../protocol/dtype.ts";
import type { Json } from "../json.ts";
import { settingsOf } from "./compressors.ts";
import { ARRAY_DIMENSIONS, FILL_VALUE } from "./conventions.ts";
import { integerBytes } from "./fill.ts";
import { Float } from "./json.ts";
import type { Contents } from "./plan.ts";
import { numpyType } from "./types.ts";
import type { Cut, Settings } from "./write-options.ts";

/** By file name. */
type Files = Readonly<Record<string, Json>>;

export interface ArrayToWrite extends Contents, Cut {
  /** None for texts. */
  readonly dtype?: DType;
}

export function groupFiles(attributes: Json, { version }: Settings): Files {
  if (version === 3) return { "zarr.json": { zarr_format: 3, node_type: "group", attributes } };
  return { ".zgroup": { zarr_format: 2 }, ".zattrs": attributes };
}

const textCodecOf = ({ isBytes }: Contents): string => (isBytes ? "vlen-bytes" : "vlen-utf8");

/** The marker of missing values, if the attributes have one that the type can hold. */
function markerIn(attributes: Json, dtype: DType | undefined): number | bigint | undefined {
  const [item, ...others] = [attributes[FILL_VALUE]].flat();
  const marker = item instanceof Float ? item.value : item;
  if (!dtype || others.length > 0 || (typeof marker !== "number" && typeof marker !== "bigint"))
    return undefined;
  if (isFloating(dtype)) return Number(marker);
  return !isComplex(dtype) && dtype !== "bool" && integerBytes(marker, dtype) ? marker : undefined;
}

/** xarray takes any fill value here for a marker of missing values, so without one every chunk is written. */
function version2(array: ArrayToWrite, attributes: Json, { compressor }: Settings): Files {
  const { shape, chunkSizes, dtype, time, dimensions } = array;
  const marker = markerIn(attributes, dtype);
  const kept = Object.entries(attributes).filter(([name]) => marker === undefined || name !== FILL_VALUE);
  return {
    ".zarray": {
      zarr_format: 2,
      shape,
      chunks: chunkSizes,
      dtype: time ?? (dtype ? numpyType(dtype).description : "|O"),
      fill_value: typeof marker === "number" && !Number.isFinite(marker) ? String(marker) : marker,
      order: "C",
      filters: dtype ? null : [{ id: textCodecOf(array) }],
      compressor: compressor && { id: compressor, ...settingsOf(compressor, 2, 1) },
      dimension_separator: ".",
    },
    ".zattrs": { ...Object.fromEntries(kept), [ARRAY_DIMENSIONS]: dimensions },
  };
}

function timeType(description: string): Json {
  const [, kind, scale, unit = "generic"] = /^<(.)8(?:\[(\d*)(\w+)\])?$/.exec(description)!;
  const name = kind === "M" ? "numpy.datetime64" : "numpy.timedelta64";
  return { name, configuration: { unit, scale_factor: Number(scale || 1) } };
}

function version3(array: ArrayToWrite, attributes: Json, { compressor }: Settings): Files {
  const { shape, chunkSizes, counts, dtype, time, dimensions } = array;
  const bytes = { name: "bytes", configuration: { endian: "little" } };
  const width = ELEMENT_BYTES[dtype ?? "uint8"];
  const codecs = [
    dtype ? bytes : { name: textCodecOf(array), configuration: {} },
    ...(compressor ? [{ name: compressor, configuration: settingsOf(compressor, 3, width) }] : []),
  ];
  const sharding = {
    chunk_shape: chunkSizes,
    codecs,
    index_codecs: [bytes, { name: "crc32c" }],
    index_location: "end",
  };
  const keySizes = chunkSizes.map((size, dim) => size * (counts?.[dim] ?? 1));
  let marker: unknown = markerIn(attributes, dtype);
  if (typeof marker === "number" && dtype && isFloating(dtype))
    marker = Buffer.from(Float64Array.of(marker).buffer).toString("base64");
  const metadata = {
    zarr_format: 3,
    node_type: "array",
    shape,
    data_type: time ? timeType(time) : (dtype ?? (array.isBytes ? "variable_length_bytes" : "string")),
    chunk_grid: { name: "regular", configuration: { chunk_shape: keySizes } },
    chunk_key_encoding: { name: "default", configuration: { separator: "/" } },
    fill_value: !dtype ? "" : dtype === "bool" ? false : isComplex(dtype) ? [0, 0] : 0,
    codecs: counts ? [{ name: "sharding_indexed", configuration: sharding }] : codecs,
    dimension_names: dimensions,
    attributes: marker === undefined ? attributes : { ...attributes, [FILL_VALUE]: marker },
  };
  return { "zarr.json": metadata };
}

export function arrayFiles(array: ArrayToWrite, attributes: Json, settings: Settings): Files {
  return (settings.version === 2 ? version2 : version3)(array, attributes, settings);
}
