// Spells names and text so that they read back as text, with a guard only where quotes would not do.
import { guarded, isFormula } from "./guard.ts";
import { MissingValues, isZeroPadded } from "./numbers.ts";
import { needsItsQuotes } from "./quoting.ts";

const USUAL = new MissingValues();
/** Every separator that the reader looks for, and the starts of the lines that it passes over. */
const NEEDS_QUOTES = /[\s",;|]|^(?:#|```|sep=)/i;

const inQuotes = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const isValue = (text: string): boolean => USUAL.kindOf(text.trim()) !== "text";
const isBare = (text: string): boolean => !isValue(text) && !NEEDS_QUOTES.test(text);

export function guardedField(text: string): string {
  const field = guarded(text);
  return NEEDS_QUOTES.test(field) ? inQuotes(field) : field;
}

function plainField(text: string): string {
  const isNumberWithMarks = USUAL.kindOf(text.trim()) === "number" && needsItsQuotes(text);
  if (isFormula(text) || text.startsWith("'") || isNumberWithMarks) return guardedField(text);
  return isBare(text) ? text : inQuotes(text);
}

export interface Spelling {
  readonly name: (name: string) => string;
  readonly field: (text: string) => string;
}

/** Quotes mark text only in a file that also has a field without them, near its top. */
export function hasBareText(columns: readonly (readonly string[])[]): boolean {
  return columns.some((column) => column.slice(0, 4).some(isBare));
}

/** `texts` is empty for a column of numbers. */
export function spellingOf(texts: readonly string[], hasBareField: boolean): Spelling {
  const isMarked = hasBareField || texts.slice(0, 4).some(isZeroPadded);
  // Beside a word, a missing value's marker is text already.
  const hasWord = texts.some((text) => !isValue(text));
  const staysText = (text: string): boolean =>
    isMarked || !isValue(text) || (hasWord && USUAL.kindOf(text.trim()) === "missing");
  const marksColumn = isMarked && texts.some(isValue);
  return {
    name(name) {
      const isLost = /^(?:\s*|sep=.)$/i.test(name) || (!isMarked && isValue(name));
      const field = isLost ? guardedField(name) : plainField(name);
      return marksColumn && !field.startsWith('"') ? inQuotes(field) : field;
    },
    field: (text) => (staysText(text) ? plainField(text) : guardedField(text)),
  };
}
