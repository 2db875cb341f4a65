import { expect, test } from "vitest";
import { byName, loaded } from "./testing/tables.ts";

const MANY = "1.5,2\n".repeat(30_000);
const shown = (rows) => rows.map((row) => row.join(" ")).join("; ");
const saying = (...parts) => parts.map((part) => expect.stringMatching(part));

test.each([
  ["1,5\n2,25\n3,75", { decimal: "," }, "1.5; 2.25; 3.75"],
  ['a,b\n"1,5",2\n', { decimal: "," }, "1.5 2"],
  ["1,5 2,5\n3,5 4,5", { decimal: "," }, "1.5 2.5; 3.5 4.5"],
  ["1,5 2,5\n3,5 4,5", {}, "1.5 2.5; 3.5 4.5"],
  ["a b\n1,5 200,5\n3,5 400,5", {}, "1.5 200.5; 3.5 400.5"],
  ["1, 5, 2\n3, 5, 4", {}, "1 5 2; 3 5 4"],
  ["0,1,2\n3,4,5", {}, "0 1 2; 3 4 5"],
  ["0,1\n0.1,0.99\n0.2,0.98", {}, "0 1; 0.1 0.99; 0.2 0.98"],
  ["1,2,3\n4.5,5,6", {}, "1 2 3; 4.5 5 6"],
  ["a,b,c\n-,-,-\n1,2,3", {}, "NaN NaN NaN; 1 2 3"],
  ["1.0D+00 -2.5d-1\n1.D2 3D+1", {}, "1 -0.25; 100 30"],
  ["1 2 3\n# 4 5\n6 7 8", {}, "1 2 3; 6 7 8"],
  ["a,b\n,\n1,2\n,\n\n3,4\n,\n", { keepEmptyRows: true }, "NaN NaN; 1 2; NaN NaN; 3 4; NaN NaN"],
  ["a\n1\n\n2\n", { keepEmptyRows: true }, "1; NaN; 2"],
])("%j with %j is read in silence", (text, options, values) => {
  for (const extension of [".csv", ".txt"]) {
    const { rows, warnings } = loaded(text, options, extension);
    expect([shown(rows), warnings]).toEqual([values, []]);
  }
});

test.each([
  ["a,b\n1,2\n , \n3,4\n,\n", 3, 2],
  ["a\tb\n1\t2\n\t\n3\t4\n", 3, 2],
  [`a,b\n${MANY},\n${MANY}`, 30_002, 60_000],
  [`a\n${"1\n".repeat(90_000)}\n${"1\n".repeat(90_000)}`, 90_002, 180_000],
])("empty row %# gets a warning", (text, line, count) => {
  const { rows, warnings } = loaded(text);
  expect([rows.length, warnings]).toEqual([count, saying(`line ${line} is an empty row.*keepEmptyRows`)]);
});

test.each([
  ["0,1,2\n0.5,1.5,2.5\n3.5,4.5,5.5", ["0", "1", "2"]],
  ["sample,1,2,3\na,0.5,0.2,0.7\nb,0.1,0.9,0.3", ["1", "2", "3"]],
  ["model,0.1,0.01\nresnet,0.76,0.75", ["0.1", "0.01"]],
  ["alice,1990,2010\nbob,1750,1790", undefined],
  ["400,410,420\n0.5,0.2,0.7", undefined],
])("the first row of %j is in doubt", (text, names) => {
  const doubts = (options) =>
    loaded(text, options).warnings.filter((warning) => /header: true/.test(warning));
  expect([loaded(text).columns, doubts({})]).toEqual([names, saying("line 1")]);
  expect([doubts({ header: true }), doubts({ header: false })]).toEqual([[], []]);
});

test("a row that starts with # is data if it has the table's shape", () => {
  const text = "# 0.1 0.7 0.2\nthe 0.4 0.2 0.6\n# a short note\n## 0.3 0.1 0.5\n#tag 0.2 0.9 0.1\n";
  const { entries, warnings } = byName(text, {}, ".txt");
  expect([entries[0][1], warnings]).toEqual([["#", "the", "##", "#tag"], []]);
  expect(byName("n,v\na,1\n# of cases,2\n")).toEqual({
    entries: [
      ["n", ["a", "# of cases"]],
      ["v", [1, 2]],
    ],
    warnings: saying("line 3.*is kept"),
  });
});

test.each([" ", "\t"])("R's write.table with %j", (separator) => {
  const read = (text) => byName(text.replaceAll(" ", separator), {}, ".txt").entries;
  const columns = [
    ["a", [0.5, 3]],
    ["b", [2, NaN]],
  ];
  for (const quote of ['"', ""]) {
    const table = (first, second) => `"a" "b"\n"${first}" 0.5 2\n"${second}" 3 NA\n`.replaceAll('"', quote);
    expect(read(table(1, 2))).toEqual(columns);
    expect(read(table("x", "y"))).toEqual([["column1", ["x", "y"]], ...columns]);
  }
});

test.each([
  "Source: a survey",
  "Source: ONS, 2020",
  "Source: ONS, tables 1, 2 and 3",
  '"Notes: one, two"',
  "\nNotes\n1. Provisional, for now\n2. Revised",
  "Figures are provisional",
])("the footer %j is left out", (footer) => {
  for (const text of ["a,b\n1.5,2\n3,4\n", "n,b\nx,2\ny,4\n", "a b c\n1 2 3\n4 5 6\n", "a\n1\n2\n", MANY]) {
    const { entries, warnings } = byName(text + footer);
    expect({ entries, warnings }).toEqual({ entries: byName(text).entries, warnings: saying("footer") });
  }
});

test.each(["a,b\n1,2\nSource: x\n3,4\n", "n,a,b\nx,1,2\ny,3\n", "a,b\n1,2\n3\n"])(
  "%j has no footer",
  (text) => expect(() => loaded(text)).toThrow("line 3 has"),
);

test("readTable keeps the digits that a number would lose", () => {
  expect(byName("zip,v\n00501,0\n10001,0.5\n")).toEqual({
    entries: [
      ["zip", ["00501", "10001"]],
      ["v", [0, 0.5]],
    ],
    warnings: [],
  });
  expect(byName(`${MANY}1,007\n${MANY}`).entries[1][1][30_000]).toBe("007");
  expect(byName("id\n9007199254740993\n").entries).toEqual([["id", ["9007199254740993"]]]);
  expect(loaded("zip\n00501\n").rows).toEqual([[501]]);
});

test("quotes around every field do not make text", () => {
  expect(byName('"a","b"\n"1","2"\n').entries).toEqual([
    ["a", [1]],
    ["b", [2]],
  ]);
});
