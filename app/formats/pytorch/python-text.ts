// Pickles hold text as UTF-8 in which a lone surrogate is allowed. Python makes those of a path that is not UTF-8.
import { isUtf8 } from "node:buffer";

const ENCODED_SURROGATE = /(\xed[\xa0-\xbf][\x80-\xbf])/;
const LONE_SURROGATE = /(\p{Surrogate})/u;

export function decodeText(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const parts = bytes.toString("latin1").split(ENCODED_SURROGATE);
  return parts
    .map((part) => Buffer.from(part, "latin1"))
    .map((part, index) =>
      index % 2 === 0
        ? part.toString()
        : String.fromCharCode(0xd000 | ((part[1] & 63) << 6) | (part[2] & 63)),
    )
    .join("");
}

export function encodeText(text: string): Buffer {
  if (!LONE_SURROGATE.test(text)) return Buffer.from(text);
  return Buffer.concat(
    text.split(LONE_SURROGATE).map((part, index) => {
      const code = part.charCodeAt(0);
      return Buffer.from(index % 2 === 0 ? part : [0xed, 0x80 | ((code >> 6) & 63), 0x80 | (code & 63)]);
    }),
  );
}
