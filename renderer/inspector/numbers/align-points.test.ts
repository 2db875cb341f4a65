import { expect, test } from "vitest";
import { alignPoints } from "./align-points.ts";
import { cellCharacters } from "./cell-text.ts";

test("each column's points line up, whatever the notations", () => {
  const characters = cellCharacters("float64", { min: -5e19, max: 5e19 });
  const texts = ["-5.5481e+19", "0.1000", "-62385.9347", "0.2000", "1.8412e+6", "NaN"];
  expect(alignPoints(texts, 2, characters)).toEqual([0, 0, 4, 0, 1, 0]);
});

test("a column without room is left as it is", () => {
  expect(alignPoints(["-12.5000", "1.0000e-7", "0.5000"], 1, 9)).toEqual([0, 0, 0]);
});
