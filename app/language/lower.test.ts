import { expect, test } from "vitest";
import { lower } from "./lower.ts";
import { parse } from "./parse.ts";

const lowered = (source) => lower(source, parse(source), { stoppable: false });

test("leaves alone what cannot touch a tensor", () => {
  const source = `const a: Box<-1> = 1 + 2 * -3; if (typeof b === "string" || c == null) d["e"].f(g >>> 1);`;
  expect(lowered(source).text).toBe(source);
});

test("maps the user's text to itself, and generated code to its operator", () => {
  const source = "const y = first /* + */ + second[0];";
  const { text, originOf } = lowered(source);
  expect(originOf(text.indexOf("second") + 2)).toBe(source.indexOf("second") + 2);
  expect(originOf(text.indexOf("binary"))).toBe(source.lastIndexOf("+"));
  expect(originOf(text.indexOf("readMissing"))).toBe(source.indexOf("["));
});

test("a long sum reuses its temporaries", () => {
  expect(lowered(Array(50).fill("a").join(" + ")).text).toMatch(/^var \$k_0, \$k_1;/);
});

test.each([
  ["let $k_0 = 1", /reserved/],
  ["@sealed class A {}", /Decorators/],
  ["f()\n@sealed class A {}", /Decorators/],
  ["class A { a = 1\n @logged(1) b = 2 }", /Decorators/],
  ["delete x[1:]", /slice/],
  ["class A extends B { f() { return super[:] } }", /slice/],
])("refuses %s", (source, message) => {
  expect(() => lowered(source)).toThrow(message);
});

test("only a loop of plain arithmetic gets a second version", () => {
  const isVersioned = (source) => lowered(source).text.includes("$k_fits");
  const sources = [
    "for (;;) s += Math.sqrt(a[i])",
    "for (;;) w.mul_(2)",
    "for (;;) s += p.x",
    "for (;;) s = a[i] + a",
  ];
  expect(sources.map(isVersioned)).toEqual([true, false, false, false]);
});
