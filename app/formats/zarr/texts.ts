// Which lists are arrays of text, where their items alone do not tell.
import type { Sizes } from "../../torch/layout/shape.ts";
import { isObject } from "../../torch/members.ts";
import { headerOf, withHeader } from "../numpy/arrays.ts";
import type { NpyHeader } from "../numpy/npy-header.ts";
import { textLayoutOf, textShapeOf } from "../numpy/texts.ts";

/** These get no header, since NumPy's type for bytes would drop the zeros at an item's end. */
const mayHoldBytes = new WeakSet<object>();

const headerFor = (shape: Sizes, isBytes: boolean): NpyHeader => ({
  description: isBytes ? "|S1" : "<U1",
  fortranOrder: false,
  shape: [...shape],
});

/** For texts of any length as they are loaded, so that they are saved as an array again. */
export function asLoadedTexts(texts: unknown, shape: Sizes, isBytes: boolean): unknown {
  if (shape.includes(0)) return withHeader(texts, headerFor(shape, isBytes));
  if (isObject(texts)) mayHoldBytes.add(texts);
  return texts;
}

/** Undefined for what is no array of text. It is one of bytes only if it cannot be one of strings, or is empty and was. */
export function textArrayOf(value: unknown): { shape: number[]; isBytes: boolean } | undefined {
  const strings = textShapeOf(value);
  if (strings) return { shape: strings, isBytes: false };
  const header = mayHoldBytes.has(value as object) ? headerFor([], true) : headerOf(value);
  const shape = header && textShapeOf(value, header);
  return shape && { shape, isBytes: textLayoutOf(header.description)?.unit === 1 };
}
