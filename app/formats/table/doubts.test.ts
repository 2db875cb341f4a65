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
  ["# a b\n0 1\n3 4", {}, "0 1; 3 4"],
  ["1,2,3,4\n5,6,7,8", {}, "1 2 3 4; 5 6 7 8"],
  ["1.0e+00 2.0e+00 3.0e+00 4.0e+00\n5 1 8 2", {}, "1 2 3 4; 5 1 8 2"],
  ["0,0,1\n0.5,0.25,1.5\n0.25,0.5,2.5\n0.1,0.2,0.3", {}, "0 0 1; 0.5 0.25 1.5; 0.25 0.5 2.5; 0.1 0.2 0.3"],
  ["0,5\n0.1,4.95\n0.2,4.81\n0.3,4.56", {}, "0 5; 0.1 4.95; 0.2 4.81; 0.3 4.56"],
  ["0 1\n0 2\n1 3\n2 3", {}, "0 1; 0 2; 1 3; 2 3"],
  ["0 1 2\n0 2 3\n4 6 5\n4 7 6", {}, "0 1 2; 0 2 3; 4 6 5; 4 7 6"],
  ["1 2 3 4\n1 3 7 2", {}, "1 2 3 4; 1 3 7 2"],
  ["0,1,2\n-0.10490011715303971,1.5,2.5", {}, "-0.10490011715303971 1.5 2.5"],
  ["0,1,2\n-0.12573022,0.64042264,0.104900114", {}, "-0.12573022 0.64042264 0.104900114"],
  ["a,b\n1.5,2.5\n3.5,4.5\n,\n,\n", {}, "1.5 2.5; 3.5 4.5"],
  ["0,1,2\n0.5,1.5,2.5\n0.25,4.0,5.5", {}, "0.5 1.5 2.5; 0.25 4 5.5"],
  ["0,1,2,label\n5,1,7,1", {}, "5 1 7 1"],
  [",0,1,2\n17,5,1,7\n4,2,2,0", {}, "17 5 1 7; 4 2 2 0"],
  ["a,b\n1,2\n3,4\n,\n,\n", {}, "1 2; 3 4"],
  ["\n1\n2\n\n", {}, "1; 2"],
  ["1,2,3\n4.5,5,6", {}, "1 2 3; 4.5 5 6"],
  ["a,b,c\n1,2,3\n-,-,-", {}, "1 2 3; NaN NaN NaN"],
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

/** Each reading is [options, values]. The error must name the line and every one of those options. */
function expectDoubt(text, line, ...readings) {
  expect(() => loaded(text)).toThrow(`line ${line} `);
  for (const [options, values] of readings) {
    for (const [name, value] of Object.entries(options))
      expect(() => loaded(text)).toThrow(`${name}: ${JSON.stringify(value)}`);
    expect(shown(loaded(text, options).rows)).toBe(values);
  }
}

test.each([
  ["a,b\n1,2\n , \n3,4\n", 3, "1 2; NaN NaN; 3 4", "1 2; 3 4"],
  ["a\tb\n\t\n3\t4\n", 2, "NaN NaN; 3 4", "3 4"],
  ["a\n1\n\n2\n", 3, "1; NaN; 2", "1; 2"],
  ["a,b\n1.0,2.5\n,\n", 3, "1 2.5; NaN NaN", "1 2.5"],
  ["n,a\nx,0.10490011715303971\n,\n", 3, "0.10490011715303971; NaN", "0.10490011715303971"],
  ["n,a\n,\nx,2.0\n", 2, "NaN; 2", "2"],
])("the empty row of %j is in doubt", (text, line, kept, leftOut) =>
  expectDoubt(text, line, [{ keepEmptyRows: true }, kept], [{ keepEmptyRows: false }, leftOut]),
);

test("a spreadsheet's gap between the header and labelled rows is left out", () => {
  expect(shown(loaded("Report,,\n,,\nName,a,b\n,,\nx,1.5,2\ny,3,4\n").rows)).toBe("1.5 2; 3 4");
});

