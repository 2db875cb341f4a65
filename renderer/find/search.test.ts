import { expect, test } from "vitest";
import { applyEdits } from "../state/editing/text-edits.ts";
import { MAX_MATCHES, search } from "./search.ts";

const find = (source, query) =>
  search({ query: { replacement: "_", ...query }, cells: [{ id: "a", source }] });

test.each([
  ["a .* A.*b", { text: ".*", replacement: "$&" }, "a $& A$&b"],
  ["x X", { text: "x" }, "_ _"],
  ["x X", { text: "x", matchCase: true }, "_ X"],
  ["lr lr2 élr (lr)", { text: "lr", wholeWord: true }, "_ lr2 élr (_)"],
  [
    "f(a, b)",
    { text: "(\\w), (?<last>\\w)", regex: true, replacement: "$<last>,\\n$1 $$ $& $7" },
    "f(b,\na $ a, b $7)",
  ],
  ["a\nb", { text: "^", regex: true, replacement: "// " }, "// a\n// b"],
])("%j with %j", (source, query, replaced) => {
  expect(applyEdits(source, find(source, query).matches).text).toBe(replaced);
});

test("a bad pattern and a flood of matches are named", () => {
  expect(find("a", { text: "(", regex: true }).problem).toBe(
    "Invalid regular expression: Unterminated group",
  );
  expect(find("a".repeat(MAX_MATCHES + 1), { text: "a" }).problem).toMatch(/Too many/);
});
