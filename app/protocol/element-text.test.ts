import fc from "fast-check";
import { expect, test } from "vitest";
import { exactText } from "./element-text.ts";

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
