// JSON as Python writes it, which has NaN, the infinities, and integers of any length.
import { randomUUID } from "node:crypto";
import { isPlainObject } from "../../torch/members.ts";
import { objectIn, type Json } from "../json.ts";

export const LONGEST_METADATA = 100e6;

/** Strings and numbers are matched whole, so that nothing inside one is taken for a token. */
const TOKENS = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity|-?\d[\d.eE+-]*/gs;
const BEYOND_JSON = /^(NaN|-?Infinity|-?\d{16,40})$/;

export function parsePythonJson(text: string): unknown {
  if (!/NaN|Infinity|\d{16}/.test(text)) return JSON.parse(text);
  const mark = randomUUID();
  const marked = text.replace(TOKENS, (token) => (BEYOND_JSON.test(token) ? `"${mark}${token}"` : token));
  return JSON.parse(marked, (_, value: unknown) => {
    if (typeof value !== "string" || !value.startsWith(mark)) return value;
    const token = value.slice(mark.length);
    return /\d/.test(token) && !Number.isSafeInteger(Number(token)) ? BigInt(token) : Number(token);
  });
}

/** `name` is the file's. */
export function parseMetadata(name: string, size: number, read: () => Uint8Array): Json {
  if (size > LONGEST_METADATA) throw new Error(`its ${name} is over the limit of 100 MB`);
  const text = new TextDecoder().decode(read());
  let parsed: unknown;
  try {
    parsed = parsePythonJson(text);
  } catch (cause) {
    const reason = cause instanceof SyntaxError ? cause.message : "it is nested too deeply";
    throw new Error(`its ${name} is not valid JSON: ${reason}`, { cause });
  }
  if (isPlainObject(parsed)) return parsed;
  throw new Error(`its ${name} does not hold a JSON object`);
}

/** A number that is written with a point even if it is whole, so that Python reads a float. */
export class Float {
  constructor(readonly value: number) {}
}

export function jsonText(value: unknown, indent = ""): string {
  if (value instanceof Float) return jsonText(value.value).replace(/^-?\d+$/, "$&.0");
  if (typeof value === "number" || typeof value === "bigint")
    return Object.is(value, -0) ? "-0.0" : String(value);
  if (Array.isArray(value)) return `[${value.map((item) => jsonText(item, indent)).join(", ")}]`;
  if (!isPlainObject(value)) return JSON.stringify(value ?? null);
  const inner = `${indent}  `;
  const lines = Object.entries(value).map(
    ([key, member]) => `${inner}${JSON.stringify(key)}: ${jsonText(member, inner)}`,
  );
  return lines.length > 0 ? `{\n${lines.join(",\n")}\n${indent}}` : "{}";
}

/** A value of the metadata, for a message. */
export function quoted(value: unknown): string {
  const text = jsonText(value).replace(/\n */g, " ");
  return text.length > 80 ? `${text.slice(0, 79)}…` : text;
}

export const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

/** Zarr 3 gives a type, a codec or a grid as a name, or as a name with settings. */
export function namedPart(value: unknown, what: string): [name: string, settings: Json] {
  const { name, configuration } =
    typeof value === "string" ? { name: value, configuration: {} } : objectIn(value);
  if (typeof name !== "string") throw new Error(`its ${what} is not valid: ${quoted(value)}`);
  return [name, objectIn(configuration)];
}

export function sizesIn(value: unknown, what: string, least: number, rank?: number): number[] {
  const isSize = (size: unknown): size is number => Number.isSafeInteger(size) && (size as number) >= least;
  if (Array.isArray(value) && value.every(isSize) && value.length === (rank ?? value.length)) return value;
  throw new Error(`its ${what} is not valid: ${quoted(value)}`);
}
