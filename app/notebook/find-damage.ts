import { KNOWN_KEY, NOT_FINITE, NUMBER } from "./exact-json.ts";

// eslint-disable-next-line no-control-regex -- JSON forbids exactly these characters in a string
const STRING = /"[^"\\\0-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\0-\x1f]*)*"/y;
const SCALAR = new RegExp(`true|false|null|(?!(?<=${KNOWN_KEY})${NOT_FINITE})${NUMBER}`, "y");
const BLANK = /[ \t\r\n]*/y;

/** The offset of the first token that is not JSON. `JSON.parse` gives one for only some mistakes. */
export function findInvalidJson(text: string): number {
  let offset = 0;
  const take = (token: RegExp | string): boolean => {
    BLANK.lastIndex = offset;
    BLANK.test(text);
    offset = BLANK.lastIndex;
    if (typeof token === "string") return text[offset] === token && ++offset > 0;
    token.lastIndex = offset;
    return token.test(text) && (offset = token.lastIndex) > 0;
  };
  const closers: string[] = [];
  for (;;) {
    if (closers.at(-1) === "}" && !(take(STRING) && take(":"))) return offset;
    const opened = take("{") ? "}" : take("[") ? "]" : undefined;
    if (opened && !take(opened)) {
      closers.push(opened);
      continue;
    }
    if (!opened && !take(STRING) && !take(SCALAR)) return offset;
    while (take(closers.at(-1) ?? "")) closers.pop();
    if (closers.length === 0 || !take(",")) return offset;
  }
}

/** The line, from 1, of the first bytes that are not UTF-8. */
export function findInvalidText(bytes: Uint8Array): number {
  const mended = new TextEncoder().encode(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
  let line = 1;
  for (let index = 0; index < bytes.length && bytes[index] === mended[index]; index++) {
    if (bytes[index] === "\n".charCodeAt(0)) line++;
  }
  return line;
}