test("a list of labels in a .txt can start with 0", () => {
  expect(shown(loaded("0\n2\n6\n0\n", {}, ".txt").rows)).toBe("0; 2; 6; 0");
  expect(shown(loaded("a.jpg 0\nb.jpg 3\n", {}, ".txt").rows)).toBe("0; 3");
});

test.each(["2\n0.6404226504432821\n", "0 1 2\n0.6404226504432821 0.5 0.25\n"])(
  "whole numbers above long floats are in doubt in the .txt %j",
  (text) => expect(() => loaded(text, {}, ".txt")).toThrow("names or data"),
);

test("an empty row deep in a file is in doubt", () => {
  const ones = "1\n".repeat(90_000);
  expect(() => loaded(`a,b\n${MANY},\n${MANY}`)).toThrow("line 30002 is an empty row");
  expect(() => loaded(`a\n${ones}\n${ones}`)).toThrow("line 90002 is an empty row");
});

test.each([
  ["0,1,2,3", "5,1,7,2\n4,4,0,9", "5 1 7 2; 4 4 0 9"],
  ["0,1,2", "3,4,5", "3 4 5"],
  ["0,1", "0.1,0.99\n0.2,0.98", "0.1 0.99; 0.2 0.98"],
  ["0", "1\n1\n0", "1; 1; 0"],
  ["0,1,2", "0.1,1.5,2.5\n0.2,4.5,5.5", "0.1 1.5 2.5; 0.2 4.5 5.5"],
  [
    "0,1,2",
    "0.90347,0.0940123,-0.743499\n-0.921725,1.5,2.5",
    "0.90347 0.0940123 -0.743499; -0.921725 1.5 2.5",
  ],
  ["0,1,2", "-0.1234567891,0.5,0.25", "-0.1234567891 0.5 0.25"],
  ["0,1,2", "0,0.8,1.9\n1,0.6,1.7\n1,0.3,1.2", "0 0.8 1.9; 1 0.6 1.7; 1 0.3 1.2"],
  ["2", "0.6404226504432821", "0.6404226504432821"],
  ["1,2", "7,0.6404226504432821", "7 0.6404226504432821"],
  ["3,0,2", "5.1,3.5,1.4\n4.9,3.0,\n4.7,3.2,1.3", "5.1 3.5 1.4; 4.9 3 NaN; 4.7 3.2 1.3"],
  ["1,2,3", "0,1,0\n0,1,1\n1,0,-1", "0 1 0; 0 1 1; 1 0 -1"],
  ["0.1,0.5,0.9", "0.25,0.75,0.125", "0.25 0.75 0.125"],
  ["1,2,3,4", "5,1,7,2", "5 1 7 2"],
  ["400,410,420", "0.5,0.2,0.7", "0.5 0.2 0.7"],
  ["2019,2020", "5,7", "5 7"],
  ["1.5,2.25,4,7,8,11,12.5,20", "5,1,7,2,4,4,0,9", "5 1 7 2 4 4 0 9"],
  ["key,0", "a,3\nb,1", "3; 1"],
  ["land,2020", "FR,67.5", "67.5"],
  ["sample,1,2,3", "a,10,52,7", "10 52 7"],
  ["model,0.1,0.01", "resnet,0.76,0.75", "0.76 0.75"],
  ["alice,1990,2010", "bob,1750,1790", "1750 1790"],
])("the first row %j above %j is in doubt", (first, rest, values) => {
  const numbers = first.replace(/^[a-z]+,/, "").replaceAll(",", " ");
  expectDoubt(
    `${first}\n${rest}`,
    1,
    [{ header: true }, values],
    [{ header: false }, `${numbers}; ${values}`],
  );
});

