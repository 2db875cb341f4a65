import fc from "fast-check";
import { expect, test } from "vitest";
import { literal, visible, visibleJson } from "./plain-text.ts";

const ACTING = "\0\t\n\r\u001b\u007f\u009b\u2028\u2029\u202e\u2066\u200f\u200b\ufeff\u{e0041}";

test("characters that act are spelled out, and those of every script are not", () => {
  expect(visible("a\u202egnp.\u001b[2J\n")).toBe("a\\u{202e}gnp.\\u{1b}[2J\\u{a}");
  const names = "e\u0301 数据 بيانات می\u200cخواهم 👩\u200d🔬";
  expect(visible(names)).toBe(names);
});

test("any name gives a literal and JSON that mean the same name, in plain characters", () => {
  const name = fc.string({ unit: fc.constantFrom(...`${ACTING}"'\`\\u{}$a`, "\ud800") });
  const property = fc.property(name, (name) => {
    const [code, json] = [literal(name), visibleJson(JSON.stringify({ name }, null, 1))];
    expect([eval(code), JSON.parse(json).name]).toEqual([name, name]);
    expect(code).toMatch(/^[ -~]*$/);
    expect(json).toMatch(/^\{\n[ -~]*\n\}$/);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
