import { z } from "zod";
import { Lines } from "../language/lines.ts";
import { parseExactly } from "./exact-json.ts";
import { findInvalidJson, findInvalidText } from "./find-damage.ts";
import { type Cell, type Notebook } from "./notebook.ts";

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
