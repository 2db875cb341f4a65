import { expect, test } from "vitest";
import { cells, evaluate } from "../../testing/cells.ts";

const LOOP = "for (let i = 0; i < 3; i++) s = f(s, i);";

test.each([
  "const g = (x) => x * x; function f(a, b) { return a + g(b) }",
  "const f = (a, b) => a + b + s",
  "const g = () => s, f = (a) => a + g()",
  "const g = () => s; const f = (a) => a + g()",
  "function f(a) { return a + ++s }",
  "function f(a, b) { if (b > 1) return; const c = Math.abs(a); return c > 0 }",
  "function f(a) { return a + arguments.length }",
  "function f(a) { return a < 9 ? f(a * 2) : a }",
  "function f(a) { return a + 1 } f = () => s * 2",
  "let g = (x) => x; const f = (a) => g(a) + 1; g = () => s * 2",
  "let k = 1; const f = (a) => a + k; k = { valueOf: () => s }",
  "let k = 1; const f = (a) => a + k; k = 'text'",
  "const f = (a) => a + nowhere",
  "let f; { const k = { valueOf: () => s }; f = (a) => a + k }",
  "const f = function g(a) { return a < 9 ? g(a * 2) : a }",
  "const f = (a, b, c = s) => a + c",
  "const f = () => {}",
  "const f = (a) => a; s = true",
  "const f = 1",
])("a loop of calls means what it does in JavaScript: %s", async (setup) => {
  const source = `let s = 1; ${setup}; try { ${LOOP} } catch ({ message }) { s = message }`;
  expect(await evaluate(`${source}; [s, f.name]`)).toEqual(new Function(`${source}; return [s, f.name]`)());
});

test("a loop of calls follows the names that later cells declare again", async () => {
  const run = cells();
  await run(
    "const k = 2; const g = (x: number) => k * x; function f(a: number, b: number) { return a + g(b) }",
  );
  const loop = `let s = 0; ${LOOP} s`;
  expect(await run(loop)).toBe(6);
  await run("const k = torch.ones(1)");
  expect(await run(`${loop}[0]`)).toBe(3);
  await run("const g = () => s + 1");
  expect(await run(loop)).toBe(7);
});
