import fc from "fast-check";
import { expect, test } from "vitest";
import { briefText, cellCharacters, cellFormat, exactCellText } from "./cell-text.ts";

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
  expect(exactCellText(Float64Array.of(1.0078125), 0, "bfloat16")).toBe("1.0078125");
  expect(texts([0.002, 0.00031])).toEqual(["2.0000e-3", "3.1000e-4"]);
  expect(texts([0, 1], "bool")).toEqual(["false", "true"]);
});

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
  expect(exactCellText(values, 1, "complex64")).toBe("0.1-2i");
});

test("a summary is short, bar integers", () => {
  const summaries = [1 / 3, 123456.7, 5998, Number.MAX_VALUE].map((value) => briefText(value, "float64"));
  expect(summaries).toEqual(["0.33333", "1.2346e+5", "5998", "1.7977e+308"]);
});
