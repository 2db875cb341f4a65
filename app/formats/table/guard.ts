// A spreadsheet's own way to keep text as text is a leading apostrophe. The reader removes one only where the
// writer could have added it.
import { MissingValues } from "./numbers.ts";

const USUAL = new MissingValues();
/** Spreadsheets pass over leading space, and those for East Asia take the full-width signs too. */
const FORMULA_START = /^\s*[=+\-@＝＋－＠]/;

function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, "");
  return (
    FORMULA_START.test(bare) || /^sep=.$/i.test(bare) || bare !== bare.trim() || USUAL.kindOf(bare) !== "text"
  );
}

/** A sign starts a formula unless it stands alone, or before a plain number. */
export function isFormula(text: string): boolean {
  return FORMULA_START.test(text) && !/^ *(?:[+-]+|[=@]|[+-](?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?)$/i.test(text);
}

export function guarded(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

/** The text that a field stands for, without its guard, or padding outside quotes. */
export function textOf(field: string, isQuoted: boolean): string {
  return field.startsWith("'") && needsGuard(field) ? field.slice(1) : isQuoted ? field : field.trim();
}
