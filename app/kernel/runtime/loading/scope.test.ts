import { expect, test } from "vitest";
import { cells } from "../../testing/cells.ts";

test("a name lasts, and any kind of declaration may replace any other", async () => {
  const run = cells();
  await run("const read = () => x");
  const declarations = [
    "const x = 1",
    "function x() {}",
    "let x",
    "class x {}",
    "var x = 'v'",
    "import x from 'node:os'",
    "const { x } = { x: true }",
  ];
  const types = [];
  for (const declaration of declarations) {
    await run(declaration);
    types.push(await run("typeof read()"));
  }
  expect(types).toEqual(["number", "function", "undefined", "function", "string", "object", "boolean"]);
});

test("an earlier function sees and assigns the newest declaration", async () => {
  const run = cells();
  await run("let n = 1; function step() { return 1; } function advance() { n += step(); }");
  await run("let n = 10; function step() { return 5; }");
  expect(await run("advance(); n")).toBe(15);
});

test("a constant stays constant in later cells", async () => {
  const run = cells();
  await run("const k = 1");
  await expect(run("k = 2")).rejects.toThrow(TypeError);
});

test("a declaration that fails leaves the old value, and those before it stand", async () => {
  const run = cells();
  await run("const a = 1, b = 1");
  await expect(run("const a = 2, b = missing")).rejects.toThrow("missing is not defined");
  expect(await run("[a, b]")).toEqual([2, 1]);
});

test("a name shadows a global for this notebook alone", async () => {
  const run = cells();
  await run("const kind = () => typeof Map");
  expect(await run("const Map = 1; [kind(), typeof globalThis.Map]")).toEqual(["number", "function"]);
  expect(await cells()("typeof Map")).toBe("function");
});

test("block-scoped names stay in their block", async () => {
  const run = cells();
  await run("for (let i = 0; i < 1; i++) { const inner = 1; var outer = 2; }");
  expect(await run("[typeof i, typeof inner, outer]")).toEqual(["undefined", "undefined", 2]);
});

test("the value is the last statement's, when that is an expression", async () => {
  const run = cells();
  expect(await run("'text' // comment")).toBe("text");
  expect(await run("1; let x = 2")).toBeUndefined();
  expect(await run("// nothing")).toBeUndefined();
  expect(await run("export const e = await Promise.resolve(3); e;;")).toBe(3);
});
