import { expect, test } from "vitest";
import { search } from "./pages.ts";

test.each([
  ["shortcuts", "reference/keys.md#keys"],
  ["keyboard shortcuts", "reference/keys.md#keys"],
  [".*", "reference/language.md#operators"],
  ["@", "reference/language.md#operators"],
  ["matrix multiplication", "reference/language.md#operators"],
  ["colormap", "guides/"],
  ["color map", "guides/plots.md#options"],
  ["dark mode", "guides/notebooks.md#theme"],
  ["theme", "guides/notebooks.md#theme"],
  ["how do I find a NaN", "getting-started.md#"],
  ["--json", "reference/command-line.md#inspect"],
  ["quantile zzzzz", "reference/library/reductions.md#quantile"],
  ["to", ".md#to"],
])("a search for %s leads to %s", (query, address) => {
  expect(search(query)[0].address).toContain(address);
});
