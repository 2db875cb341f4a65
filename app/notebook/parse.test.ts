import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { newNotebook, readOnlyReason, starIsMatmul } from "./notebook.ts";
import { parseNotebook, readNotebook } from "./parse.ts";
import { serializeNotebook } from "./serialize.ts";

const file = (fields) =>
  JSON.stringify({ nbformat: 4, nbformat_minor: 5, metadata: {}, cells: [], ...fields });
const code = (fields) => ({
  cell_type: "code",
  source: "",
  metadata: {},
  outputs: [],
  execution_count: null,
  ...fields,
});
const roundTrip = (text) => JSON.parse(serializeNotebook(parseNotebook(text)));

test("the tour is written back byte for byte", () => {
  const tour = readFileSync(new URL("../../examples/tour.ipynb", import.meta.url));
  expect(serializeNotebook(readNotebook(tour))).toBe(tour.toString());
});

test("a byte order mark, CRLF and either form of source give the same text", () => {
  const text = file({ cells: [code({ source: "a\r\nb" }), code({ source: ["a\n", "b"] })] });
  const { cells } = readNotebook(Buffer.from(`\uFEFF${text}\r\n`));
  expect(cells.map(({ source }) => source)).toEqual(["a\nb", "a\nb"]);
});

test("missing, repeated and invalid cell ids are replaced", () => {
  const saved = roundTrip(
    file({ nbformat_minor: 2, cells: [undefined, "a", "a", "a b", 7].map((id) => code({ id })) }),
  );
  const ids = saved.cells.map(({ id }) => id);
  expect(saved.nbformat_minor).toBe(5);
  expect(ids[1]).toBe("a");
  expect(new Set(ids).size).toBe(5);
  for (const id of ids) expect(id).toMatch(/^[\w-]{1,64}$/);
});

test("whatever is unknown survives", () => {
  const cells = [
    code({
      id: "a",
      source: ["1"],
      outputs: [{ output_type: "hologram", depth: [3] }],
      metadata: { tags: ["x"] },
      extra: 1,
    }),
    {
      id: "b",
      cell_type: "markdown",
      source: [],
      metadata: {},
      attachments: { "a.png": { "image/png": "AA==" } },
    },
    { id: "c", cell_type: "sql", source: ["select"], metadata: {}, outputs: "its own" },
  ];
  const original = {
    nbformat: 4,
    nbformat_minor: 9,
    cells,
    metadata: { kernelspec: { name: "ir" }, x: null },
    top: [],
  };
  expect(roundTrip(JSON.stringify(original))).toEqual(original);
});

test("a notebook is Kindling's unless it names another kernel or a later format", () => {
  const reason = (metadata) => readOnlyReason(parseNotebook(file({ metadata })));
  expect(reason({})).toBeUndefined();
  expect(reason({ kernelspec: { name: "kindling" }, kindling: { version: 1 } })).toBeUndefined();
  expect(reason({ kernelspec: { name: "python3" } })).toContain("python3");
  expect(reason({ kindling: { version: 3 } })).toContain("newer Kindling");
});

test("a notebook that names only another language is for reading, and is saved as it was", () => {
  const reason = (metadata) => readOnlyReason(parseNotebook(file({ metadata })));
  for (const metadata of [{ language_info: { name: "python" } }, { kernelspec: { language: "python" } }]) {
    expect(reason(metadata)).toContain("“python”");
    expect(roundTrip(file({ metadata })).metadata).toEqual(metadata);
  }
  expect(reason({ language_info: { name: "TypeScript" } })).toBeUndefined();
  expect(reason({ kernelspec: { name: "deno", language: "typescript" } })).not.toContain("TypeScript");
});

test("Kindling's own notebook is never saved as another language", () => {
  const metadata = { kernelspec: { name: "kindling" }, language_info: { name: "python", version: "3.12" } };
  expect(roundTrip(file({ metadata })).metadata.language_info).toEqual({
    name: "typescript",
    file_extension: ".ts",
  });
});

