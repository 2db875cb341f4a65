import { expect, test } from "vitest";
import { folderWith } from "../../../testing/folder.ts";
import { cells, evaluate } from "../../testing/cells.ts";
import { Loader } from "../loading/loader.ts";

function outcomeOf(run) {
  return Promise.resolve()
    .then(run)
    .then(
      (value) => ({ value }),
      (error) => ({ error: error.name }),
    );
}

// 16384 is the length of a stretch between polls.
test.each([
  ...[0, 1, 16383, 16384, 16385, 32768, 40000.5, NaN].flatMap((n) => [
    `let s = 0, n = ${n}; for (let i = 0; i < n; i++) s += i;\ns`,
    `let s = 0, n = ${n}; for (var i = 0; i <= n; i++) s += i;\n[s, i]`,
    `let s = 0, n = ${n}; while (n-- > 0) s++;\n[s, n]`,
  ]),
  ...[16383, 16384, 16385].flatMap((at) => [
    `let s = 0; for (let i = 0; i <= 1e5; i++) { if (i === ${at}) break; s++ }\ns`,
    `let s = 0; for (let i = 0; ; i += 1) { if (i < ${at}) continue; s = i; break }\ns`,
  ]),
  "let n = 5e4, s = 0; for (let i = 0; i < n; i++) n--, s++;\ns",
  "let s = 0; for (let i = 0; i < 5e4; i++) s += i++;\ns",
  "const a = [1]; for (let i = 0; i < a.length; i++) if (i < 9) a[i + 1] = a[i] * 2;\na",
  "const a = [[1, 2], [3]]; let s = 0; for (let i = 0; i < a.length; i++) for (let j = 0; j < a[i].length; j++) s += a[i][j];\ns",
  "const a = [[1]]; let s = 0; try { for (let i = 0; i < 2; i++) s += a[i][0] } catch { s += 10 }\ns",
  "let x = 1, s = 0; for (let i = 0; i < 3; i++) { s += x; { let x = 10; s += x++ } }\n[s, x]",
  "let s = 0; do s++\nwhile (s < 3)\ns",
  "let s = 0; rows: for (let i = 0; i < 3; i++) for (let j = 0; j < 3; j++) { if (j > i) continue rows; s++ }\ns",
  "let s = 0; if (s) for (let i = 0; i < 3; i++) s++; else s = 7;\ns",
  "let s = 0; function f() { for (let i = 0; ; i++) if (++s > 4) return i }\n[f(), s]",
  "const s = 0; for (let i = 0; i < 3; i++) s++;\ns",
  "const s = 0; for (let i = 0; i < 3; i++) if (i > 5) s++;\ns",
  "let s = 0; for (let i = 0; i < 3; i++) s += i > 5 ? nowhere : 1;\ns",
  "let s = 0; for (let i = 0; i < 3; i++) s += nowhere;\ns",
  "let s = ''; for (let i = 0; i < 3; i++) s += i;\ns",
  "let s = 0; const v = { valueOf: () => ++s }; for (let i = 0; i < 3; i++) s = v + s;\ns",
  "let reads = 0; const a = new Proxy([1, 2], { get: (t, k) => (reads++, t[k]) }); for (let i = 0; i < 2; i++) a[i] + reads;\nreads",
  "let s = 0; const { abs } = Math; Math.abs = () => ++s; try { for (let i = 0; i < 3; i++) s = Math.abs(i) + s } finally { Math.abs = abs }\ns",
  ...[
    "const a = Object.defineProperty([1, 2], 0, { get: () => ++s })",
    "const a = Object.defineProperty([1, 2], 0, { set() { s *= 2 } })",
    "const a = Object.setPrototypeOf([, 2], { get 0() { return ++s }, set 0(_) { s *= 2 } })",
    "const a = new (class extends Int8Array { get length() { return s++, 2 } })(2)",
    "const a = Object.defineProperty(new DataView(new ArrayBuffer(1)), 0, { get: () => ++s })",
  ].flatMap((array) =>
    ["s += a[0] | 0", "a[0] = s++", "s = a.length + s"].flatMap((body) => [
      `let s = 1; ${array}; try { for (let i = 0; i < 3; i++) ${body} } catch {}\ns`,
      `let s = 1; ${array}; try { (() => { for (let i = 0; i < 3; i++) ${body} })() } catch {}\ns`,
    ]),
  ),
  "let s = 1; const a = Object.defineProperty(new Int8Array(2), 'length', { get: () => (s++, 2) }); for (let i = 0; i < 3; i++) s = a.length + s;\ns",
  "let s = 0; const a = Object.defineProperty([], 0, { get: () => [++s] }); for (let i = 0; i < 3; i++) s += a[0][0];\ns",
  "let n = 0, s = 0; Object.defineProperty(globalThis, 'tick', { get: () => ++n, configurable: true }); for (let i = 0; i < 3; i++) s += tick; delete globalThis.tick;\n[s, n]",
  "let log = ''; Object.defineProperty(globalThis, 'sink', { set(v) { log += v }, configurable: true }); for (let i = 0; i < 3; i++) sink = i; delete globalThis.sink;\nlog",
  "let n = 0; Object.defineProperty(Math, 'NEXT', { get: () => void n++, configurable: true }); for (let i = 0; i < 3; i++) n += !Math.NEXT; delete Math.NEXT;\nn",
  ...[
    "for (let i = 0; i < 2; i++) s += Math.foo(i)",
    "for (let i = 0; i < 2; i++) s += Math.PI(i)",
    "s()",
    "s.a.b",
    "for (const a of s);",
    "const { a } = none",
    "new s",
    "fixed = 1",
  ].map(
    (code) =>
      `let s = 0, none, said; const fixed = 0; try { ${code} } catch ({ message }) { said = message }\nsaid`,
  ),
])("means what it does in JavaScript: %s", async (source) => {
  const plain = () => (0, eval)(`"use strict"; ${source.replace(/\n(.*)$/, "\n;$1")}`);
  expect(await outcomeOf(() => evaluate(source.replace(/\n(.*)$/, "\n;$1")))).toEqual(await outcomeOf(plain));
});

