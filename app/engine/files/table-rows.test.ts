import { join } from "node:path";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../../scripts/testing/folder.js";
import { readLines, readRows } from "./table-rows.ts";

const ALL = { start: 0, count: 200 };
const cellsOf = ({ columns }) => Object.fromEntries(columns.map(({ name, cells }) => [name, cells]));

async function readWhole(path, rows, options = {}) {
  for (;;) {
    const block = await readRows(path, options, rows, ALL);
    if (block.progress === undefined) return block;
  }
}

test("a Parquet file's cells are exact, across its row groups", async () => {
  const path = join(import.meta.dirname, "../../formats/parquet/testing/rows.parquet");
  const block = await readRows(path, {}, { start: 1, count: 3 }, ALL);
  expect(block).toMatchObject({ rowCount: 5, columnCount: 7, firstRow: 1 });
  expect(cellsOf(block)).toEqual({
    time: ["2024-01-01 00:01:30Z", "2024-01-01 00:03:00Z", "2024-01-01 00:04:30Z"],
    city: [null, "東京", ""],
    id: [null, "1152921504606846978", "1152921504606846979"],
    loss: ["0.1", "NaN", null],
    tokens: ["[0]", null, "[]"],
    pair: ["[1, 1.5]", "[2, 2.5]", "[3, 3.5]"],
    price: ["0.01", "0.02", "0.03"],
  });
});

test("pandas' index comes first", async () => {
  const path = join(import.meta.dirname, "../../formats/parquet/testing/indexed.parquet");
  expect(Object.entries(cellsOf(await readRows(path, {}, ALL, ALL)))).toEqual([
    ["city", ["Bern", "Oslo"]],
    ["rain", ["1.5", "2.5"]],
  ]);
});

test("rows of text are found in any block, and a range past the end is cut short", async () => {
  const { write } = temporaryFolder();
  const path = write(
    "a.csv",
    `name;n\r\n${Array.from({ length: 40_000 }, (_, row) => `"r;${row}";${row},5\r\n`).join("")}`,
  );
  for (const start of [0, 4000, 39_900]) {
    const rows = Array.from({ length: Math.min(200, 40_000 - start) }, (_, offset) => start + offset);
    expect(cellsOf(await readWhole(path, { start, count: 200 }))).toEqual({
      name: rows.map((row) => `r;${row}`),
      n: rows.map((row) => `${row},5`),
    });
  }
  expect(await readWhole(path, { start: 1e9, count: 5 })).toMatchObject({
    firstRow: 40_000,
    rowCount: 40_000,
  });
});

test("rows that cannot be read, and a footer, are told of", async () => {
  const { write } = temporaryFolder();
  const rows = "a,1\n".repeat(40_000);
  const broken = await readWhole(write("broken.csv", `x,y\n${rows}b,2,3\n${rows}`), ALL);
  expect(broken.fault).toMatch(/^line 40002 has 3 fields/);
  expect(cellsOf(broken).x).toHaveLength(200);
  expect((await readWhole(write("noted.csv", "x,y\n1.5,2\n3.5,4\n\nSource: a survey\n"), ALL)).notes).toEqual(
    [expect.stringContaining("taken for a footer")],
  );
});

test("text in another encoding is told of until that is named", async () => {
  const path = temporaryFolder().write("a.csv", Buffer.from("city,n\nZ\xfcrich,1.5\nBern,2.5\n", "latin1"));
  expect((await readWhole(path, ALL)).notes).toEqual([expect.stringContaining("not UTF-8")]);
  const named = await readWhole(path, ALL, { encoding: "windows-1252" });
  expect([named.notes, cellsOf(named).city]).toEqual([[], ["Zürich", "Bern"]]);
});

test("the first lines follow the encoding, and only a table of text has them", () => {
  const { write } = temporaryFolder();
  const path = write("a.csv", Buffer.from("Z\xfcrich\r\n1", "latin1"));
  expect(readLines(path, { encoding: "windows-1252" })).toEqual([
    { number: 1, text: "Zürich" },
    { number: 2, text: "1" },
  ]);
  expect(readLines(write("a.npy", "\x93NUMPY"), {})).toBeNull();
});

test("NumPy's records are rows, with their text and dates", async () => {
  const fields = "[('day', '<M8[D]'), ('name', '|S2'), ('at', [('xy', '<f4', (2,))])]";
  const header = `{'descr': ${fields}, 'fortran_order': False, 'shape': (2,), }\n`;
  const record = (day, name, x) => [BigInt64Array.of(day), Buffer.from(name), Float32Array.of(x, 0.1)];
  const parts = [
    Buffer.from("\x93NUMPY\x01\0", "latin1"),
    Uint16Array.of(header.length),
    Buffer.from(header),
    ...record(19_723n, "ab", 1),
    ...record(-(2n ** 63n), "c\0", 2),
  ];
  const bytes = Buffer.concat(
    parts.map((part) => new Uint8Array(part.buffer, part.byteOffset, part.byteLength)),
  );
  expect(cellsOf(await readRows(temporaryFolder().write("a.npy", bytes), {}, ALL, ALL))).toEqual({
    day: ["2024-01-01", null],
    name: ["ab", "c"],
    "at.xy": ["[1, 0.1]", "[2, 0.1]"],
  });
});
