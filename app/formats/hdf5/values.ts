// What a dataset or an attribute loads as, and the limits on them.
import type { Metadata } from "h5wasm";
import { ELEMENT_BYTES } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { nest } from "../../torch/elements/read.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { noteStoredForm } from "../extras.ts";
import { unread, type Unread } from "../members.ts";
import { addressIn, nameOf, type Hdf5File, type Place, type Selection } from "./file.ts";
import { elementsIn, locate, readInBoxes, selectionOf, type Dataset } from "./numbers.ts";
import { noteTypeOfEmpty, referencesIn } from "./stored-forms.ts";
import { ZERO_PADDED, readTexts, type Decode } from "./text.ts";
import { Refusal } from "./thread.ts";
import { elementTypeOf, isSelfContained, isText, typeName, whyNoTensor, type ElementType } from "./types.ts";

/** Deflate, shuffle, Fletcher-32, szip, n-bit and scale-offset. */
const LAST_BUILT_IN_FILTER = 6;
/** The library has 2 GiB, and holds a chunk several times over while it unpacks it. */
const LARGEST_CHUNK = 2 ** 29;
/** Decoding a chunk takes up to 16 bytes of a JavaScript buffer for each element. */
const MOST_DECODED = 2 ** 26;
/** More text than this would crowd the JavaScript heap, and an attribute can only be read whole. */
const LARGEST_WHOLE = 2 ** 27;
/** What a string or a reference counts as, at least. */
const ITEM_BYTES = 16;
/** Chunks that were never written take no room, so even a tiny file may hold this much. */
const LEAST_ALLOWANCE = 2 ** 30;
const MOST_ALLOWANCE = 64 * 2 ** 30;
/** A little over deflate's best. */
const BEST_RATIO = 1100;
const MOST_UNWRITTEN_CHUNKS = 2 ** 20;

export class ValueReader {
  /** How many more bytes this file may unpack into memory. */
  private allowance: number;

  constructor(readonly file: Hdf5File) {
    this.allowance = Math.min(Math.max(file.source.size * BEST_RATIO, LEAST_ALLOWANCE), MOST_ALLOWANCE);
  }

  metadata({ path }: Place): Metadata {
    return this.file.call("get_dataset_metadata", path);
  }

  /** Gives the value of any of an object's attributes. */
  attributeReader({ path, address }: Place): (name: string) => unknown {
    let datatypes: Map<string, Buffer> | undefined;
    return (name) => {
      const metadata = this.file.call("get_attribute_metadata", path, name);
      const selection: Selection = ["get_attribute_data", path, name];
      const { shape, size } = metadata;
      if (shape && isText(metadata)) return this.texts(selection, metadata, shape);
      const message = (datatypes ??= this.file.headers.attributeDatatypes(address)).get(name);
      if (!message) throw new Error(`at "${path}", it is damaged: the attribute "${name}" has no datatype`);
      if (!shape) {
        noteTypeOfEmpty(selection, metadata, () => message);
        return null;
      }
      const type = elementTypeOf(metadata, message);
      if (!type) return this.undecoded(selection, metadata, shape, message);
      return (
        this.refusalOfWhole(shape, type.decode ? ITEM_BYTES : size) ??
        fromArray(
          ...elementsIn(this.file.bytes(selection, elementCount(shape) * size), type),
          shape,
          type.dtype,
        )
      );
    };
  }

  /** Of an attribute of ragged lists, what `take` makes of each list's bytes. Any other attribute gives none. */
  attributeLists<Item>({ path }: Place, name: string, take: (bytes: Buffer) => Item): Item[] {
    const { shape, vlen_type: item } = this.file.call("get_attribute_metadata", path, name);
    if (!shape || !item || this.refusalOfWhole(shape, ITEM_BYTES)) return [];
    return this.file.lists(["get_attribute_data", path, name], elementCount(shape), item.size, take);
  }

  dataset(place: Place, metadata: Metadata): unknown {
    return this.guarded(place, metadata, (dataset) => {
      const { path, shape } = dataset;
      if (isText(metadata)) return this.texts(selectionOf(path), metadata, shape);
      const message = this.file.headers.datatype(place.address);
      const type = elementTypeOf(metadata, message);
      return type ? this.numbers(dataset, type) : this.undecoded(selectionOf(path), metadata, shape, message);
    });
  }

  /** A dataset of strings in any encoding. With `joinsLast`, the strings along its last dimension are one. */
  encodedTexts(place: Place, metadata: Metadata, decode: Decode, joinsLast: boolean): unknown {
    return this.guarded(place, metadata, ({ path, shape, size }) => {
      if (!joinsLast) return this.texts(selectionOf(path), metadata, shape, decode);
      const rows = { ...metadata, size: size * shape[shape.length - 1], strpad: ZERO_PADDED };
      return this.texts(selectionOf(path), rows, shape.slice(0, -1), decode);
    });
  }

