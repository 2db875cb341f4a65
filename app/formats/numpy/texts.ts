// NumPy's arrays of text: "U" holds code points, and "S" bytes. Each item is padded with zeros to the array's width.
import { isUtf8 } from "node:buffer";
import { elementCount } from "../../protocol/view-geometry.ts";
import { type Nested, nest } from "../../torch/elements/read.ts";
import { contiguousStrides, type Sizes } from "../../torch/layout/shape.ts";
import type { Sink } from "../io/sink.ts";
import type { Source } from "../io/source.ts";
import type { NpyHeader } from "./npy-header.ts";

/** Bytes that are not UTF-8 stay bytes. */
type Text = string | Uint8Array;

const LAST_CODE_POINT = 0x10ffff;

/** The bytes in a character and in an item, if this is a type of text. */
export function textLayoutOf(description: string): { unit: number; width: number } | undefined {
  const [, kind, length] = /^[<>|=]?([US])(\d+)$/.exec(description) ?? [];
  const unit = kind === "U" ? 4 : 1;
  return kind ? { unit, width: Number(length) * unit } : undefined;
}

/** More text than this would crowd the JavaScript heap. */
export const MOST_TEXT_BYTES = 1 << 26;

/** About what an array takes as strings, in bytes. It is infinite for one that is not text. */
export function textCostOf({ description, shape }: NpyHeader): number {
  const width = textLayoutOf(description)?.width ?? Infinity;
  return elementCount(shape.map((size) => size || 1)) * Math.max(width, 16);
}

function stridesOf({ fortranOrder, shape }: NpyHeader): Sizes {
  return fortranOrder ? contiguousStrides(shape.toReversed()).toReversed() : contiguousStrides(shape);
}

export function decodeText(item: Buffer, unit: number): Text {
  const length = Math.ceil((item.findLastIndex((byte) => byte !== 0) + 1) / unit);
  if (unit === 1)
    return isUtf8(item) ? item.toString("utf8", 0, length) : new Uint8Array(item.subarray(0, length));
  return Array.from({ length }, (_, index) =>
    String.fromCodePoint(Math.min(item.readUInt32LE(index * 4), LAST_CODE_POINT)),
  ).join("");
}

export function readTexts(data: Source, header: NpyHeader): Nested<Text> {
  const { description, shape } = header;
  const { unit, width } = textLayoutOf(description)!;
  const bytes = data.readBytes(0, elementCount(shape) * width, "the text");
  if (unit === 4 && description.startsWith(">")) bytes.swap32();
  const textAt = (position: number): Text =>
    decodeText(bytes.subarray(position * width, (position + 1) * width), unit);
  return nest(shape, textAt, stridesOf(header));
}

/** The shape of a text or of even lists of texts, and otherwise undefined. `loadedAs` is its header, if it had one. */
export function textShapeOf(value: unknown, loadedAs?: NpyHeader): number[] | undefined {
  const layout = loadedAs && textLayoutOf(loadedAs.description);
  const shape: number[] = [];
  let first = value;
  for (; Array.isArray(first) && shape.length < 64; first = first[0]) shape.push(first.length);
  const fits = (item: unknown, dim: number): boolean =>
    dim === shape.length
      ? typeof item === "string" || (layout?.unit === 1 && item instanceof Uint8Array)
      : Array.isArray(item) &&
        item.length === shape[dim] &&
        Array.from(item).every((each) => fits(each, dim + 1));
  if (!shape.includes(0)) return fits(value, 0) ? shape : undefined;
  // With no items, only the header tells that it is text, and what follows the empty dimension.
  return layout && fits(value, 0) ? [...shape, ...loadedAs.shape.slice(shape.length)] : undefined;
}

function encode(text: Text, unit: number): Buffer {
  if (unit === 1) return Buffer.from(text);
  return Buffer.from(Uint32Array.from(text as string, (character) => character.codePointAt(0)!).buffer);
}

/** The header for texts of this shape, and what writes them. They keep the type they had, widened if they need it. */
export function planTexts(
  value: unknown,
  shape: number[],
  loadedAs: NpyHeader | undefined,
): [header: NpyHeader, bytes: number, write: (sink: Sink) => void] {
  const had = loadedAs && textLayoutOf(loadedAs.description) ? loadedAs : undefined;
  const { description, fortranOrder } = had ?? { description: "<U1", fortranOrder: false };
  const { unit, width: leastWidth } = textLayoutOf(description)!;
  const strides = stridesOf({ description, fortranOrder, shape });
  const items = new Array<Text>(elementCount(shape));
  const place = (item: unknown, dim: number, position: number): void => {
    if (!Array.isArray(item)) items[position] = item as Text;
    else item.forEach((each, index) => place(each, dim + 1, position + index * strides[dim]));
  };
  place(value, 0, 0);
  const width = items.reduce((widest, item) => Math.max(widest, encode(item, unit).length), leastWidth);
  const write = (sink: Sink): void => {
    const padded = Buffer.alloc(width);
    for (const item of items) {
      encode(item, unit).copy(padded.fill(0));
      sink.write(unit === 4 && description.startsWith(">") ? padded.swap32() : padded);
    }
  };
  return [
    { description: description.replace(/\d+$/, String(width / unit)), fortranOrder, shape },
    items.length * width,
    write,
  ];
}
