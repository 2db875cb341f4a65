import { expect, test } from "vitest";
import { keyOutcome } from "./tree.tsx";

const rows = [
  { id: "open", isExpanded: true },
  { id: "open/closed", depth: 1, isExpanded: false },
  { id: "open/leaf", depth: 1 },
  { id: "leaf" },
];
const atEachRow = (key: string) => rows.map((_, index) => keyOutcome(key, rows, index, 2));

test("Right expands and then enters, and Left collapses and then leaves", () => {
  expect(atEachRow("ArrowRight")).toEqual([1, "activate", 2, 3]);
  expect(atEachRow("ArrowLeft")).toEqual(["activate", 0, 0, 3]);
});

test("with no row selected, Down goes to the first, and a letter is not the tree's", () => {
  expect(["ArrowDown", "End", "PageDown", "x"].map((key) => keyOutcome(key, rows, -1, 2))).toEqual([
    0,
    3,
    1,
    undefined,
  ]);
});