test.each([
  ["a variable", "let s = torch.ones(1); for (let i = 0; i < 3; i++) s = s + i; s[0]", 4],
  ["an array", "const a = [1, torch.ones(1)]; let s = 0; for (let i = 0; i < 2; i++) s += a[i]; s[0]", 2],
  ["rows", "const a = [torch.ones(2)]; let s = 0; for (let i = 0; i < 2; i++) s += a[0][i]; s", 2],
  ["an index", "const a = torch.ones(3); let s = 0; for (let i = 0; i < 3; i++) s += a[i]; s", 3],
  ["a shape", "const a = torch.ones(2, 3).shape; let s = 0; for (let i = -2; i < 0; i++) s += a[i]; s", 5],
])("a loop that looks plain still knows a tensor in %s", async (_, source, expected) => {
  expect(await evaluate(source)).toBe(expected);
});

test("a plain loop may have types, and updates an earlier cell's variables", async () => {
  const run = cells();
  await run("let sum = 0; const a = new Float64Array([1, 2]), read = () => sum");
  expect(
    await run(
      "for (var i: number = 0; i < 2; i++) { const x: number = a[i]!; (sum as number) += x }\nread()",
    ),
  ).toBe(3);
});

test("a plain loop in a file reads a global's getter each time", async () => {
  const folder = folderWith({
    "a.ts": `let n = 0, s = 0; Object.defineProperty(globalThis, "tick", { get: () => ++n, configurable: true });
      for (let i: number = 0; i < 3; i++) s += tick; delete globalThis.tick; throw s`,
  });
  await expect(new Loader({ stoppable: false }).runFile(`${folder}/a.ts`)).rejects.toBe(6);
});
