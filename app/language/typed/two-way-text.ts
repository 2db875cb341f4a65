import { type Code, lastAtOrBefore, print } from "../code.ts";

export interface TextRange {
  readonly start: number;
  readonly end: number;
}

/** The output of a pass, with the way to it from the input and the way back. */
export interface TwoWayText {
  readonly text: string;
  /** Where a caret in the input stands in `text`. It stays with the character on its `side`. */
  targetOf(offset: number, side: "before" | "after"): number;
  /** Undefined for a range that holds nothing but glue. */
  rangeOf(range: TextRange): TextRange | undefined;
}

/** `code` must copy the input in order. */
export function printTwoWay(code: Code): TwoWayText {
  const { text, spans } = print(code);
  const copies = spans
    .map((span, index) => ({ ...span, end: spans.at(index + 1)?.start ?? text.length }))
    .filter(({ copied }) => copied);
  return {
    text,
    targetOf(offset, side) {
      const character = side === "before" ? offset - 1 : offset;
      const span = copies.at(lastAtOrBefore(copies.length, (i) => copies[i].origin, character));
      return span ? Math.max(span.start, Math.min(span.start + offset - span.origin, span.end)) : 0;
    },
    rangeOf({ start, end }) {
      const inside = copies.filter((span) => span.start < Math.max(end, start + 1) && span.end > start);
      if (inside.length === 0) return undefined;
      const [first, last] = [inside[0], inside.at(-1)!];
      return {
        start: first.origin + Math.max(0, start - first.start),
        end: last.origin + Math.min(end, last.end) - last.start,
      };
    },
  };
}

/** Two passes, of which the second read the first one's output. */
export function chain(first: TwoWayText, second: TwoWayText): TwoWayText {
  return {
    text: second.text,
    targetOf: (offset, side) => second.targetOf(first.targetOf(offset, side), side),
    rangeOf(range) {
      const between = second.rangeOf(range);
      return between && first.rangeOf(between);
    },
  };
}
