// Text as protocol 0 spells it: on one line, with Python's escapes. A whole array may be such a line.
import type { ByteReader } from "../io/byte-reader.ts";

const [LINE_FEED, BACKSLASH] = [0x0a, 0x5c];
const LONGEST_LINE = 500e6;
const LAST_CODE_POINT = 0x10ffff;

/** The bytes up to the next line feed, which is passed too. */
export function longLine(reader: ByteReader): Buffer {
  const pieces: Buffer[] = [];
  // The reader can go back only within the bytes that it gave last.
  for (let [length, total] = [64, 0]; total <= LONGEST_LINE; length = Math.min(length * 4, 1 << 22)) {
    const piece = reader.bytes(Math.max(1, Math.min(length, reader.remaining)));
    const end = piece.indexOf(LINE_FEED);
    pieces.push(end < 0 ? piece : piece.subarray(0, end));
    total += piece.length;
    if (end < 0) continue;
    reader.position -= piece.length - end - 1;
    return Buffer.concat(pieces);
  }
  throw new Error("its pickle has a line over the limit of 500 MB; save it again with protocol=4");
}

const codeOf = (character: string): number => character.charCodeAt(0);
const CONTROLS = new Map(
  [codeOf("n"), codeOf("r"), codeOf("t")].map((code, place) => [code, codeOf("\n\r\t"[place])]),
);
const DIGIT_COUNTS = new Map(
  [codeOf("x"), codeOf("u"), codeOf("U")].map((code, place) => [code, 2 << place]),
);
const HEX = Float64Array.from({ length: 256 }, (_, code) => parseInt(String.fromCharCode(code), 16));

/** Replaces the escapes where they stand. Code points past 0xffff become two units. */
function unescapeUnits<Units extends Uint8Array | Uint16Array>(units: Units): Units {
  let length = 0;
  for (let at = 0; at < units.length;) {
    let code = units[at++];
    if (code === BACKSLASH && at < units.length) {
      const letter = units[at++];
      const digits = DIGIT_COUNTS.get(letter);
      code = digits ? 0 : (CONTROLS.get(letter) ?? letter);
      for (let left = digits ?? 0; left > 0; left--) code = code * 16 + HEX[units[at++]];
      if (!(code <= LAST_CODE_POINT)) throw new Error("its text has a damaged escape");
      if (code > 0xffff) {
        units[length++] = 0xd7c0 + (code >> 10);
        code = 0xdc00 + (code & 0x3ff);
      }
    }
    units[length++] = code;
  }
  return units.subarray(0, length) as Units;
}

/** Python 2's `str`. It overwrites `line`. */
export const unescapedBytes = (line: Buffer): Buffer => unescapeUnits(line);

export function unescaped(text: string): string {
  if (!text.includes("\\")) return text;
  const units = new Uint16Array(text.length);
  const bytes = Buffer.from(units.buffer);
  bytes.write(text, "utf16le");
  return bytes.toString("utf16le", 0, unescapeUnits(units).byteLength);
}
