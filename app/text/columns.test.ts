import fc from "fast-check";
import { expect, test } from "vitest";
import { alignPoints, cellCharacters, cellFormat } from "./columns.ts";
import { briefText, elementText } from "./numbers.ts";

const wide = { min: -1e9, max: 0 };
const narrow = { min: -1, max: 1 };

function texts(values, dtype = "float64", range = wide) {
  const text = cellFormat(Float64Array.from(values), dtype, range);
  return values.map((_, index) => text(index));
}

test("the values in view share a notation", () => {
  expect(texts([1, -20, NaN])).toEqual(["1", "-20", "NaN"]);
  expect(texts([1, -0.25, 3e-9, 2e17])).toEqual(["1.0000", "-0.2500", "3.0000e-9", "2.0000e+17"]);
  expect(texts([19580329, 316.1])).toEqual(["19580329", "316.1000"]);
  expect(texts([0.5, 0.00014], "float32", narrow)).toEqual(["0.5000", "1.4000e-4"]);
  expect(elementText(Float64Array.of(1.0078125), 0, "bfloat16")).toBe("1.0078125");
  expect(texts([0.002, 0.00031])).toEqual(["0.0020000", "3.1000e-4"]);
  expect(texts([0, 0.00031])).toEqual(["0.0000e+0", "3.1000e-4"]);
  expect(texts([0, 1], "bool")).toEqual(["false", "true"]);
});

test.each([0.00026519, 0.00099999, 0.000999999, 0.0012345, 0.012345, 99999.4, 99999.7])(
  "%d has an exponent in a grid if it has one in a summary",
  (value) => {
    for (const range of value < 1 ? [wide, narrow] : [wide])
      for (const values of [[value], [value, 0.5]])
        expect(texts(values, "float64", range)[0].includes("e")).toBe(briefText(value).includes("e"));
  },
);

test("any float fits its cell, and only zero reads as zero", () => {
  const fits = fc.property(
    fc.array(fc.double({ noNaN: true }), { maxLength: 4 }),
    fc.constantFrom(wide, narrow),
    (values, range) => {
      texts(values, "float64", range).forEach((text, index) => {
        expect(text.length).toBeLessThanOrEqual(cellCharacters("float64", range));
        expect(Number(text) === 0).toBe(values[index] === 0);
      });
    },
  );
  fc.assert(fits, { seed: 1, numRuns: 2000 });
});

test("a complex element is two numbers", () => {
  const values = Float64Array.of(0, 0, Math.fround(0.1), -2);
  expect(cellFormat(values, "complex64")(1)).toBe("0.1000-2.0000i");
  expect(elementText(values, 1, "complex64")).toBe("0.1-2i");
});

test("a wide cell has as many digits as fit", () => {
  const text = cellFormat(Float64Array.of(1 / 3, -1 / 3, 0.5, 1 + 1e-12), "float64", narrow, 12);
  expect([0, 1, 2, 3].map(text)).toEqual(["0.333333333", "-0.333333333", "0.5", "1.000000000"]);
});

test("each column's points line up, whatever the notations", () => {
  const characters = cellCharacters("float64", { min: -5e19, max: 5e19 });
  const texts = ["-5.5481e+19", "0.1000", "-62385.9347", "0.2000", "1.8412e+6", "NaN"];
  expect(alignPoints(texts, 2, characters)).toEqual([0, 0, 4, 0, 1, 0]);
});

test("a column that is too narrow is left as it is", () => {
  expect(alignPoints(["-12.5000", "1.0000e-7", "0.5000"], 1, 9)).toEqual([0, 0, 0]);
});
