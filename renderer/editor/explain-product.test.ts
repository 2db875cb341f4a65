import { expect, test } from "vitest";
import { explainProduct, sideOf } from "./explain-product.ts";

test.each([
  [[2, 3], [3, 4], "**Matrix product**\n\n`[2, 3] * [3, 4] → [2, 4]`"],
  [[2, 3], [3], "**Matrix-vector product**\n\n`[2, 3] * [3] → [2]`"],
  [[3], [3], "**Dot product**\n\n`[3] * [3] → number`"],
  ["number", [2, 3], "`number * [2, 3] → [2, 3]`"],
  [[3, 3], [3, 3], "also fit the element-wise product"],
  [[2, 3], [], "**Scaling**"],
  ["number", "number", "plain numbers"],
  [[2, 3], [2, 3], "inner sizes 3 and 2 differ"],
  [[3], [3, 2], "Use `@`"],
  ["tensor", "tensor", "**Matrix product**: 2-d by 2-d"],
  ["unknown", "unknown", "**Product**"],
])("%j * %j", (left, right, words) => expect(explainProduct(left, right, "*")).toContain(words));

test.each([
  [[5, 1, 2, 3], [4, 3, 6], "→ [5, 4, 2, 6]`"],
  [[3], [4, 3, 6], "→ [4, 6]`"],
  [[3], [3], "`[3] @ [3] → []`"],
  [[2, 3], [2, 3], "**No matrix product**"],
  ["number", [2], "To scale"],
  ["tensor", "unknown", "last two dimensions"],
])("%j @ %j", (left, right, words) => expect(explainProduct(left, right, "@")).toContain(words));

test("shapes follow transposes and inner products", async () => {
  const x = { kind: "value", path: ["x"], isTensor: true };
  const look = async () => ({ summary: "float64 [5, 2]", shape: [5, 2], properties: [] });
  expect(
    await sideOf({ kind: "product", operator: "*", left: { kind: "transposed", of: x }, right: x }, look),
  ).toEqual([2, 2]);
});
