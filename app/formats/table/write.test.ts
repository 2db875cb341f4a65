import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { byName, loaded, saved } from "./testing/tables.ts";

const doubles = (values) => torch.tensor(values, { dtype: "float64" });

describe.each([".csv", ".tsv", ".txt"])("%s", (extension) => {
  test("numbers read back the same", () => {
    const number = fc.oneof(
      fc.double(),
      fc.constantFrom(NaN, -0, Infinity, 1.234, 2 ** 63, 0, 1, 2, 234, 2020),
    );
    const matrix = fc
      .integer({ min: 1, max: 3 })
      .chain((width) => fc.array(fc.array(number, { minLength: width, maxLength: width }), { minLength: 1 }));
    const property = fc.property(matrix, fc.boolean(), (values, isNamed) => {
      const names = isNamed ? ["", "1", "=a"].slice(0, values[0].length) : undefined;
      const { rows, columns, warnings } = loaded(
        saved(doubles(values), extension, { columns: names }),
        {},
        extension,
      );
      expect({ rows, columns, warnings }).toEqual({ rows: values, columns: names, warnings: [] });
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });

  test("names and text read back the same", () => {
    const unit = fc.constantFrom(..."ab1,;|\t \"'\n\r#=-.é(", "NA", "sep=", "0", "+");
    const text = fc.string({ unit, maxLength: 4 });
    const name = text.filter((value) => !/^\d*$/.test(value));
    const three = (item) => fc.array(item, { minLength: 3, maxLength: 3 });
    const column = fc.tuple(name, fc.oneof(three(text), three(fc.double())));
    const table = fc.uniqueArray(column, { minLength: 1, maxLength: 3, selector: ([key]) => key });
    const property = fc.property(table, (entries) => {
      expect(byName(saved(Object.fromEntries(entries), extension), {}, extension).entries).toEqual(entries);
    });
    fc.assert(property, { seed: 1, numRuns: 200 });
  });
});

test("each shape and type", () => {
  expect(saved(torch.tensor(0.1, { dtype: "float32" }))).toBe("0.10000000149011612\n");
  expect(saved(torch.tensor([true, false]))).toBe("1\n0\n");
  expect(saved(torch.tensor([2n ** 63n - 1n]))).toBe("9223372036854775807\n");
  expect(saved(torch.arange(4).reshape(2, 2).t(), ".txt", { columns: ["a", "b"] })).toBe("# a b\n0 2\n1 3\n");
});

test("a last column of blank text is kept, though its name is only a space", () => {
  const columns = { a: [1], " ": [""] };
  expect(byName(saved(columns)).entries).toEqual(Object.entries(columns));
});

test("a loaded table keeps its names", () => {
  expect(saved(loaded("a;b\n1,5;2\n").matrix)).toBe("a,b\n1.5,2\n");
});

test("text never becomes a formula", () => {
  expect(saved({ "=a": ["+1+1", "-x", "@y", "-2+3", "z"] })).toBe("'=a\n'+1+1\n'-x\n'@y\n'-2+3\nz\n");
});

test.each(["=a", "+a", "-a", "@a", "\t=a", "\r=a", "\n@a", " =a", "\u00a0-a", "＝a", "＠a", "'=a"])(
  "%j is guarded as a name and as text, and reads back the same",
  (name) => {
    const columns = { [name]: [name, "z"], v: [1, 2] };
    for (const extension of [".csv", ".tsv", ".txt"]) {
      const text = saved(columns, extension);
      expect(text.split(`'${name}`)).toHaveLength(3);
      expect(byName(text, {}, extension).entries).toEqual(Object.entries(columns));
    }
  },
);

test.each([
  [{ label: ["+", "-", "007"] }, '"label"\n+\n"-"\n"007"\n'],
  [{ id: ["007", "008"] }, '"id"\n"007"\n"008"\n'],
  [{ id: ["1", "NA", " x"], v: [1, 2, 3] }, '"id",v\n"1",1\n"NA",2\n" x",3\n'],
  [{ 400: [0.5, 1], 500: [2, 3] }, '"400","500"\n0.5,2\n1,3\n'],
])("%j needs no guard", (columns, text) => {
  expect(saved(columns)).toBe(text);
  expect(byName(text)).toEqual({ entries: Object.entries(columns), warnings: [] });
});

test.each([
  ["0,1,2;3,4,5", "+0,1,2"],
  ["0;1;1", "+0"],
  ["0,1,2;0.5,0.25,0.75", "+0,1,2"],
  ["-4,-3,-2,-1;5,1,7,2", "-04,-3,-2,-1"],
  ["2019,2020;5,7", "+2019,2020"],
  ["1,2,3;4,5,6", "1,2,3"],
  ["0,1,2", "0,1,2"],
])("the first row of %s does not pass for a header", (rows, first) => {
  const values = rows.split(";").map((row) => row.split(",").map(Number));
  const text = saved(doubles(values));
  expect(text.split("\n")[0]).toBe(first);
  expect(loaded(text)).toMatchObject({ rows: values, warnings: [] });
});

test("a .txt has no byte-order mark, and its names are a comment, for numpy.loadtxt", () => {
  const columns = { "T (°C)": [1, 2], 400: [3, 4] };
  const text = saved(columns, ".txt");
  expect(text).toBe('# "400" "T (°C)"\n3 1\n4 2\n');
  expect(byName(text, {}, ".txt").entries).toEqual(Object.entries(columns));
  expect(saved(columns, ".csv")[0]).toBe("\ufeff");
});

test.each([
  [torch.zeros(1, 1, 1), {}, "two dimensions"],
  [torch.zeros(1, { dtype: "complex64" }), {}, "real numbers"],
  [torch.zeros(2, 0), {}, "at least one column"],
  [torch.zeros(0, 2), {}, "pass columns"],
  [torch.zeros(1, 2), { columns: ["a"] }, "must have 2 names"],
  [{ a: [1], b: ["x", "y"] }, {}, '"b" has 2 rows'],
  [{ a: torch.zeros(2, 2) }, {}, "a column is"],
])("refusal %#", (value, options, message) => expect(() => saved(value, ".csv", options)).toThrow(message));
