// An array of any type. Texts are read as the store loads, and dates and records are as in a .npy file.
import { isUtf8 } from "node:buffer";
import { elementCount } from "../../protocol/view-geometry.ts";
import { nest } from "../../torch/elements/read.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { contiguousStrides, indexAt } from "../../torch/layout/shape.ts";
import { faultOf } from "../../torch/native/addon.ts";
import type { Budget } from "../dictionaries.ts";
import { copyOnWrite } from "../encoded/joined.ts";
import { Source } from "../io/source.ts";
import { asBytes } from "../members.ts";
import { readArrayMember } from "../numpy/arrays.ts";
import { parseFields } from "../numpy/record-types.ts";
import { chunkCounts, inArrayOrder, inFileOrder, readNumbers, type StoredArray } from "./array.ts";
import { fillBytes } from "./fill.ts";
import { asLoadedTexts } from "./texts.ts";
import { kindOf } from "./types.ts";

const MOST_TEXTS = 1 << 22;
const MOST_TEXT_CHUNKS = 10_000;
/** For a chunk of texts, in bytes. */
const ROOMS = [1 << 12, 1 << 16, 1 << 20, 1 << 24, 1 << 28];
/** A budget counts values, and this much text takes the memory of one. */
const BYTES_PER_VALUE = 32;

type Text = string | Uint8Array;

const textOf = (bytes: Buffer): Text => (isUtf8(bytes) ? bytes.toString() : new Uint8Array(bytes));

/** A count, and then each text after its length. */
function textsIn(bytes: Buffer, count: number): Text[] {
  let position = 0;
  const take = (length: number): number => {
    if ((position += length) > bytes.length) throw new Error("a chunk of its texts is cut short");
    return position - length;
  };
  if (bytes.readUInt32LE(take(4)) !== count || 4 * count > bytes.length)
    throw new Error("a chunk has the wrong number of texts");
  return Array.from({ length: count }, () =>
    textOf(bytes.subarray(take(bytes.readUInt32LE(take(4))), position)),
  );
}

/** Gives a chunk's bytes by its number in the file's order, which are none if it was never written. */
function chunkReader(array: StoredArray): (chunk: number) => Buffer {
  const { layout } = array;
  const withRoom = (bytesEach: number): Source => {
    const framed = inFileOrder(
      { ...array, mayBeEager: false },
      {
        dtype: "uint8",
        sizes: chunkCounts(layout),
        chunkSizes: layout.shape.map(() => 1),
        bytesEach,
        codecs: [...layout.codecs, ["framed"]],
        fill: fromArray(new Uint8Array(1), "uint8", []),
      },
    );
    return Source.ofBytes(asBytes(framed), "");
  };
  // Not every compressor tells a chunk's size. So each gets the room that the last needed, and more until it fits.
  const sources: Source[] = [];
  let size = 0;
  return (chunk) => {
    for (let place = ROOMS.findIndex((room) => room >= size + 8); ; place++) {
      const [chunks, start] = [(sources[place] ??= withRoom(ROOMS[place])), chunk * ROOMS[place]];
      try {
        size = chunks.readBytes(start, 8, "a chunk").readUInt32LE();
        return chunks.readBytes(start + 8, size, "a chunk");
      } catch (error) {
        if (faultOf(error) !== "file" || place === ROOMS.length - 1) throw error;
      }
    }
  };
}

function readAnyLength(array: StoredArray, budget: Budget): unknown {
  const { shape, chunkSizes, order, fill, hasBytes } = array.layout;
  if (shape.includes(0)) return nest(shape, () => "");
  const [counts, sizes] = [chunkCounts(array.layout), chunkSizes].map((list) =>
    order.map((dim) => list[dim]),
  );
  const [read, count] = [chunkReader(array), elementCount(sizes)];
  const chunks = Array.from({ length: elementCount(counts) }, (_, chunk) => {
    const bytes = read(chunk);
    budget.spend(bytes.length > 0 ? count + bytes.length / BYTES_PER_VALUE : 0);
    return bytes.length > 0 ? textsIn(bytes, count) : [];
  });
  const spelt = typeof fill === "string" ? fill : "";
  const unwritten = hasBytes
    ? textOf(Array.isArray(fill) ? Buffer.from(fill) : Buffer.from(spelt, "base64"))
    : spelt;
  const [chunkStrides, itemStrides] = [counts, sizes].map(contiguousStrides);
  return nest(shape, (position) => {
    const index = indexAt(position, shape);
    let [chunk, item] = [0, 0];
    for (const [place, dim] of order.entries()) {
      chunk += Math.floor(index[dim] / sizes[place]) * chunkStrides[place];
      item += (index[dim] % sizes[place]) * itemStrides[place];
    }
    return chunks[chunk].at(item) ?? unwritten;
  });
}

export function readArray(array: StoredArray, budget: Budget): unknown {
  const { layout } = array;
  const { shape, chunkSizes, codecs, type, spelling } = layout;
  const { dtype, description, fields, width } = type;
  if (dtype) return readNumbers(array, dtype, fillBytes(layout.fill, type, spelling));
  const isText = /[OSU]/.test(kindOf(type));
  const texts = isText ? elementCount(shape.map((size) => size || 1)) : 0;
  const hasText = isText || /'[<>|][SU]\d/.test(fields ?? "");
  if (texts > MOST_TEXTS || (hasText && elementCount(chunkCounts(layout)) > MOST_TEXT_CHUNKS))
    throw new Error("it is over the limit of 2^22 texts in 10,000 chunks; read it in Python");
  budget.spend(texts * Math.ceil(width / BYTES_PER_VALUE));
  if (kindOf(type) === "O") return asLoadedTexts(readAnyLength(array, budget), shape, !!layout.hasBytes);
  const fill = fromArray(fillBytes(layout.fill, type, spelling), "uint8", [width]);
  const stored = inFileOrder(array, {
    dtype: "uint8",
    sizes: shape,
    chunkSizes,
    bytesEach: width,
    codecs,
    fill,
  });
  const isRowMajor = shape.includes(0) || layout.order.every((dim, place) => dim === place);
  const bytes = asBytes(isRowMajor ? stored : copyOnWrite(inArrayOrder(stored, layout)));
  const record = fields ? parseFields(fields) : undefined;
  const header = {
    description: fields ? "V" : description,
    fields,
    record,
    fortranOrder: false,
    shape: [...shape],
  };
  return readArrayMember(Source.ofBytes(bytes, ""), header);
}
