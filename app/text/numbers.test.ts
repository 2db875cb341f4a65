import fc from "fast-check";
import { expect, test } from "vitest";
import { briefText, exactText } from "./numbers.ts";

test("gives the digits that the type holds, and no more", () => {
  expect(exactText(Math.fround(0.1), "float32")).toBe("0.1");
  expect(exactText(Math.fround(0.1), "float64")).toBe("0.10000000149011612");
  expect(exactText(0.0999755859375, "float16")).toBe("0.1");
  expect(exactText(65504, "float16")).toBe("65504");
  expect(exactText(2n ** 63n - 1n, "int64")).toBe("9223372036854775807");
  expect([-0, NaN, -Infinity].map((value) => exactText(value, "float32"))).toEqual([
    "-0",
    "NaN",
    "-Infinity",
  ]);
  expect(exactText(2 ** 65, "float64")).toBe("3.6893488147419103e+19");
  expect(exactText(2 ** 65, "float32")).toBe("3.689349e+19");
  expect(exactText(1, "bool")).toBe("true");
});

test("any float32 reads back as itself", () => {
  fc.assert(
    fc.property(fc.float(), (value) => Object.is(Math.fround(Number(exactText(value, "float32"))), value)),
    { seed: 1, numRuns: 5000 },
  );
});

test.each<[number | bigint, string]>([
  [1 / 3, "0.33333"],
  [Math.fround(0.1), "0.1"],
  [1.0000001, "1.0000"],
  [-0.00123456, "-0.0012346"],
  [0.00026519, "2.6519e-4"],
  [1e-7, "1e-7"],
  [123456.7, "1.2346e+5"],
  [99999.7, "1.0000e+5"],
  [1234567890, "1234567890"],
  [Number.MAX_VALUE, "1.7977e+308"],
  [-(2n ** 63n), "-9223372036854775808"],
  [NaN, "NaN"],
])("a summary writes %s as %s", (value, text) => {
  expect(briefText(value)).toBe(text);
});

test("a summary fits a narrow place, and is within half a unit of its last digit otherwise", () => {
  expect(briefText(-(2n ** 63n), "int64", 11)).toBe("-9.2234e+18");
  expect(briefText(2n ** 62n, "int64", 11)).toBe("4.6117e+18");
  const finite = fc.double({ min: -1e308, max: 1e308, noNaN: true });
  fc.assert(
    fc.property(finite, (value) => {
      expect(briefText(value, "float64", 10).length).toBeLessThanOrEqual(10);
      expect(Math.abs(Number(briefText(value)) - value)).toBeLessThanOrEqual(Math.abs(value) * 5.1e-5);
    }),
    { seed: 1, numRuns: 5000 },
  );
});
