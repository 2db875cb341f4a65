import { countText } from "../../text/numbers.ts";

/** In characters, with any line breaks inside quotes. */
export const LONGEST_ROW = 8_000_000;
export const MOST_COLUMNS = 250_000;
/** Strings live in V8's heap, and a full heap ends the notebook's kernel. */
export const MOST_TEXT_BYTES = 1e9;

export function overLimit(what: string, limit: number, unit: string): RangeError {
  return new RangeError(`${what} is over the limit of ${countText(limit)} ${unit}`);
}
