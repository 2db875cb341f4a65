// JSON.parse rounds big integers, forgets the ".0" of 1.0, and moves keys that are numbers to the front. So those
// travel as marked strings, which survive cloning and storing, and get their own spelling back when written.

/** A noncharacter, which Unicode reserves for a program's own use. It follows a NUL so that keys still sort. */
const MARK = "\0\uFDD0";
const WRITTEN_MARK = JSON.stringify(MARK).slice(1, -1);
/** Python writes these, though JSON has neither. */
export const NOT_FINITE = "(?:NaN|-?Infinity)";
export const NUMBER = String.raw`(?:-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?|${NOT_FINITE})`;
/** Kindling reads these, so they stay numbers, and must be finite. */
export const KNOWN_KEY = String.raw`"(?:nbformat|nbformat_minor|execution_count)"\s*:\s*`;

const TOKEN = new RegExp(`"|${NUMBER}`, "g");
const COLON = /\s*:/y;
const FRAGILE_KEY = /"(?:\d+|__proto__)"(?=\s*:)/y;
const KNOWN_FIELD = new RegExp(KNOWN_KEY + NUMBER, "y");
const MARKED = new RegExp(String.raw`"(?:(${NUMBER})\\u0000\uFDD0n|(\d+|__proto__)\\u0000\uFDD0k)"`, "g");

function endOfString(text: string, start: number): number {
  for (let quote = text.indexOf('"', start + 1); ; quote = text.indexOf('"', quote + 1)) {
    if (quote < 0) return text.length;
    let backslashes = 0;
    while (text[quote - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return quote + 1;
  }
}

function matchesAt(pattern: RegExp, text: string, start: number): boolean {
  pattern.lastIndex = start;
  return pattern.test(text);
}

export function parseExactly(text: string): unknown {
  const pieces: string[] = [];
  let copied = 0;
  const mark = (start: number, spelling: string, kind: "n" | "k"): void => {
    pieces.push(text.slice(copied, start), `"${spelling}${WRITTEN_MARK}${kind}"`);
    copied = TOKEN.lastIndex;
  };
  TOKEN.lastIndex = 0;
  for (let match; (match = TOKEN.exec(text));) {
    const { 0: token, index } = match;
    if (token !== '"') {
      // A mark would make a key of a number that stands before a colon, and hide the damage.
      if (JSON.stringify(Number(token)) !== token && !matchesAt(COLON, text, TOKEN.lastIndex))
        mark(index, token, "n");
    } else if (matchesAt(KNOWN_FIELD, text, index)) TOKEN.lastIndex = KNOWN_FIELD.lastIndex;
    else {
      TOKEN.lastIndex = endOfString(text, index);
      if (matchesAt(FRAGILE_KEY, text, index)) mark(index, text.slice(index + 1, TOKEN.lastIndex - 1), "k");
    }
  }
  return JSON.parse(pieces.join("") + text.slice(copied));
}

/** Undoes `parseExactly`'s marks in what JSON.stringify made of its result. */
export function restoreSpelling(json: string): string {
  if (!json.includes(WRITTEN_MARK)) return json;
  return json.replace(MARKED, (_marked, number?: string, key?: string) => number ?? `"${key}"`);
}
