import { childrenOf, type SyntaxNode } from "./syntax.ts";

/** Text that is copied from `origin` in the source, or generated on behalf of the token there. */
interface Fragment {
  readonly text: string;
  readonly origin: number;
  readonly copied: boolean;
}

/** Output under construction, in which every character knows where it came from. */
export type Code = Fragment | readonly Code[];

export function copy(source: string, start: number, end: number): Code {
  return { text: source.slice(start, end), origin: start, copied: true };
}

/** A template tag for generated code. An error inside that code is blamed on `origin`. */
export function glue(origin: number): (strings: TemplateStringsArray, ...parts: (Code | string)[]) => Code {
  const toCode = (part: Code | string): Code =>
    typeof part === "string" ? { text: part, origin, copied: false } : part;
  return (strings, ...parts) => strings.map((text, i) => [toCode(text), toCode(parts[i] ?? [])]);
}

export function join(origin: number, items: readonly Code[], separator: string): Code {
  return items.map((item, i) => (i === 0 ? item : glue(origin)`${separator}${item}`));
}

/** A node's text with some children replaced, or undefined when `replace` leaves every one as it is. */
export function replaceChildren(
  source: string,
  node: SyntaxNode,
  replace: (child: SyntaxNode) => Code | undefined,
  start: number = node.start,
): Code | undefined {
  const pieces: Code[] = [];
  let position = start;
  for (const child of childrenOf(node)) {
    const replacement = replace(child);
    if (!replacement) continue;
    pieces.push(copy(source, position, child.start), replacement);
    position = child.end;
  }
  return pieces.length === 0 ? undefined : [pieces, copy(source, position, node.end)];
}

/** The result of a pass over some text. */
export interface MappedText {
  readonly text: string;
  /** The offset in the pass's input that an offset in `text` stands for. */
  originOf(offset: number): number;
}

/** A run of output, which lasts until the next one starts. */
interface Span {
  readonly start: number;
  readonly origin: number;
  readonly copied: boolean;
}

export function print(code: Code): MappedText & { readonly spans: readonly Span[] } {
  const spans: Span[] = [];
  let text = "";
  const pending = [code];
  for (let next = pending.pop(); next; next = pending.pop()) {
    if (!("text" in next)) {
      for (let i = next.length - 1; i >= 0; i--) pending.push(next[i]);
    } else if (next.text !== "") {
      const last = spans.at(-1);
      const continuesGlue = last && !last.copied && !next.copied && last.origin === next.origin;
      if (!continuesGlue) spans.push({ start: text.length, origin: next.origin, copied: next.copied });
      text += next.text;
    }
  }
  return { text, spans, originOf: (offset) => findOrigin(spans, offset) };
}

function findOrigin(spans: readonly Span[], offset: number): number {
  const span = spans[lastAtOrBefore(spans.length, (i) => spans[i].start, offset)];
  if (!span) return 0;
  return span.copied ? span.origin + offset - span.start : span.origin;
}

/** The last of `count` ascending values that is at most `limit`, by index; 0 when there is none. */
export function lastAtOrBefore(count: number, valueAt: (index: number) => number, limit: number): number {
  let low = 0;
  for (let high = count - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (valueAt(middle) <= limit) low = middle;
    else high = middle - 1;
  }
  return low;
}
