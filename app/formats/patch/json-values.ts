// Changes values in JSON text, and leaves the order and spelling of the rest alone.
import type { Source } from "../io/source.ts";
import type { Splice } from "./splices.ts";

/** The keys that lead to a value, and what takes its place. A list of numbers is changed item by item. */
export type JsonChange = readonly [keys: readonly unknown[], value: unknown];

const TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"|[{}[\]:,]|[^\s{}[\]:,"]+/g;

const idOf = (keys: readonly unknown[]): string => JSON.stringify(keys.map(String));

/** Python reads 2 and 2.0 as different types, and writes NaN and Infinity as JavaScript spells them. */
function spelled(value: unknown, old: string): string {
  if (typeof value === "string") return JSON.stringify(value);
  const text = String(value);
  return /^-?\d+$/.test(text) && !/^-?\d+$/.test(old) ? `${text}.0` : text;
}

/** Undefined if the text lacks one of the values. */
function editedJson(text: string, changes: readonly JsonChange[]): string | undefined {
  const values = new Map(
    changes.flatMap(([keys, value]) =>
      Array.isArray(value)
        ? value.map((item: unknown, index) => [idOf([...keys, index]), item] as const)
        : [[idOf(keys), value] as const],
    ),
  );
  const missing = new Set(values.keys());
  /** An object's key is undefined until it has been read. */
  const keys: (string | number | undefined)[] = [];
  const edited = text.replace(TOKEN, (token) => {
    const last = keys.at(-1);
    if (token === "{" || token === "[") keys.push(token === "[" ? 0 : undefined);
    else if (token === "}" || token === "]") keys.pop();
    else if (token === ",") keys[keys.length - 1] = typeof last === "number" ? last + 1 : undefined;
    else if (token === ":" || keys.length === 0) return token;
    else if (last === undefined) keys[keys.length - 1] = JSON.parse(token) as string;
    else if (values.has(idOf(keys))) {
      missing.delete(idOf(keys));
      return spelled(values.get(idOf(keys)), token);
    }
    return token;
  });
  return missing.size === 0 ? edited : undefined;
}

export function jsonFileSplice(file: Source, changes: readonly JsonChange[]): Splice | undefined {
  const edited = editedJson(file.head(file.size).toString(), changes);
  return edited === undefined ? undefined : { position: 0, length: file.size, contents: Buffer.from(edited) };
}

export function safetensorsHeaderSplice(file: Source, changes: readonly JsonChange[]): Splice | undefined {
  const length = Number(file.head(8).readBigUInt64LE());
  const edited = editedJson(file.readBytes(8, length, "the header").toString().trimEnd(), changes);
  if (edited === undefined) return undefined;
  // The tensors stay where they were if the header fits, and otherwise keep their alignment.
  const padded = length + 8 * Math.ceil(Math.max(Buffer.byteLength(edited) - length, 0) / 8);
  const contents = Buffer.alloc(8 + padded, " ");
  contents.writeBigUInt64LE(BigInt(padded));
  contents.write(edited, 8);
  return { position: 0, length: 8 + length, contents };
}
