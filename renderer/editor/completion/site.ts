// The place that is being completed, and how a name is written there.
import type { editor, languages } from "monaco-editor/editor.js";
import { literal, visible } from "../../../app/protocol/plain-text.ts";
import { type MountedCell, rangeIn } from "../models.ts";
import type { Completions, Description } from "../service/answers.ts";

const IDENTIFIER = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

export interface Item extends languages.CompletionItem {
  readonly describe?: () => Promise<Description | undefined>;
}

/** Where the caret is, and what the service found there. */
export interface Site {
  readonly cell: MountedCell;
  readonly model: editor.ITextModel;
  readonly offset: number;
  readonly found: Completions;
}

/** Monaco draws `$(name)` in a label as an icon. */
export function labelOf(name: string): string {
  return visible(name).replace(/\$\(/g, "$\u200b(");
}

/** The text between a string's quotes. */
function escaped(text: string, quote: string): string {
  const inner = literal(text).slice(1, -1);
  return quote === '"' ? inner : inner.replaceAll(quote, `\\${quote}`).replaceAll("${", "\\${");
}

/** A name that cannot follow a dot takes the dot's place, in brackets. */
export function spelling(
  { model, offset, found }: Site,
  name: string,
): Pick<Item, "insertText" | "filterText" | "range"> {
  const { range, quote, dot } = found;
  const from = (start: number): Item["range"] => ({
    insert: rangeIn(model, { start, end: offset }),
    replace: rangeIn(model, { start, end: range.end }),
  });
  if (quote)
    return { insertText: escaped(name, quote), filterText: escaped(name, quote), range: from(range.start) };
  if (dot === undefined || IDENTIFIER.test(name)) return { insertText: name, range: from(range.start) };
  const isOptional = model.getValue()[dot - 1] === "?";
  return {
    insertText: `${isOptional ? "." : ""}[${literal(name)}]`,
    filterText: `.${name}`,
    range: from(dot),
  };
}
