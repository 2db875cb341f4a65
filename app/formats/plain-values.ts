// How the texts, names and integers of a file become JavaScript's.
import { isUtf8 } from "node:buffer";

/** Where it is not UTF-8, bytes above 127 become lone surrogates, so that no two texts become one. */
export function textOf(bytes: Buffer): string {
  const text = bytes.toString();
  if (!text.includes("\ufffd") || isUtf8(bytes)) return text;
  return bytes
    .toString("latin1")
    .replace(/[\x80-\xff]/g, (byte) => String.fromCharCode(0xdc00 + byte.charCodeAt(0)));
}

/** A number where that is a safe integer, which a writer then takes for an integer again. */
export function numberIfSafe(value: bigint): number | bigint {
  return Number.isSafeInteger(Number(value)) ? Number(value) : value;
}

/** A name that is taken or reserved gets its position after it, so that no value is lost. */
export function underDistinctNames<Value>(
  entries: readonly (readonly [name: string, value: Value])[],
  reserved?: string,
): Map<string, Value> {
  const named = new Map<string, Value>();
  for (const [position, [wanted, value]] of entries.entries()) {
    let name = wanted;
    while (named.has(name) || name === reserved) name = `${name}_${position}`;
    named.set(name, value);
  }
  return named;
}
