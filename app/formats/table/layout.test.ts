import { expect, test } from "vitest";
import { byName, loaded } from "./testing/tables.ts";

const CLEAN = "a,b\n1234.5,-2\n3,4\n";
const ROWS = [
  [1234.5, -2],
  [3, 4],
];

test.each([
  ["commas", CLEAN],
  ["tabs", CLEAN.replaceAll(",", "\t")],
  ["pipes", CLEAN.replaceAll(",", "|")],
  ["runs of spaces", "     a   b\n1234.5  -2 \n     3\t 4 # note\n"],
  ["numpy.savetxt", "# made by a script\n# a b\n1.2345e+03 -2.0e+00\n3.0e+00 4.0e+00\n# end\n"],
  ["a commented header", "#a,b\n1234.5,-2\n3,4"],
  ["a sep= line", "sep=;\r\na;b\r\n1234.5;-2\r\n3;4\r\n"],
  ["decimal commas", "a;b\n1234,5;-2\n3;4\n"],
  ["quoted decimal commas", 'a,b\n"1234,5",-2\n3,4\n'],
  ["thousands commas", 'a,b\n"1,234.5",-2\n3,4\n'],
  ["thousands points", "a;b\n1.234,5;-2\n3;4\n"],
  ["thousands spaces", "a;b\n1 234,5;-2\n3;4\n"],
  ["no-break spaces", "a;b\n1\u202f234,5;-2\n3;4\n"],
  ["apostrophes", "a;b\n1'234.5;−2\n3;4\n"],
  ["a byte-order mark", `\ufeff${CLEAN}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["carriage returns", CLEAN.replaceAll("\n", "\r")],
  ["mixed line ends", "a,b\r\n1234.5,-2\n3,4\r"],
  ["a title", `Sales; by year\n\n${CLEAN}`],
  ["a padded title", `Sales,\n,\n${CLEAN}`],
  ["empty rows", "\na,b\n\n1234.5,-2\n \n3,4\n,\n"],
  ["trailing separators", "a,b,\n1234.5,-2,\n3,4,\n"],
  ["trailing separators on some rows", "a,b\n1234.5,-2,\n3,4,,\n"],
  ["padding", ' a , "b" \n 1234.5 , "-2"\n3 ,4\n'],
  ["pandas' index", ",a,b\n0,1234.5,-2\n1,3,4\n"],
])("%s", (_, text) => {
  const { columns, rows, warnings } = loaded(text);
  expect({ columns, rows, warnings }).toEqual({ columns: ["a", "b"], rows: ROWS, warnings: [] });
});

test.each([
  ["1,2\n3,4\n", undefined, "1,2,3,4"],
  ["Title\n\n1.5 2\n3 4\n", undefined, "1.5,2,3,4"],
  ["1.5\n2\n", undefined, "1.5,2"],
  ['x\n1\n""\n2\n', ["x"], "1,NaN,2"],
  ['""\n1\n2\n', undefined, "NaN,1,2"],
  ["My title\nx\n1\n2\n", ["x"], "1,2"],
  ["land,2019,2020\nFR,1.5,2\n", ["2019", "2020"], "1.5,2"],
  [",0,1\n0,5,6\n1,7,8\n", ["0", "1"], "5,6,7,8"],
  [",a\n7,1\n3,2\n", ["", "a"], "7,1,3,2"],
  ["t,v\n(s),(m/s)\n1,2\n", ["t", "v"], "1,2"],
  ["n,t,v\n,-,$\nx,1,2\n", ["t", "v"], "1,2"],
  ["Rows,2\n\na,b,c\n1,2,3\n", ["a", "b", "c"], "1,2,3"],
  ["# of items,b\n1,2\n", ["# of items", "b"], "1,2"],
  ["a,b\n#N/A,1\n#note\n2,3\n", ["a", "b"], "NaN,1,2,3"],
  ["a,b\n", ["a", "b"], ""],
])("the names and values of %j", (text, names, values) => {
  const { columns, rows } = loaded(text);
  expect([columns, rows.join()]).toEqual([names, values]);
});

test("the names are frozen and not enumerable, and absent without a header", () => {
  const { matrix, columns } = loaded(CLEAN);
  expect([Object.isFrozen(columns), Object.keys(matrix).includes("columns")]).toEqual([true, false]);
  expect(Object.hasOwn(loaded("1,2\n").matrix, "columns")).toBe(false);
});

test("no name loses a column", () => {
  const names = byName("a,a,,a_2,__proto__\n1,2,3,4,5\n").entries.map(([name]) => name);
  expect(names).toEqual(["a", "a_3", "column3", "a_2", "__proto__"]);
});

test.each([
  ['a,b\n"1,234",5\n', /line 2 has "1,234".*decimal/, { decimal: "." }, "1234,5"],
  ["a;b\n1.234;5\n", /line 2 has "1.234".*decimal/, { decimal: "," }, "1234,5"],
  ["a;b\n1.5;2,5\n", /line 2 has "1.5" but.*decimal/, { decimal: ",", textColumns: "a" }, "2.5"],
  ["1,x\n2,3\n", /line 1 has "1,x".*header/, { header: true }, "2,3"],
  ["7,8\n1,2,3\n", /line 2 has 3 fields.*skipRows/, { skipRows: 1 }, "1,2,3"],
  ["1:2\n3:4\n", /no column of numbers/, { separator: ":" }, "1,2,3,4"],
  [Buffer.from("a,b\n1,2\n", "utf16le"), /encoding/, { encoding: "utf-16le" }, "1,2"],
])("an option settles %j", (text, message, options, values) => {
  expect(() => loaded(text)).toThrow(message);
  expect(loaded(text, options).rows.join()).toBe(values);
});

test("another encoding is an error where text is kept, and names the option", () => {
  const bytes = Buffer.from("°C,b\n1,2\n", "latin1");
  expect(() => byName(bytes)).toThrow("windows-1252");
  expect(loaded(bytes).warnings).toEqual([expect.stringContaining("windows-1252")]);
  expect(loaded(bytes, { encoding: "windows-1252" }).columns).toEqual(["°C", "b"]);
});

test.each([{ separator: "ab" }, { decimal: ";" }, { header: 0 }, { skipRows: -1 }, { encoding: "x" }])(
  "%j is refused",
  (options) => expect(() => loaded(CLEAN, options)).toThrow(`${Object.keys(options)[0]} must be`),
);
