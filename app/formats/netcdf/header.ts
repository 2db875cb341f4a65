// The header of a NetCDF-3 file, in its three kinds: classic (CDF-1), 64-bit offset (CDF-2) and 64-bit data (CDF-5).
// No library fits: netcdfjs needs the whole file in one buffer, and does not read CDF-5.
import { isUtf8 } from "node:buffer";
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { ByteReader } from "../io/byte-reader.ts";
import type { Source } from "../io/source.ts";
import type { Dimension } from "./attributes.ts";

/** By nc_type, from 1. Those after the sixth are CDF-5's. */
const TYPES = [
  "int8",
  "char",
  "int16",
  "int32",
  "float32",
  "float64",
  "uint8",
  "uint16",
  "uint32",
  "int64",
  "uint64",
] as const;
const LIST_TAGS = { dimensions: 10, variables: 11, attributes: 12 };
/** Dimensions, variables and attributes, all together. */
const MOST_ITEMS = 1e6;
/** NC_MAX_VAR_DIMS. */
const MOST_DIMENSIONS = 1024;

export type StoredType = DType | "char";

/** Each attribute's type and big-endian bytes. */
export type StoredAttributes = Map<string, { readonly type: StoredType; readonly bytes: Source }>;

export interface StoredVariable {
  readonly dimensions: readonly Dimension[];
  readonly attributes: StoredAttributes;
  readonly type: StoredType;
  /** Where its elements start in the file, or those of its first record. */
  readonly begin: number;
}

export interface Header {
  /** Undefined for a file that was streamed, which has as many as its size allows. */
  readonly records: number | undefined;
  /** The unlimited one has no length yet. */
  readonly dimensions: readonly Dimension[];
  readonly attributes: StoredAttributes;
  readonly variables: ReadonlyMap<string, StoredVariable>;
  readonly size: number;
}

export const widthOf = (type: StoredType): number => (type === "char" ? 1 : ELEMENT_BYTES[type]);
export const paddingAfter = (bytes: number): number => (4 - (bytes % 4)) % 4;

const damaged = (cause: string): Error => new Error(`its header is damaged: ${cause}`);

class HeaderReader {
  private readonly reader: ByteReader;
  private readonly countBytes: number;
  private readonly offsetBytes: number;
  private items = 0;

  constructor(source: Source) {
    this.reader = new ByteReader(source, "the header");
    const version = this.reader.bytes(4)[3];
    this.countBytes = version === 5 ? 8 : 4;
    this.offsetBytes = version === 1 ? 4 : 8;
  }

  header(): Header {
    const count = this.number(this.countBytes);
    const records = count >= 256 ** this.countBytes - 1 ? undefined : count;
    const named = this.list("dimensions", (name) => {
      const length = this.number(this.countBytes);
      return { name, length, isUnlimited: length === 0 };
    });
    const dimensions = [...named.values()];
    const attributes = this.attributes();
    const variables = this.list("variables", (name) => this.variable(name, dimensions));
    return { records, dimensions, attributes, variables, size: this.reader.position };
  }

  private number(width: number): number {
    const bytes = this.reader.bytes(width);
    return width === 4 ? bytes.readUInt32BE() : Number(bytes.readBigUInt64BE());
  }

  private type(): StoredType {
    const code = this.number(4);
    if (code < 1 || code > TYPES.length) throw damaged(`${code} is no type of NetCDF's`);
    return TYPES[code - 1];
  }

  private name(): string {
    const length = this.number(this.countBytes);
    const bytes = this.reader.bytes(length + paddingAfter(length)).subarray(0, length);
    // Old writers used their own system's encoding, and some count a final zero.
    return bytes.toString(isUtf8(bytes) ? "utf8" : "latin1").split("\0", 1)[0];
  }

  private list<Item>(kind: keyof typeof LIST_TAGS, read: (name: string) => Item): Map<string, Item> {
    const [tag, count] = [this.number(4), this.number(this.countBytes)];
    if (tag !== LIST_TAGS[kind] && (tag !== 0 || count !== 0))
      throw damaged(`it has no list of ${kind} where one is due`);
    if ((this.items += count) > MOST_ITEMS)
      throw new Error("it has more than the limit of a million dimensions, variables and attributes");
    const items = new Map<string, Item>();
    while (items.size < count) {
      const name = this.name();
      if (items.has(name)) throw damaged(`two ${kind} are named "${name}"`);
      items.set(name, read(name));
    }
    return items;
  }

  private attributes(): StoredAttributes {
    return this.list("attributes", (name) => {
      const type = this.type();
      const bytes = this.reader.skip(this.number(this.countBytes) * widthOf(type), `the attribute "${name}"`);
      this.reader.skip(paddingAfter(bytes.size));
      return { type, bytes };
    });
  }

  private variable(name: string, all: readonly Dimension[]): StoredVariable {
    const rank = this.number(this.countBytes);
    if (rank > MOST_DIMENSIONS) throw damaged(`"${name}" has ${rank} dimensions`);
    const dimensions = Array.from({ length: rank }, (_, dim) => {
      const dimension = all.at(this.number(this.countBytes));
      if (!dimension) throw damaged(`"${name}" has a dimension that the file lacks`);
      if (dimension.isUnlimited && dim > 0)
        throw damaged(`the unlimited dimension is not the first of "${name}"`);
      return dimension;
    });
    const [attributes, type] = [this.attributes(), this.type()];
    // Its size follows from its shape, and this field cannot hold 4 GiB.
    this.reader.skip(this.countBytes);
    return { dimensions, attributes, type, begin: this.number(this.offsetBytes) };
  }
}

export const readHeader = (source: Source): Header => new HeaderReader(source).header();
