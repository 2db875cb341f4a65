import fc from "fast-check";
import { expect, test } from "vitest";
import { fitColumns } from "./column-widths.ts";

test("names take the room that other columns do not need", () => {
  expect(fitColumns([700, 100, 200], 1000)).toEqual([700, 100, 200]);
  expect(fitColumns([900, 100, 200], 1000)).toEqual([700, 100, 200]);
  expect(fitColumns([100, 100, 200], 1000)).toEqual([400, 250, 350]);
});

test("the scroll ends with a whole column beside the names", () => {
  expect(fitColumns([200, 100, 300, 300, 150], 950)).toEqual([250, 100, 300, 300, 400]);
});

test("no column is squeezed or straddles the edge, and a name is cut only if no column has room to spare", () => {
  const needs = fc.array(fc.integer({ min: 30, max: 600 }), { minLength: 1, maxLength: 14 });
  fc.assert(
    fc.property(needs, fc.integer({ min: 100, max: 3000 }), (needs, available) => {
      const widths = fitColumns(needs, available);
      let edge = 0;
      expect(widths.map((width) => (edge += width))).toContain(available);
      expect(widths.every((width, at) => at === 0 || width >= needs[at])).toBe(true);
      if (widths[0] < needs[0]) expect(widths.slice(1, -1)).toEqual(needs.slice(1, -1));
    }),
  );
});
