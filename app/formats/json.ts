// Files of plain JSON, such as an index of shards. `kind` is what an error calls the file.
import { isPlainObject } from "../torch/members.ts";
import type { Source } from "./io/source.ts";

export type Json = Readonly<Record<string, unknown>>;

export const LONGEST_JSON = 100e6;

export const objectIn = (value: unknown): Json => (isPlainObject(value) ? value : {});

export function readJsonText(file: Source, kind = "JSON"): string {
  if (file.size > LONGEST_JSON) throw new Error(`it is over the limit of 100 MB for ${kind}`);
  return new TextDecoder().decode(file.head(file.size));
}

export function readJson(file: Source, kind?: string): unknown {
  const text = readJsonText(file, kind);
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not valid JSON: ${(cause as Error).message}`, { cause });
  }
}
