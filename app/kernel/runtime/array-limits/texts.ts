// Checks what a built-in would make of a very long text, by counting first.
import { types } from "node:util";
import { checkHeap, checkLength, MAX_GATHERED_LENGTH, MAX_LENGTH } from "./limits.ts";

/** No result of a shorter text is too long for an array, or for the room that a full heap is given to stop in. */
export const LONG_TEXT = 2 ** 26;

/** The least that V8 takes for each: a place in an array, a string of two or more characters, and an object. */
const [SLOT_BYTES, STRING_BYTES, OBJECT_BYTES] = [4, 16, 16];
/** A replacement is joined on with two concatenations, or with one where matches touch. */
const REPLACEMENT_BYTES = 20;

/** Stops counting once it is past `most`. Zero for a pattern with methods of its own, which makes its own result. */
function countMatches(text: string, pattern: unknown, most: number): number {
  let count = 0;
  if (pattern === "") return text.length;
  if (typeof pattern === "string") {
    for (let at = text.indexOf(pattern); at >= 0 && count <= most; count++)
      at = text.indexOf(pattern, at + pattern.length);
  } else if (types.isRegExp(pattern) && Object.getPrototypeOf(pattern) === RegExp.prototype) {
    const finder = new RegExp(pattern.source, `${pattern.flags.replace(/[dg]/g, "")}g`);
    for (let before = 0; count <= most && finder.test(text); count++) {
      // An empty match does not move on by itself.
      if (finder.lastIndex === before) finder.lastIndex += text.codePointAt(before)! > 0xffff ? 2 : 1;
      before = finder.lastIndex;
    }
  }
  return count;
}

const isGlobal = (pattern: unknown): boolean => types.isRegExp(pattern) && pattern.global;

export function checkSplit(text: string, separator: unknown, limit: unknown): void {
  const most = typeof separator === "string" ? MAX_LENGTH : MAX_GATHERED_LENGTH;
  const wanted = typeof limit === "number" ? limit >>> 0 : Infinity;
  const count = Math.min(wanted, countMatches(text, separator, Math.min(wanted, most)));
  // Each group of a regular expression adds an item for each match.
  const each = types.isRegExp(separator)
    ? new RegExp(`${separator.source}|`, separator.flags).exec("")!.length
    : 1;
  checkLength("split", Math.min(wanted, count * each), most);
  // Single characters are shared. Pieces are surely longer where the separators leave two characters for each.
  const hasStrings = typeof separator === "string" && text.length >= count * (separator.length + 2);
  checkHeap("split", count * (SLOT_BYTES + (hasStrings ? STRING_BYTES : 0)));
}

export function checkMatch(text: string, pattern: unknown): void {
  if (!isGlobal(pattern)) return;
  const count = countMatches(text, pattern, MAX_GATHERED_LENGTH);
  checkLength("match", count, MAX_GATHERED_LENGTH);
  checkHeap("match", count * SLOT_BYTES);
}

export function checkReplace(
  name: "replace" | "replaceAll",
  text: string,
  pattern: unknown,
  replacement: unknown,
): void {
  if (name === "replace" && !isGlobal(pattern)) return;
  const count = countMatches(text, pattern, MAX_LENGTH);
  // For a function, V8 lists the matches before it calls that.
  if (typeof replacement === "function" && isGlobal(pattern)) checkLength(name, count, MAX_GATHERED_LENGTH);
  checkHeap(name, count * REPLACEMENT_BYTES);
}

const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Array.from(
  '"\\,[]{}',
  (character) => character.charCodeAt(0),
);

/** Text that is not JSON is left for the parser to refuse. */
export function checkJson(text: string): void {
  const outerCommas: number[] = [];
  let [commas, bytes] = [0, 0];
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code === COMMA) {
      bytes += SLOT_BYTES;
      checkLength("JSON.parse", ++commas + 1, MAX_LENGTH);
    } else if (code === QUOTE) {
      while (++at < text.length && text.charCodeAt(at) !== QUOTE) if (text.charCodeAt(at) === BACKSLASH) at++;
    } else if (code === OPEN_ARRAY || code === OPEN_OBJECT) {
      bytes += OBJECT_BYTES;
      checkLength("JSON.parse", outerCommas.push(commas), MAX_GATHERED_LENGTH);
      commas = 0;
    } else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) commas = outerCommas.pop() ?? 0;
  }
  checkHeap("JSON.parse", bytes);
}