test.each([
  ["Datum;T;R\nTT.MM.JJJJ;°C;Ohm\n01.02.2024;21,5;100\n", "21.5 100"],
  ["time,v\nhh:mm:ss,V\n10:00:01,2\n", "2"],
  ["t,n,v\ns,-,m/s\n1,2,3\n", "1 2 3"],
  ["ch1,ch2\nV,V\n1.5,2\n", "1.5 2"],
  ["temp\n°C\n1.5\n", "1.5"],
  ["time,v\nUTC,degree_C\n2024-01-02T10:00:00Z,2\n", "2"],
  ["day,v\nm/d/yy,sheep\n1/2/24,2\n", "2"],
  [",a,a\n,mean,std\nx,1,2\n", "1 2"],
  ["x\n[m]\n1\n2\n", "1; 2"],
  ["t v\n---- ----\n1 2\n", "1 2"],
])("the units of %j are left out", (text, values) => {
  for (const options of [{}, { header: true }]) {
    const { rows, warnings } = loaded(text, options);
    expect([shown(rows), warnings[0]]).toEqual([values, expect.stringMatching(/line 2 .* units/)]);
  }
});

test.each([
  ["a,b\n-,-\n1,2\n", "NaN NaN; 1 2"],
  ["d;a;b\nTT.MM.JJJJ;–;–\n01.02.2024;1;2\n", "NaN NaN; 1 2"],
  ["n,a,b\n,-,\nx,1,2\n", "NaN NaN; 1 2"],
])("the dashes of %j are units or missing values", (text, asData) =>
  expectDoubt(text, 2, [{ unitRows: 1 }, "1 2"], [{ unitRows: 0 }, asData]),
);

test.each([
  ["a,b\nERR,ERR\n1,2\n", 1],
  ["a,b\nfailed,OOM\n1,2\n", 1],
  ["model,a,b\nbaseline,TBD,TBD\nresnet50,1,2\n", 1],
  ["model,a,b\nbaseline,s,m\nresnet50,1,2\n", 1],
  ["model,a,b\n(none),TBD,\nresnet50,1,2\n", 1],
  ["day,a,b\ntoday,n/c,n/c\n2024-01-02,1,2\n", 1],
  ["t,a,b\nTS,V,K\n,Min,Avg\n2024-01-02,1,2\n", 2],
  ["a,b\ns,V\nSmp,Avg\n1,2\n", 2],
  ["n,a,b\ntext,kg,m\nx,1,2\n", 1],
  ["a,b\n1,m\n1,2\n", 1],
])("the words below the header of %j may be units", (text, unitRows) =>
  expectDoubt(text, 2, [{ unitRows }, "1 2"]),
);

test.each([
  ["a,b\n", "1,2\n"],
  ["a b\r\n", "1 2\r\n"],
  ['\ufeff"a","b"\n', "1,2\n"],
  ["a;b\ns;m\n", "1;2\n"],
  [",a,b\n", "0,1,2\n"],
  ["# a b\n", "1 2\n"],
])("the heading %j is passed over where a log repeats it", (heading, row) => {
  for (const count of [1, 30_000]) {
    const { rows, columns } = loaded(heading + (heading + row.repeat(count)).repeat(4) + heading);
    expect([columns, rows.length, new Set(rows.map(String))]).toEqual([
      ["a", "b"],
      4 * count,
      new Set(["1,2"]),
    ]);
  }
});

test.each([
  [",a,a\n,mean,std\nk,,\nx,1,2\n", 1],
  [",v,v\ncolumn,p,q\nk,,\nx,1,2\n", 1],
  [",,a,b\n,,sum,sum\nk,j,,\nx,y,1,2\n", 1],
  [",v,v\nyear,2019,2020\nk,,\nx,1,2\n", 0],
])("the name of pandas' index in %j is no row of NaN", (text, otherwise) => {
  expect(() => loaded(text)).toThrow(`pass { unitRows: 2 } or { unitRows: ${otherwise} }`);
  expect(shown(loaded(text, { unitRows: 2 }).rows)).toBe("1 2");
});

