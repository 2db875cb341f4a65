// What a dataset's header says of its shape, and of where and how its elements are stored.
import { damaged } from "../../format.ts";
import type { Datatype } from "./datatype.ts";
import { type AddressSpace, type Fields } from "./fields.ts";
import { MESSAGES, type Headers } from "./headers.ts";

/** H5S_UNLIMITED, as a float rounds it. */
export const UNLIMITED = 2 ** 64;
const MOST_DIMENSIONS = 32;
const NULL_DATASPACE = 2;
const FIRST_NAMED_FILTER = 256;
const INDEXES = ["old tree", "single", "implicit", "fixed array", "extensible array", "tree"] as const;
/** How many bytes of settings the layout has for each, which the index itself repeats. */
const INDEX_SETTINGS = [0, 0, 0, 1, 5, 6];

export interface Chunked {
  readonly kind: "chunked";
  /** Followed by an element's size. */
  readonly sizes: number[];
  readonly index: (typeof INDEXES)[number];
  /** Of the index. Undefined until a chunk is written. */
  readonly address: number | undefined;
  /** Whether chunks that reach past the dataset's end skip all filters. */
  readonly hasPlainEdges?: boolean;
  /** Of a single chunk that is filtered. */
  readonly only?: { readonly length: number; readonly mask: number };
}

export type Storage =
  | Chunked
  | { readonly kind: "compact"; readonly bytes: Buffer }
  | { readonly kind: "contiguous"; readonly address: number | undefined; readonly length?: number }
  /** The fields name an object in the global heap. */
  | { readonly kind: "virtual"; readonly sources: Buffer }
  | { readonly kind: "external" };

export interface Filter {
  readonly id: number;
  readonly name: string;
  readonly values: number[];
}

export interface DatasetHeader {
  readonly type: Datatype;
  /** Null for a dataset that has no dataspace. */
  readonly shape: number[] | null;
  readonly maxshape: number[] | null;
  readonly storage: Storage;
  /** In the order of writing. */
  readonly filters: Filter[];
}

function numbers(fields: Fields, count: number, width: number): number[] {
  const list = [];
  while (list.length < count) list.push(fields.unsigned(width));
  return list;
}

export function readDataspace(
  fields: Fields,
  space: AddressSpace,
): Pick<DatasetHeader, "shape" | "maxshape"> {
  const [version, rank, flags, kind] = numbers(fields, 4, 1);
  if (version < 1 || version > 2 || rank > MOST_DIMENSIONS) throw damaged("a shape is of no known kind");
  if (version === 2 && kind === NULL_DATASPACE) return { shape: null, maxshape: null };
  const shape = numbers(fields.skip(version === 1 ? 4 : 0), rank, space.lengthBytes);
  const maxshape = flags & 1 ? shape.map(() => fields.optional(space.lengthBytes) ?? UNLIMITED) : shape;
  if (shape.some((size, dim) => size > maxshape[dim])) throw damaged("a shape is over its own maximum");
  return { shape, maxshape };
}

function readOldLayout(fields: Fields): Storage {
  const [rank, kind] = fields.bytes(7);
  const address = kind === 0 ? undefined : fields.address();
  const sizes = numbers(fields, rank, 4);
  if (kind === 0) return { kind: "compact", bytes: fields.bytes(fields.unsigned(4)) };
  return kind === 1
    ? { kind: "contiguous", address }
    : { kind: "chunked", sizes, index: "old tree", address };
}

function readChunked(fields: Fields, version: number): Chunked {
  if (version === 3) {
    const [rank, address] = [fields.unsigned(1), fields.address()];
    return { kind: "chunked", sizes: numbers(fields, rank, 4), index: "old tree", address };
  }
  const [flags, rank, width] = numbers(fields, 3, 1);
  const [sizes, code] = [numbers(fields, rank, width), fields.unsigned(1)];
  if (code < 1 || code >= INDEXES.length) throw damaged("a dataset's index is of no known kind");
  const index = INDEXES[code];
  const only =
    index === "single" && flags & 2 ? { length: fields.length(), mask: fields.unsigned(4) } : undefined;
  const address = fields.skip(INDEX_SETTINGS[code]).address();
  return { kind: "chunked", sizes, index, address, hasPlainEdges: (flags & 1) !== 0, only };
}

function readLayout(fields: Fields): Storage {
  const version = fields.unsigned(1);
  if (version === 1 || version === 2) return readOldLayout(fields);
  switch (version >= 3 && version <= 5 ? fields.unsigned(1) : undefined) {
    case 0:
      return { kind: "compact", bytes: fields.bytes(fields.unsigned(2)) };
    case 1:
      return { kind: "contiguous", address: fields.address(), length: fields.length() };
    case 2:
      return readChunked(fields, version);
    case 3:
      return { kind: "virtual", sources: fields.bytes(fields.remaining) };
    default:
      throw damaged("a dataset's layout is of no known kind");
  }
}

export function readFilters(fields: Fields): Filter[] {
  const [version, length] = numbers(fields, 2, 1);
  if (version < 1 || version > 2 || length > 32) throw damaged("a list of filters is of no known kind");
  fields.skip(version === 1 ? 6 : 0);
  return Array.from({ length }, () => {
    const id = fields.unsigned(2);
    const nameBytes = version === 1 || id >= FIRST_NAMED_FILTER ? fields.unsigned(2) : 0;
    const count = fields.skip(2).unsigned(2);
    const [name] = fields.bytes(nameBytes).toString().split("\0");
    const values = numbers(fields, count, 4);
    fields.skip(version === 1 ? 4 * (count % 2) : 0);
    return { id, name, values };
  });
}

export function isVirtual(headers: Headers, address: number): boolean {
  const layout = headers.find(address, MESSAGES.layout);
  return layout !== undefined && readLayout(layout).kind === "virtual";
}

export function readDatasetHeader(headers: Headers, address: number): DatasetHeader {
  const [dataspace, layout, filters] = [MESSAGES.dataspace, MESSAGES.layout, MESSAGES.filters].map((type) =>
    headers.find(address, type),
  );
  if (!dataspace || !layout) throw damaged("a dataset has no shape or no layout");
  const type = headers.datatype(address);
  const { shape, maxshape } = readDataspace(dataspace, headers.space);
  const storage: Storage = headers.has(address, MESSAGES.externalFiles)
    ? { kind: "external" }
    : readLayout(layout);
  if (storage.kind !== "chunked") return { type, shape, maxshape, storage, filters: [] };
  const { sizes } = storage;
  if (shape && (sizes.length !== shape.length + 1 || sizes.at(-1) !== type.size || sizes.includes(0)))
    throw damaged("a dataset's chunks do not suit its shape and type");
  return { type, shape, maxshape, storage, filters: filters ? readFilters(filters) : [] };
}
