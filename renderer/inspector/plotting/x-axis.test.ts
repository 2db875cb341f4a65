import { expect, test } from "vitest";
import { wholeSpan } from "../../../app/protocol/slicing.ts";
import { xTicks } from "./x-axis.ts";

function ticks(labels, textAt, span = wholeSpan(101)) {
  const axes = {
    labels: { dimensions: [labels] },
    coordinate: (_, index) => textAt && { brief: textAt(index) },
  };
  const found = xTicks({ span, axes, dimension: 0 }, { start: 0, end: span.count }, 36);
  return found.map(({ at, text }) => `${text} at ${at - 0.5}`);
}

test("ticks are at round indices, with their coordinates if they have any", () => {
  expect(ticks({}, undefined, { start: 100, count: 51, step: -2 })).toEqual([
    "0 at 50",
    "50 at 25",
    "100 at 0",
  ]);
  const named = ticks({ coordinates: { kind: "texts" } }, (index) => `t${index}`);
  expect(named).toEqual(["t0 at 0", "t50 at 50", "t100 at 100"]);
});

test("evenly spaced coordinates have ticks at round values", () => {
  const coordinates = { kind: "even", start: 7, step: 0.25 };
  const found = ticks({ coordinates, units: "s" }, (index) => `${7 + index / 4}`);
  expect(found).toEqual(["10 at 12", "20 at 52", "30 at 92"]);
});

test("ticks are whole indices, however few there are", () => {
  expect(ticks({}, undefined, wholeSpan(2))).toEqual(["0 at 0", "1 at 1"]);
});
