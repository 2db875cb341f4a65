import { expect, test } from "vitest";
import { rewriteProduct } from "./rewrite-product.ts";

test.each([
  ["(2 * e ‸* e).mean()", "(2 * e .* e).mean()", "(2 * e @ e).mean()"],
  ["a1‸*b", "a1.*b", "a1@b"],
  ["a\n  ‸*b\nf()", "a\n  .*b\nf()", "a\n  @ b\nf()"],
  ["this.w ‸*= mask;", "this.w.mul_(mask);", "this.w = this.w @ mask;"],
  ["x[x > 0] ‸*= a + b", "x[x > 0] = x[x > 0] .* (a + b)", "x[x > 0] = x[x > 0] @ (a + b)"],
])("%s", (marked, ...expected) => {
  const source = marked.replace("‸", "");
  const rewritten = Object.values(rewriteProduct(source, marked.indexOf("‸"))).map(
    ({ start, end, text }) => source.slice(0, start) + text + source.slice(end),
  );
  expect(rewritten).toEqual(expected);
});

test("a target with an effect is not written twice", () => {
  expect([rewriteProduct("a[i++] *= b", 7), rewriteProduct("a[f()] *= b", 7)]).toEqual([
    undefined,
    undefined,
  ]);
});

test("anything else has no rewrite", () => {
  expect([rewriteProduct("a + b", 2), rewriteProduct("a * b", 0)]).toEqual([undefined, undefined]);
});