test("a run's outputs are written as nbformat's", () => {
  const notebook = newNotebook();
  const outputs = [
    { kind: "stream", stream: "stderr", text: "a\nb\n" },
    {
      kind: "tensor",
      view: { storageId: 1, dtype: "bool", offset: 0, shape: [], strides: [] },
      text: "true",
    },
    { kind: "error", name: "TypeError", message: "no", traceback: ["at line 1"] },
  ];
  const cells = [{ ...notebook.cells[0], executionCount: 4, outputs }];
  expect(JSON.parse(serializeNotebook({ ...notebook, cells })).cells[0].outputs).toEqual([
    { output_type: "stream", name: "stderr", text: ["a\n", "b\n"] },
    { output_type: "execute_result", execution_count: 4, data: { "text/plain": ["true"] }, metadata: {} },
    { output_type: "error", ename: "TypeError", evalue: "no", traceback: ["TypeError: no", "at line 1"] },
  ]);
});

test.each([
  ["", "The file is empty."],
  ['{\n "cells": [\n<<<<<<< HEAD\n', "It is not valid JSON: line 3 has the marker of a merge conflict"],
  ['{\r\n "cells": [{}, [], "\\"",\r\n ]}', "the mistake is at line 3, column 2"],
  ['{\n "a": 1\n "b": 2}', "the mistake is at line 3, column 2"],
  ['{"a": NaN,\n 1.0: 2}', "the mistake is at line 2, column 2"],
  ['{"a": NaN,\n "execution_count": NaN,\n "b": 1\n}', "the mistake is at line 2, column 21"],
  ['{"a": "cut', "the mistake is at line 1, column 7"],
  ["{}\n{}", "the mistake is at line 2, column 1"],
  ['{\n "cells": [', "it ends too early, at line 2"],
  [Buffer.concat([Buffer.from("\uFEFF{\n\uFFFD\n"), Buffer.of(0xe9, 10)]), "Line 3 is not UTF-8"],
  ["[]", "At the top level: expected an object"],
  ['{"nbformat": 3, "worksheets": []}', "It is in nbformat 3"],
  [file({ cells: {} }), "At cells: expected a list of cells"],
  [file({ cells: [code({}), code({ source: 5 })] }), "At cells[1].source: expected text"],
  [file({ cells: [code({ outputs: [1] })] }), "At cells[0].outputs[0]: expected an object"],
  [Buffer.from(file({ cells: [code({ source: "é" })] }), "latin1"), "not UTF-8"],
])("damage is named: %#", (contents, message) => {
  expect(() => readNotebook(Buffer.from(contents))).toThrow(message);
});

test("numbers keep their spelling and keys their order, also through a copy between threads", () => {
  const unknown = String.raw`{"10":1.0,"2":[12345678901234567890,1e-07,-0.0,1E400,NaN,-Infinity],"__proto__":{"version":2.50},"a":"1.0 \\","b":"\"3\": 1.0"}`;
  const text = file({ metadata: { x: 0 } })
    .replace('"x":0', `"x":${unknown}`)
    .replace(":4,", ":4.0,");
  const saved = serializeNotebook(structuredClone(parseNotebook(text)));
  expect(saved.replace(/\n */g, "").replace(/(?<!\\)": /g, '":')).toContain(unknown);
  expect(serializeNotebook(parseNotebook(saved))).toBe(saved);
});

test.each([
  [{ kindling: { version: 1, note: "kept" } }, { version: 2, starIsMatmul: true, note: "kept" }],
  [{ kindling: { version: 2, starIsMatmul: true } }, { version: 2, starIsMatmul: true }],
  [{ kindling: { version: 2 } }, { version: 2 }],
  [{}, { version: 2 }],
])("what * means in a notebook with %j lasts through a save", (metadata, saved) => {
  const notebook = parseNotebook(JSON.stringify({ nbformat: 4, metadata, cells: [] }));
  expect(starIsMatmul(notebook.metadata)).toBe("starIsMatmul" in saved);
  expect(parseNotebook(serializeNotebook(notebook)).metadata.kindling).toEqual(saved);
});
