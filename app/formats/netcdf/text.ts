// The encoding of a NetCDF variable's text.
import { library } from "../libraries.ts";
import { unread, type Unread } from "../members.ts";
import type { Attributes } from "./attributes.ts";

/** With these, netCDF4 leaves text as bytes. */
const NO_ENCODING: unknown[] = [undefined, "none", "None", "bytes"];

export function decoderFor(attributes: Attributes): ((bytes: Buffer) => string) | Unread {
  const given = attributes.get("_Encoding");
  if (NO_ENCODING.includes(given)) return String;
  const { TextDecoder, normalizeEncoding } = library("@exodus/bytes/encoding.js");
  // Python also takes spellings such as "latin-1" and "utf_8".
  const spellings =
    typeof given === "string" ? [given, given.replaceAll("_", "-"), given.replace(/[-_]/, "")] : [];
  const encoding = spellings.map(normalizeEncoding).find((each) => each !== null && each !== "replacement");
  if (!encoding) return unread("its _Encoding names no encoding that is known; load it with { raw: true }");
  const decoder = new TextDecoder(encoding, { ignoreBOM: true });
  return (bytes) => decoder.decode(bytes);
}
