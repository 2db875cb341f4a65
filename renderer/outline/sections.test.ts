import { expect, test } from "vitest";
import { newCell } from "../../app/notebook/notebook.ts";
import { sectionsOf, sectionStates } from "./sections.ts";

const markdown = (id, source) => ({ ...newCell("markdown"), id, source });

const sections = sectionsOf([
  markdown("a", "# The *model*\n```\n# a comment\n```\n$$a\n=\nb$$\n\n### Deep"),
  { ...newCell("code"), source: "# code" },
  markdown("b", "Data\n---\n<h1 id=x>Raw <b>HTML</b></h1>"),
]);

test("headings nest, and none comes from code or maths", () => {
  expect(sections.map(({ text, depth }) => `${depth} ${text}`)).toEqual([
    "0 The model",
    "1 Deep",
    "1 Data",
    "0 Raw HTML",
  ]);
});

test("a section shows the most urgent state of its cells", () => {
  const runs = new Map(
    Object.entries({ x: { state: "running" }, y: { state: "queued" }, z: { state: "queued" } }),
  );
  expect(sectionStates(sections, ["a", "x", "y", "b", "z"], runs, "b")).toEqual({
    current: 2,
    states: new Map([
      [1, "running"],
      [3, "queued"],
    ]),
  });
});
