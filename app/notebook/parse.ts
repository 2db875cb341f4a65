import { z } from "zod";
import { Lines } from "../language/lines.ts";
import { parseExactly, KNOWN_KEY, NOT_FINITE, NUMBER } from "./exact-json.ts";
import { type Cell, type Notebook } from "./notebook.ts";

// eslint-disable-next-line no-control-regex -- JSON forbids exactly these characters in a string
const STRING = /"[^"\\\0-\x1f]*(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})[^"\\\0-\x1f]*)*"/y;
const SCALAR = new RegExp(`true|false|null|(?!(?<=${KNOWN_KEY})${NOT_FINITE})${NUMBER}`, "y");
const BLANK = /[ \t\r\n]*/y;

/** The offset of the first token that is not JSON. `JSON.parse` gives one for only some mistakes. */
function findInvalidJson(text: string): number {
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
function findInvalidText(bytes: Uint8Array): number {
  const mended = new TextEncoder().encode(new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes));
  let line = 1;
  for (let index = 0; index < bytes.length && bytes[index] === mended[index]; index++) {
    if (bytes[index] === "\n".charCodeAt(0)) line++;
  }
  return line;
}

const CELL_ID = /^[a-zA-Z0-9_-]{1,64}$/;

const jsonObject = z.record(z.string(), z.unknown(), "expected an object");

const versionSchema = z.looseObject(
  { nbformat: z.number("expected the format's version, 4") },
  "expected an object with cells",
);

const cellSchema = z.looseObject({
  id: z.unknown().optional(),
  cell_type: z.string("expected the cell's type"),
  source: z.union([z.string(), z.array(z.string())], "expected text, or a list of lines").optional(),
  metadata: jsonObject.default({}),
});

const resultsSchema = z.looseObject({
  execution_count: z.int().nonnegative().nullable().default(null),
  outputs: z.array(jsonObject).default([]),
});

const fileSchema = z.looseObject({
  nbformat_minor: z.int().optional(),
  metadata: jsonObject.default({}),
  cells: z.array(cellSchema, "expected a list of cells"),
});

function check<Value>(schema: z.ZodType<Value>, json: unknown, path: PropertyKey[] = []): Value {
  const result = schema.safeParse(json);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const place = z.core.toDotPath([...path, ...issue.path]) || "the top level";
  throw new Error(`It is not a valid notebook. At ${place}: ${issue.message}.`);
}

function describeDamage(text: string): string {
  const offset = findInvalidJson(text);
  const { line, column } = new Lines(text).positionOf(offset);
  if (offset === text.length) return `it ends too early, at line ${line}`;
  if (/^([<=>|])\1{6}/.test(text.slice(offset))) return `line ${line} has the marker of a merge conflict`;
  return `the mistake is at line ${line}, column ${column}`;
}

function parseJson(text: string): unknown {
  if (text.trim() === "") throw new Error("The file is empty.");
  try {
    return parseExactly(text);
  } catch (error) {
    throw new Error(`It is not valid JSON: ${describeDamage(text)}.`, { cause: error });
  }
}

/** Files before nbformat 4.5 have no ids, and a merge can repeat one. The same file always gets the same. */
function chooseIds(stored: readonly unknown[]): string[] {
  const taken = new Set(stored);
  const given = new Set<string>();
  let number = 0;
  return stored.map((id) => {
    if (typeof id === "string" && CELL_ID.test(id) && !given.has(id)) {
      given.add(id);
      return id;
    }
    while (taken.has(`cell-${++number}`));
    return `cell-${number}`;
  });
}

function toCell(json: z.infer<typeof cellSchema>, index: number, id: string): Cell {
  const { id: _storedId, cell_type: type, source: lines = "", ...fields } = json;
  const source = (typeof lines === "string" ? lines : lines.join("")).replaceAll("\r\n", "\n");
  if (type !== "code") return { id, type, source, executionCount: null, outputs: [], rest: fields };
  const {
    execution_count: executionCount,
    outputs,
    ...rest
  } = check(resultsSchema, fields, ["cells", index]);
  return {
    id,
    type,
    source,
    executionCount,
    outputs: outputs.map((json) => ({ kind: "stored", json })),
    rest,
  };
}

/** Reads any nbformat 4 text. What it throws says what is wrong, in whole sentences for the user. */
export function parseNotebook(text: string): Notebook {
  const json = parseJson(text);
  const { nbformat } = check(versionSchema, json);
  if (nbformat !== 4) {
    const advice = nbformat < 4 ? " Convert it with “jupyter nbconvert --to notebook”." : "";
    throw new Error(`It is in nbformat ${nbformat}, and Kindling reads nbformat 4.${advice}`);
  }
  const { cells, metadata, ...rest } = check(fileSchema, json);
  const ids = chooseIds(cells.map(({ id }) => id));
  return { cells: cells.map((cell, index) => toCell(cell, index, ids[index])), metadata, rest };
}

function decode(bytes: Uint8Array): string {
  try {
    // A lenient decoder would replace the bytes it cannot read, and the next save would lose them.
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (error) {
    throw new Error(`Line ${findInvalidText(bytes)} is not UTF-8 text, as a notebook must be.`, {
      cause: error,
    });
  }
}

export function readNotebook(bytes: Uint8Array): Notebook {
  return parseNotebook(decode(bytes));
}