test.each([
  ["a,b\n", "b,a\n", "the header changes", 2],
  ["a,b\n", "a,c\n", "the header changes", 2],
  ["a,b\n", "a,b,c\n", "the header changes", 2],
  ["# a,b\n", "# b,a\n", "the header changes", 2],
  ["t,v\ns,V\n", "t,v\ns,mV\n", "the units change", 4],
])("a log headed %j and then %j is refused", (first, second, change, line) => {
  for (const count of [2, 30_000]) {
    const rows = "1.5,2\n".repeat(count);
    for (const read of [loaded, byName])
      expect(() => read(first + rows + second + rows)).toThrow(`${change} at line ${line + count}`);
  }
});

test.each([
  "Device,ABC\nRate,1000\nGain,2\n\n",
  "Rate,1000\nGain,2\nOffset,7\n\n",
  "Device,ABC\nUser,Bob\nSite,Oslo\nMode,fast\n",
])("the error for the preamble %j says where the table starts", (preamble) => {
  const text = `${preamble}time,volt\n0,1.5\n1,2.5\n`;
  expect(() => loaded(text)).toThrow("{ skipRows: 4 } if the table starts at line 5");
  expect(shown(loaded(text, { skipRows: 4 }).rows)).toBe("0 1.5; 1 2.5");
});

test("a second table far down is named in the error", () => {
  expect(() => loaded(`a,b\n${MANY}c,d\n${MANY}`)).toThrow("{ skipRows: 30001 }");
});

test("a column with no number gets no advice on numbers", () => {
  expect(loaded("name,v\nAlice,1\n").warnings).toEqual(saying(/gives every column$/));
  expect(() => loaded("name\nAlice\n")).toThrow(/reads text too$/);
});

test("pandas' numbered header is passed over where it is repeated", () => {
  expect(shown(loaded("0,1,2\n0.5,,2.5\n0.25,1.0,\n".repeat(2)).rows)).toBe(
    "0.5 NaN 2.5; 0.25 1 NaN; 0.5 NaN 2.5; 0.25 1 NaN",
  );
  expect(shown(loaded(",0,1\n0,5,6\n".repeat(2)).rows)).toBe("5 6; 5 6");
  const part = `0,1,2\n${"0.5,1.0,2.5\n".repeat(30_000)}`;
  expect(loaded(part.repeat(3)).rows).toHaveLength(90_000);
});

test("a row that equals a header which is like the data is in doubt", () => {
  const [edges, words] = ["0,1\n5,6\n0,1\n", "a,b\nx,y\na,b\n"];
  expect(() => loaded(edges, { header: true })).toThrow(/line 3 .*keepRepeatedHeaders/);
  expect(shown(loaded(edges, { header: true, keepRepeatedHeaders: true }).rows)).toBe("5 6; 0 1");
  expect(() => byName(words)).toThrow(/line 3 .*keepRepeatedHeaders/);
  expect(byName(words, { keepRepeatedHeaders: false }).entries[0]).toEqual(["a", ["x"]]);
  expect(byName("word\na\nword\n").entries).toEqual([["word", ["a", "word"]]]);
});

test.each([
  ["n,v\na,1\nb,2\nTotal,3\n", 1],
  ["n;v\na;1\nb;2\nSumme;3\n\nQuelle: Amt\n# Ende\n", 3],
])("the totals of %j are in doubt", (text, skipFooter) =>
  expectDoubt(text, 4, [{ skipFooter }, "1; 2"], [{ skipFooter: skipFooter - 1 }, "1; 2; 3"]),
);

test("skipFooter counts lines across blocks", () => {
  expect(loaded(`${MANY}${"x\n\n".repeat(50_000)}`, { skipFooter: 50_001 }).rows).toHaveLength(29_999);
  expect(() => loaded("1\n2\n", { skipFooter: 3 })).toThrow("it has no rows");
});

test("a first label with no values is a title or data", () =>
  expectDoubt(
    "alice,,\nbob,7,2\n",
    1,
    [{ skipRows: 1 }, "7 2"],
    [{ skipRows: 0, header: false }, "NaN NaN; 7 2"],
  ));

test("one name above numbers with commas is in doubt", () =>
  expectDoubt("x\n1,5\n2,25\n", 2, [{ decimal: "," }, "1.5; 2.25"], [{ separator: "," }, "1 5; 2 25"]));

