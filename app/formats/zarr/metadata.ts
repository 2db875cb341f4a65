// What an array's metadata says of how it is stored, in the same terms for both versions.
import { elementCount } from "../../protocol/view-geometry.ts";
import { checkSizes, contiguousStrides, positions, type Sizes } from "../../torch/layout/shape.ts";
import type { Codec } from "../encoded/chunks.ts";
import { objectIn, type Json } from "../json.ts";
import { stepFor, unsupported } from "./codecs.ts";
import { listIn, namedPart, quoted, sizesIn } from "./json.ts";
import { kindOf, numpyType, spelledForNumpy, swapFor, type ElementType } from "./types.ts";

const MOST_IN_SHARD = 2 ** 24;
const MOST_CODECS = 10;

export interface Sharding {
  readonly isIndexFirst: boolean;
  readonly hasChecksum: boolean;
  readonly isBigEndian: boolean;
  /** Along each dimension: how many parts a shard has, and how far apart those are in its index. */
  readonly counts: Sizes;
  readonly strides: Sizes;
}

/** Every list by dimension is in the array's order. */
export interface ArrayLayout {
  shape: Sizes;
  type: ElementType;
  /** What `type` was made from. */
  spelling: unknown;
  fill: unknown;
  /** Whether its texts of any length are bytes, and not Unicode. */
  hasBytes?: boolean;
  /** Of what one key holds, and of the chunks in that, which are smaller if it is a shard. */
  keySizes: Sizes;
  chunkSizes: Sizes;
  /** The innermost first. */
  shards: Sharding[];
  /** The dimensions as a chunk stores them, with the slowest first. */
  order: Sizes;
  codecs: Codec[];
  /** Of the codecs, in the file's own words. */
  names: string[];
  keyPrefix: string;
  separator: string;
}

const TEXT_CODECS = ["vlen-utf8", "vlen-bytes"];

function separatorIn(value: unknown): string {
  if (value === "." || value === "/") return value;
  throw new Error(`its keys' separator is not valid: ${quoted(value)}`);
}

function plainLayout(shapeValue: unknown, chunks: unknown, spelling: unknown, fill: unknown): ArrayLayout {
  const shape = sizesIn(shapeValue, "shape", 0);
  checkSizes(shape);
  const keySizes = sizesIn(chunks, "shape of chunks", shape.includes(0) ? 0 : 1, shape.length);
  const [type, order] = [numpyType(spelling), positions(shape.length)];
  const rest = { shards: [], codecs: [], names: [], keyPrefix: "", separator: "." };
  return { shape, type, spelling, fill, keySizes, chunkSizes: keySizes, order, ...rest };
}

function addCodec(layout: ArrayLayout, name: string, codecs: readonly Codec[]): void {
  if (layout.names.push(name) > MOST_CODECS) throw new Error(`it has more than ${MOST_CODECS} codecs`);
  layout.codecs.unshift(...codecs);
}

function addTextCodec(layout: ArrayLayout, name: unknown): void {
  layout.hasBytes = name === "vlen-bytes";
  if ((kindOf(layout.type) === "O") === TEXT_CODECS.includes(name as string)) return;
  throw new Error(
    `it holds Python objects as ${quoted(name)}, and only text is supported; in Python, save it as text or numbers`,
  );
}

/** Older writers nested their chunks in folders without a word of it, which `isNested` tells. */
export function layoutOfVersion2(metadata: Json, isNested: () => boolean): ArrayLayout {
  const { shape, chunks, dtype, fill_value: fill, order, filters, compressor } = metadata;
  const layout = plainLayout(shape, chunks, dtype, fill);
  if (order !== "C" && order !== "F") throw new Error(`its order is not valid: ${quoted(order)}`);
  if (order === "F") layout.order = layout.order.toReversed();
  layout.separator = separatorIn(
    metadata.dimension_separator ?? (layout.shape.length > 1 && isNested() ? "/" : "."),
  );
  layout.codecs.push(...swapFor(layout.type));
  if (!Array.isArray(filters ?? [])) throw new Error(`its filters are not valid: ${quoted(filters)}`);
  const steps = [...listIn(filters), ...(compressor == null ? [] : [compressor])].map(objectIn);
  if (kindOf(layout.type) === "O") addTextCodec(layout, steps.shift()?.id);
  for (const settings of steps) {
    const [name] = namedPart(settings.id, "codec");
    addCodec(layout, name, stepFor(name, { elementsize: 4, ...settings }, layout.type).codecs);
  }
  return layout;
}

function isBigEndianBy({ endian = "little" }: Json): boolean {
  if (endian === "big" || endian === "little" || endian === null) return endian === "big";
  throw new Error(`its order of bytes is not valid: ${quoted(endian)}`);
}