  /** The addresses in a dataset of references to objects, in row-major order. */
  references(place: Place, metadata: Metadata): number[] | Unread | null {
    return this.guarded(place, metadata, ({ path, shape, size }) => {
      const refusal = this.refusalOfWhole(shape, ITEM_BYTES);
      if (refusal) return refusal;
      const bytes = this.file.bytes(selectionOf(path), elementCount(shape) * size);
      return Array.from({ length: elementCount(shape) }, (_, index) => addressIn(bytes, index * size));
    });
  }

  datatype({ path, address }: Place): Unread {
    const type = typeName(this.file.call("get_datatype_metadata", path), this.file.headers.datatype(address));
    return unread("it is a named datatype, which holds no elements", {}, { type });
  }

  /** Takes the bytes from the allowance if they fit. */
  refusalOf(shape: Sizes, bytes: number): Unread | undefined {
    if (bytes > this.allowance)
      return unread(
        `its shape ${shapeText(shape)} is over the limit on what a file of this size may unpack to`,
      );
    this.allowance -= bytes;
    return undefined;
  }

  /** Likewise, for what is held in JavaScript. Even an empty array may be a vast nest of empty ones. */
  refusalOfWhole(shape: Sizes, elementBytes = ITEM_BYTES): Unread | undefined {
    const bytes = elementCount(shape.map((length) => length || 1)) * elementBytes;
    if (bytes > LARGEST_WHOLE) return unread("it is over the limit of 128 MiB for text and attributes");
    return this.refusalOf(shape, bytes);
  }

  /** Calls `read` if the library can get at the dataset's elements. */
  private guarded<Result>(
    { path, address }: Place,
    metadata: Metadata,
    read: (dataset: Dataset) => Result,
  ): Result | Unread | null {
    if (!metadata.shape) {
      noteTypeOfEmpty(selectionOf(path), metadata, () => this.file.headers.datatype(address));
      return null;
    }
    const dataset = { ...metadata, path, shape: metadata.shape };
    const obstacle = this.obstacleIn(dataset);
    if (obstacle) return unread(obstacle);
    try {
      return read(dataset);
    } catch (error) {
      if (error instanceof Refusal && error.causes.some((cause) => cause.includes("external raw data")))
        return unread("its elements are kept in another file");
      throw error;
    }
  }

  private obstacleIn({ path, shape, size, chunks, virtual_sources }: Dataset): string | undefined {
    if (virtual_sources) return "it is a virtual dataset, whose elements are kept in other datasets";
    if (!chunks) return undefined;
    const filter = this.file.call("get_dataset_filters", path).find(({ id }) => id > LAST_BUILT_IN_FILTER);
    if (filter)
      return `it needs the filter "${filter.name.split(/[;:]/)[0] || filter.id}"; write it with gzip instead`;
    if (elementCount(chunks) * size > LARGEST_CHUNK) return "its chunks are over the limit of 512 MiB";
    const chunkCount = elementCount(shape.map((length, dim) => Math.ceil(length / chunks[dim])));
    return chunkCount <= this.file.source.size + MOST_UNWRITTEN_CHUNKS
      ? undefined
      : `its shape ${shapeText(shape)} needs far more chunks than the file holds`;
  }

  private numbers(dataset: Dataset, type: ElementType): unknown {
    const { shape, littleEndian } = dataset;
    const position = type.decode ? undefined : locate(this.file, dataset);
    const { source } = this.file;
    // Even plain datasets count unless they are mapped, since any number of them may claim the same bytes.
    const isMapped = position !== undefined && source.isMapped && littleEndian;
    if (type.decode && dataset.chunks && elementCount(dataset.chunks) > MOST_DECODED)
      return unread("its chunks are over the limit of 2^26 elements for numbers that must be decoded");
    const refusal = this.refusalOf(shape, isMapped ? 0 : elementCount(shape) * ELEMENT_BYTES[type.dtype]);
    if (refusal) return refusal;
    return position === undefined
      ? readInBoxes(this.file, dataset, type)
      : source.readTensor(position, shape, type.dtype, "the dataset", !littleEndian);
  }

  private texts(selection: Selection, metadata: Metadata, shape: Sizes, decode?: Decode): unknown {
    const refusal = this.refusalOfWhole(shape, Math.max(metadata.size, ITEM_BYTES));
    if (refusal) return refusal;
    // Nested arrays end at the first dimension of length 0.
    if (elementCount(shape) === 0) noteStoredForm(`shape of ${nameOf(selection)}`, () => shape);
    const texts = readTexts(this.file, selection, metadata, elementCount(shape), decode);
    return nest(shape, (position) => texts[position]);
  }

  /** With its bytes, by which it can be compared, if they are few enough and the library gives them. */
  private undecoded(selection: Selection, metadata: Metadata, shape: Sizes, message: Buffer): Unread {
    const reason = whyNoTensor(metadata);
    if (this.refusalOfWhole(shape, metadata.size)) return unread(reason);
    const length = elementCount(shape) * metadata.size;
    try {
      if (!isSelfContained(metadata))
        return unread(reason, {}, referencesIn(this.file, selection, metadata, shape));
      const bytes = fromArray(this.file.bytes(selection, length), "uint8", [length]);
      return unread(reason, {}, { type: typeName(metadata, message), shape, bytes });
    } catch (error) {
      if (error instanceof Refusal) return unread(reason);
      throw error;
    }
  }
}