test.each([
  ["n,v\na,1\nb,2\nNew York City,pending\n", 4],
  ["n,v\na,1\nb,2\n\nc,ERR\n", 5],
  ["a b c\n1 2 3\n4 5 6\nERR ERR ERR\n", 4],
  ["v\n1\n2\nsensor not ready\n", 4],
  ["a,b\n1,2\n3,4\nSecond table\n5,6,7\n", 4],
])("the last rows of %j are no footer", (text, line) =>
  expect(() => loaded(text)).toThrow(`line ${line} has`),
);

test("a column of codes is text, though most are numbers", () => {
  const codes = ["1", "2", "3", "4", "5", "A/5", "PC 1", "PC 2", "CA 3"];
  const { columns, warnings } = loaded(`ticket,v\n${codes.map((code) => `${code},1\n`).join("")}`);
  expect([columns, warnings]).toEqual([["v"], saying("text columns are left out")]);
});

test("textColumns makes text of numbers", () => {
  const text = "year,v\n2020,1\n";
  expect(byName(text, { textColumns: "year" })).toMatchObject({
    entries: [
      ["year", ["2020"]],
      ["v", [1]],
    ],
    warnings: [],
  });
  expect(() => loaded(text, { textColumns: ["Year"] })).toThrow('the columns are "year", "v"');
});

test("a row that starts with # is data if it has the table's shape", () => {
  const text = "# 0.1 0.7 0.2\nthe 0.4 0.2 0.6\n# a short note\n## 0.3 0.1 0.5\n#tag 0.2 0.9 0.1\n";
  const { entries, warnings } = byName(text, {}, ".txt");
  expect([entries[0][1], warnings]).toEqual([["#", "the", "##", "#tag"], []]);
  expectDoubt(
    "n,v\na,1\n# of cases,2\n",
    3,
    [{ keepComments: true }, "1; 2"],
    [{ keepComments: false }, "1"],
  );
  expectDoubt("a,b\n1,2\n#3,4\n5,6\n", 3, [{ keepComments: false }, "1 2; 5 6"]);
});

test.each([" ", "\t"])("R's write.table with %j", (separator) => {
  const read = (text, options) => byName(text.replaceAll(" ", separator), options, ".txt").entries;
  const columns = [
    ["a", [0.5, 3]],
    ["b", [2, NaN]],
  ];
  for (const quote of ['"', ""]) {
    const table = (first, second) => `"a" "b"\n"${first}" 0.5 2\n"${second}" 3 NA\n`.replaceAll('"', quote);
    const mayBeTitle = !quote && separator === " ";
    if (mayBeTitle) expect(() => read(table(1, 2))).toThrow(/line 1 .* title.*header: true/);
    expect(read(table(1, 2), mayBeTitle ? { header: true } : {})).toEqual(columns);
    expect(read(table("x", "y"))).toEqual([["column1", ["x", "y"]], ...columns]);
  }
});

test.each([
  "Source: a survey",
  "Source: ONS, 2020",
  "Source: ONS, tables 1, 2 and 3",
  '"Notes: one, two"',
  "\nNotes\n1. Provisional, for now\n2. Revised",
])("the footer %j is left out", (footer) => {
  for (const text of ["a,b\n1.5,2\n3,4\n", "n,b\nx,2\ny,4\n", "a b c\n1 2 3\n4 5 6\n", "a\n1\n2\n", MANY]) {
    const { entries, warnings } = byName(text + footer);
    expect({ entries, warnings }).toEqual({ entries: byName(text).entries, warnings: saying("footer") });
  }
});

test.each(["a,b\n1.5,2\n3,4\n", "n,b\nx,2\ny,4\n", "a b\n1 2\n4 5\n", MANY])(
  "a sentence below table %# is a footer",
  (text) => {
    const { entries, warnings } = byName(`${text}Figures are provisional`);
    expect({ entries, warnings }).toEqual({ entries: byName(text).entries, warnings: saying("footer") });
  },
);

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