function transposed(order: Sizes, { order: given }: Json): Sizes {
  // Early drafts of Zarr 3 had these letters.
  if (given === "C" || given === "F") return given === "F" ? order.toReversed() : order;
  const dims = sizesIn(given, "transposition", 0, order.length);
  if (order.every((dim) => dims.includes(dim))) return dims.map((dim) => order[dim]);
  throw new Error(`its transposition is not valid: ${quoted(given)}`);
}

function addSharding(layout: ArrayLayout, settings: Json): void {
  const { order, chunkSizes } = layout;
  const { chunk_shape: shape, index_location: location = "end", index_codecs: indexCodecs } = settings;
  const inner = sizesIn(shape, "shape of inner chunks", 1, order.length);
  const counts = inner.map((size, place) => chunkSizes[order[place]] / size);
  if (!counts.every(Number.isInteger)) throw new Error("its inner chunks do not divide its shards");
  if (elementCount(counts) > MOST_IN_SHARD || layout.shards.length >= MOST_CODECS)
    throw new Error("its shards are over the limit of 2^24 chunks each, or are nested too deeply");
  const parts = listIn(indexCodecs).map((codec) => namedPart(codec, "codec"));
  if (!["bytes", "bytes,crc32c"].includes(parts.map(([name]) => name).join()))
    throw unsupported(`a shard's index with the codecs ${quoted(indexCodecs)}`);
  if (location !== "start" && location !== "end")
    throw new Error(`the place of its shards' index is not valid: ${quoted(location)}`);
  const inArrayOrder = (sizes: Sizes): Sizes => sizes.map((_, dim) => sizes[order.indexOf(dim)]);
  layout.chunkSizes = inArrayOrder(inner);
  layout.shards.unshift({
    isIndexFirst: location === "start",
    hasChecksum: parts.length > 1,
    isBigEndian: isBigEndianBy(parts[0][1]),
    counts: inArrayOrder(counts),
    strides: inArrayOrder(contiguousStrides(counts)),
  });
}

/** `given` is the type that earlier codecs leave. Gives whether the elements end up big-endian. */
function addCodecs(layout: ArrayLayout, list: unknown, given: ElementType): boolean {
  const parts = listIn(list).map((codec) => namedPart(codec, "codec"));
  let [type, isElementwise] = [given, true];
  let isBigEndian: boolean | undefined;
  for (const [place, [fullName, settings]] of parts.entries()) {
    const name = fullName.replace(/^numcodecs\./, "");
    if ((name === "transpose" || name === "sharding_indexed") && !isElementwise)
      throw unsupported(`its codec "${name}" after "${parts[place - 1][0]}"`);
    if (name === "transpose") layout.order = transposed(layout.order, settings);
    else if (name === "sharding_indexed") {
      if (place < parts.length - 1) throw unsupported("a codec that packs whole shards");
      addSharding(layout, settings);
      return addCodecs(layout, settings.codecs, type);
    } else if (isBigEndian === undefined && ["bytes", "endian", ...TEXT_CODECS].includes(name)) {
      addTextCodec(layout, name);
      [isBigEndian, isElementwise] = [isBigEndianBy(settings), false];
      if (!type.fields) layout.codecs.unshift(...swapFor({ ...type, isBigEndian }));
    } else {
      const step = stepFor(name, settings, type);
      addCodec(layout, name, step.codecs);
      type = step.stored ?? type;
      isElementwise &&= step.isElementwise === true;
    }
  }
  if (isBigEndian === undefined) throw new Error("none of its codecs turns elements into bytes");
  return isBigEndian;
}

const KNOWN_KEYS = new Set(
  `zarr_format node_type shape data_type chunk_grid chunk_key_encoding fill_value codecs attributes dimension_names
  storage_transformers`.split(/\s+/),
);

export function layoutOfVersion3(metadata: Json): ArrayLayout {
  for (const [key, value] of Object.entries(metadata)) {
    if (!KNOWN_KEYS.has(key) && objectIn(value).must_understand !== false)
      throw unsupported(`its extension ${quoted(key)}`);
  }
  if (listIn(metadata.storage_transformers).length > 0) throw unsupported("a storage transformer");
  const [grid, { chunk_shape: chunks }] = namedPart(metadata.chunk_grid, "chunk_grid");
  if (grid !== "regular")
    throw new Error(`its grid ${quoted(grid)} is not supported; in Python, save it in chunks of one shape`);
  const layout = plainLayout(
    metadata.shape,
    chunks,
    spelledForNumpy(metadata.data_type, "<"),
    metadata.fill_value,
  );
  const [keys, { separator }] = namedPart(metadata.chunk_key_encoding, "chunk_key_encoding");
  if (keys !== "default" && keys !== "v2") throw unsupported(`its encoding of keys ${quoted(keys)}`);
  layout.keyPrefix = keys === "default" ? "c" : "";
  layout.separator = separatorIn(separator ?? (keys === "default" ? "/" : "."));
  if (addCodecs(layout, metadata.codecs, layout.type) && layout.type.fields)
    throw unsupported("a big-endian record");
  return layout;
}
