import fc from "fast-check";
import { expect, test } from "vitest";
import { textOn, ticksOf } from "../../../app/drawing/ticks.ts";
import { type ScaleKind, valueAxis } from "../../../app/drawing/value-axis.ts";
import { tickText } from "../../../app/text/numbers.ts";
import { edgesOf } from "../statistics/bins.ts";

test.each<[number, number, ScaleKind, string]>([
  [0, 1, "linear", "0 0.2 0.4 0.6 0.8 1"],
  [1e-300, 1e-299, "linear", "2e-300 4e-300 6e-300 8e-300 1e-299"],
  [1, 1 + 4e-12, "log", "1 1.000000000001 1.000000000002 1.000000000003 1.000000000004"],
  [-1e308, 1e308, "linear", "-1e308 -5e307 0 5e307 1e308"],
  [1e-8, 100, "log", "1e-8 1e-6 0.0001 0.01 1 100"],
  [0.9, 30, "log", "1 2 5 10 20"],
  [-1000, 1000, "symlog", "-100 0 100"],
  [3, 3, "linear", "3"],
])("ticks from %d to %d on a %s axis", (low, high, kind, expected) => {
  expect(
    ticksOf(valueAxis({ low, high }, kind), 5)
      .map((tick) => tickText(tick))
      .join(" "),
  ).toBe(expected);
});

test.each<[number, number, string]>([
  [-3.14159265, 2.71828, "-3.1416 2.7183"],
  [1, 1 + 1e-12, "1 1.000000000001"],
  [0, 65535, "0 65535"],
  [0, Number.MAX_VALUE, "0 1.79769e+308"],
])("the ends %d and %d take the digits that they need", (low, high, expected) => {
  const axis = valueAxis({ low, high }, "linear");
  expect(`${textOn(axis, low)} ${textOn(axis, high)}`).toBe(expected);
});

test("any axis has ends that read differently, and few ticks and edges that rise", () => {
  const finite = fc.double({ noNaN: true, noDefaultInfinity: true });
  const near = fc
    .tuple(finite, fc.integer({ min: 1, max: 16 }))
    .map(([x, digits]) => [x, x * (1 - 10 ** -digits)]);
  const kinds = fc.constantFrom<ScaleKind>("linear", "log", "symlog");
  const rises = (values: number[]) =>
    values.every((value, at) => Number.isFinite(value) && !(value <= values[at - 1]));
  fc.assert(
    fc.property(fc.oneof(fc.tuple(finite, finite), near), kinds, (ends, kind) => {
      const [low, high] = [Math.min(...ends), Math.max(...ends)];
      fc.pre(kind !== "log" || low > 0);
      const axis = valueAxis({ low, high }, kind);
      const [ticks, edges] = [ticksOf(axis, 6), edgesOf(axis, "float64")];
      expect(textOn(axis, low) === textOn(axis, high)).toBe(low === high);
      expect(ticks.length).toBeLessThan(14);
      expect(rises(ticks) && rises(edges)).toBe(true);
      expect(edges.length > 1 && edges[0] <= low && edges.at(-1)! >= high).toBe(true);
    }),
    { numRuns: 5000 },
  );
});

test("whole numbers get bins that each hold as many of them", () => {
  const edges = (low: number, high: number) => edgesOf(valueAxis({ low, high }, "linear"), "int64");
  expect(edges(0, 2)).toEqual([-0.5, 0.5, 1.5, 2.5]);
  expect(edges(0, 99)).toEqual(Array.from({ length: 51 }, (_, edge) => 2 * edge - 0.5));
});
