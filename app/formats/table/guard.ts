// A spreadsheet's own way to keep text as text is a leading apostrophe. The reader removes one only where the
// writer would have added it.
import { MissingValues } from "./numbers.ts";

const USUAL = new MissingValues();

function needsGuard(text: string): boolean {
  const bare = text.replace(/^'+/, "");
  return /^[=+\-@]/.test(bare) || bare !== bare.trim() || USUAL.kindOf(bare) !== "text";
}

export function guarded(text: string): string {
  return needsGuard(text) ? `'${text}` : text;
}

/** The text that a field stands for, without its padding or guard. */
export function textOf(field: string): string {
  return field.startsWith("'") && needsGuard(field) ? field.slice(1) : field.trim();
}
