// Reads what the user types between brackets, with the meaning that it has in a cell. A mistake throws.
import { type Picks, type Slicing, type Span, wholeSpan } from "../../../app/protocol/slicing.ts";

function itemsOf(text: string): string[] {
  const inside = /\[([^[\]]*)\]\s*$/.exec(text)?.[1] ?? text;
  if (/[[\]]|\b(null|None)\b/.test(inside))
    throw new Error(
      "Only indices, slices and “...” can be shown here. Index by a list or add a dimension in a cell.",
    );
  const items = inside.split(",").map((item) => item.trim());
  return items.at(-1) === "" ? items.slice(0, -1) : items;
}

function wholeNumber(text: string): number {
  const number = text === "" ? NaN : Number(text.replaceAll("_", ""));
  if (!Number.isSafeInteger(number)) throw new Error(`Expected a whole number, not “${text}”.`);
  return number;
}

function indexIn(text: string, size: number, dimension: number): number {
  const index = wholeNumber(text);
  if (index < -size || index >= size)
    throw new Error(`Index ${index} is outside dimension ${dimension}, which has size ${size}.`);
  return index < 0 ? index + size : Math.abs(index);
}

export function spanIn(text: string, size: number, dimension: number): Span {
  const parts = text.split(":").map((part) => (part.trim() === "" ? undefined : wholeNumber(part.trim())));
  const [from, to, step = 1] = parts;
  if (parts.length > 3) throw new Error(`A slice is start:stop:step, not “${text}”.`);
  if (step === 0) throw new Error("A slice’s step cannot be zero.");
  const [first, last] = step > 0 ? [0, size] : [-1, size - 1];
  const bound = (index: number): number => Math.max(first, Math.min(index < 0 ? index + size : index, last));
  const start = from === undefined ? (step > 0 ? first : last) : bound(from);
  const stop = to === undefined ? (step > 0 ? last : first) : bound(to);
  const count = Math.ceil((stop - start) / step);
  if (count < 1)
    throw new Error(`${text} selects nothing of dimension ${dimension}, which has size ${size}.`);
  return { start, count, step: count === 1 ? 1 : step };
}

/** Takes "2, :, 1:5" and "x[..., ::-1]" alike. */
export function parsePicks(text: string, shape: readonly number[]): Picks {
  const items = itemsOf(text);
  const given = items.filter((item) => item !== "...");
  if (items.length - given.length > 1) throw new Error("Only one “...” is allowed.");
  if (given.length > shape.length)
    throw new Error(`Too many indices: ${given.length}, for a tensor of rank ${shape.length}.`);
  const rest = Array<string>(shape.length - given.length).fill(":");
  return given
    .toSpliced(items.includes("...") ? items.indexOf("...") : given.length, 0, ...rest)
    .map((item, dimension) => {
      if (item === ":") return wholeSpan(shape[dimension]);
      return (item.includes(":") ? spanIn : indexIn)(item, shape[dimension], dimension);
    });
}

/** An index for every dimension, or only for those on screen. */
export function parseIndex(text: string, shape: readonly number[], slicing: Slicing): number[] {
  const items = itemsOf(text).flatMap((item) => item.split(/\s+/));
  if (items.length === shape.length)
    return items.map((item, dimension) => indexIn(item, shape[dimension], dimension));
  const onScreen = slicing.filter((pick) => typeof pick !== "number").length;
  if (items.length !== onScreen) {
    const or = onScreen < shape.length ? `, or ${onScreen} for the dimensions on screen` : "";
    throw new Error(`Give ${shape.length} ${shape.length === 1 ? "index" : "indices"}${or}.`);
  }
  return slicing.map((pick, dimension) =>
    typeof pick === "number" ? pick : indexIn(items.shift()!, shape[dimension], dimension),
  );
}
