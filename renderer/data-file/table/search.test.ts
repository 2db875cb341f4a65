import fc from "fast-check";
import { expect, test } from "vitest";
import { matching } from "./search.ts";

const found = (query: string, ...names: string[]) =>
  matching(
    names.map((name) => ({ name })),
    query,
  ).map(({ name }) => name);

test("a search wants every word, in any case, and takes a dot or a bracket as it is", () => {
  const names = ["layers.1.Bias", "layers.1.weight", "layersX1.bias", "a[0]"];
  expect(found(" bias LAYERS.1 ", ...names)).toEqual(["layers.1.Bias"]);
  expect(found("[", ...names)).toEqual(["a[0]"]);
});

test("a star is any run of characters, and a question mark any one", () => {
  const names = ["model.layers.3.attn.q_proj.weight", "model.layers.12.attn.k_proj.weight", "q_proj.layers."];
  expect(found("layers.*.q_proj", ...names)).toEqual([names[0]]);
  expect(found("layers.??.*?_proj", ...names)).toEqual([names[1]]);
  expect(found("*", ...names)).toEqual(names);
  expect(found("a?b", "a😀b", "ab")).toEqual(["a😀b"]);
});

test("any word finds what the regular expression for it finds", () => {
  const text = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  fc.assert(
    fc.property(text(..."ab.*?\\(-"), text(..."ab.*?\\(-"), (word, name) => {
      const source = [...word].map((unit) => ({ "*": ".*", "?": ".", "\\": "\\\\" })[unit] ?? `[${unit}]`);
      expect(found(word, name).length === 1).toBe(new RegExp(source.join("")).test(name));
    }),
    { numRuns: 2000 },
  );
});

test("many stars on a long name do not backtrack", () => {
  expect(found(`${"a*".repeat(50)}b`, "a".repeat(1_000_000))).toEqual([]);
});
