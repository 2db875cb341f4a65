import fc from "fast-check";
import { expect, test } from "vitest";
import { LONGEST_ROW, MOST_COLUMNS } from "./limits.ts";
import { byName, loaded } from "./testing/tables.ts";

/** The native routine is offered neither the first block nor the last. After LONG comes line 30002. */
const TAIL = "1.5,2\n".repeat(15_000);
const LONG = `a,b\n${"1.5,2\n".repeat(30_000)}`;

test.each([
  ...["", "NA", "n/a", "#N/A", "#DIV/0!", "null", "***", "-", "nan", "-NaN"].map((text) => [text, NaN]),
  ["inf", Infinity],
  ["-Infinity", -Infinity],
  ["1e999", Infinity],
  ["-0", -0],
  ["+.5", 0.5],
  ["(0.25)", -0.25],
  ["１２．５", 12.5],
  ["4.9e-324", 5e-324],
  ["1.00000000000000011102230246251565404236316680908203126", 1 + 2 ** -52],
])("%j is %d wherever it is", (text, value) => {
  expect(loaded(`a,b\n1.5,2\n1,${text}\n`).rows.at(-1)).toEqual([1, value]);
  expect(loaded(`${LONG}1,${text}\n${TAIL}`).rows[30_000]).toEqual([1, value]);
});

test.each(["0x10", "1e", "12 kg", "nan(1)", "NAME", "1 2", "#FF0000", "#NLP"])(
  "%j deep among numbers is an error, which either option settles",
  (word) => {
    const text = `${LONG}3,${word}\n${TAIL}`;
    expect(() => loaded(text)).toThrow(`"b" (line 30002 has "${word}"); pass { missing: "${word}" }`);
    expect(loaded(text, { missing: word }).rows[30_000]).toEqual([3, NaN]);
    const { columns, rows, warnings } = loaded(text, { textColumns: ["b"] });
    expect([columns, rows.length, rows[30_000], warnings]).toEqual([["a"], 45_001, [3], []]);
  },
);

test.each([
  ...["#NV", "#WERT!", "#BEZUG!", "#ÜBERLAUF!", "#N/D", "#¡DIV/0!", "#¿NOMBRE?", "#N/B", "#VERW!", "#I/T"],
  ...["#Н/Д", "#ЗНАЧ!", "#ДЕЛ/0!", "#SAKNAS!", "#YOK", "#HIÁNYZIK", "#SPILL!", "Err:502"],
])("the spreadsheet error %j is a missing value, and never a comment", (error) => {
  for (const separator of [",", ";", "\t", " "]) {
    const text = `a,b\n${error},1\n2,${error}\n${error},3\n`.replaceAll(",", separator);
    expect(loaded(text).rows.join()).toBe("NaN,1,2,NaN,NaN,3");
  }
  expect(loaded(`a\n1\n${error}\n2\n`).rows.join()).toBe("1,NaN,2");
});

test("marks that fill a narrow cell are a missing value, and a line of them is a comment", () => {
  expect(loaded("a,b\n#####,1\n#####\n### Part 2, later\n2,####\n").rows.join()).toBe("NaN,1,2,NaN");
});

test("readTable keeps every field of a column that turns out to be text", () => {
  const { entries, warnings } = byName(`${LONG}3,x\n`);
  expect([entries[1][1][0], entries[1][1].at(-1)]).toEqual(["2", "x"]);
  expect(warnings).toEqual([expect.stringContaining("line 30002")]);
});

test("numbers stay beside their text through a long file", () => {
  const lines = Array.from(
    { length: 30_000 },
    (_, row) => `n${row},${row},é${row === 15_000 ? "\n# a,b,c" : ""}`,
  );
  const { entries, warnings } = byName(`name,row,note\n${lines.join("\n")}\nlast,0,\n`);
  const [[, names], [, rows]] = entries;
  expect(rows.slice(0, -1).map((row) => `n${row}`)).toEqual(names.slice(0, -1));
  expect(warnings).toEqual([]);
});

test("quoted text leaves the numbers beside it in place", () => {
  const quoted = '"a ""b"", 7, #c",1\n'.repeat(10_000);
  const { rows } = loaded(`t,v\n${quoted}"x,3\ny",2\n${quoted}`);
  expect([rows.length, rows[9_999], rows[10_000]]).toEqual([20_001, [1], [2]]);
  expect(() => loaded(`t,v\n${quoted}"x"y",2\n${quoted}`)).toThrow(
    "line 10002 has text after a closing quote",
  );
});

test("a late number settles the decimal mark", () => {
  const { rows } = loaded(`a;b\n${"1.234;2\n".repeat(30_000)}${"0,5;1\n".repeat(30_000)}`);
  expect([rows[0][0], rows[29_999][0], rows.at(-1)[0]]).toEqual([1234, 1234, 0.5]);
});

test("missing adds words and numbers", () => {
  expect(loaded(`${LONG}-999.0,gone\n`, { missing: [-999, "gone"] }).rows.at(-1)).toEqual([NaN, NaN]);
});

test("only an integer that would be rounded needs an option", () => {
  const text = `${LONG}1,9007199254740993\n${TAIL}`;
  expect(loaded(`${LONG}9007199254740992,1e30\n`).rows.at(-1)).toEqual([2 ** 53, 1e30]);
  expect(() => loaded(text)).toThrow(/line 30002.*roundIntegers: true/);
  expect(loaded(text, { roundIntegers: true }).rows[30_000]).toEqual([1, 2 ** 53]);
});

test("quoted line breaks cross blocks, and count as lines", () => {
  const text = `a,b\n${'1,"x\r\n""y"", z"\r\n'.repeat(10_000)}`;
  expect(new Set(byName(text).entries[1][1])).toEqual(new Set(['x\r\n"y", z']));
  expect(() => loaded(`${text}1\n`)).toThrow("line 20002 has 1 field,");
});

test.each([
  ["a short row", `${LONG}1\n${TAIL}`, "line 30002 has 1 field, but the header has 2"],
  ["a long row", `${LONG}1,2,3\n${TAIL}`, "line 30002 has 3 fields"],
  ["an open quote", `${LONG}1,"2\n3,4\n`, "a quote on line 30002 is never closed"],
  ["a stray quote", `${LONG}1,"2"3"\n`, "line 30002 has text after a closing quote"],
  ["no rows", "\n# nothing\n", "it has no rows"],
  ["a long line", "1".repeat(LONGEST_ROW + 1), "over the limit"],
  ["many columns", "1,".repeat(MOST_COLUMNS + 1), "over the limit"],
])("%s is refused", (_, text, message) => expect(() => loaded(text)).toThrow(message));

test("a damaged file gives a table or a clean error", () => {
  const seeds = ['T\nn,a,b\n"x\ny",1.5,NA\nz,"1,234.5",3\n', "sep=;\r\n;a\r\n0;1,5\r\n", "# a b\n1 2\n3 4\n"];
  const insertion = fc.constantFrom("", ...',;\t "\n\r#.-1e\0\xff');
  const edits = fc.array(fc.tuple(fc.nat(40), fc.nat(6), insertion), { minLength: 1, maxLength: 6 });
  const property = fc.property(fc.constantFrom(...seeds), edits, (seed, changes) => {
    const text = changes.reduce(
      (all, [at, cut, added]) => all.slice(0, at) + added + all.slice(at + cut),
      seed,
    );
    for (const read of [loaded, byName]) {
      try {
        read(Buffer.from(text, "latin1"));
      } catch (error) {
        expect([error.name, error.message]).toEqual([
          "Error",
          expect.stringMatching(/line \d|it (is|has) |another encoding/),
        ]);
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
