import { expect, test } from "vitest";
import { openNotebook } from "../../testing/notebook.ts";

/** In each source, ‸ marks where the error should point. */
const CASES = [
  ["const a = 1\nconst b = a + a; ‸missing(a + b)", "missing is not defined"],
  ["const s: '😀é' = '😀é'; throw ‸new Error(s + s)", "😀é😀é"],
  ["enum E { A }\r\nconst n = E.A + 1; throw ‸new RangeError('after ' + n)", "after 1"],
  [
    "class P { constructor(public x: any) {} }\nconst q = 1 + new P(null).x‸[0]",
    "Cannot read properties of null (reading '0')",
  ],
  ["const f = 1; 1 + ‸f()", "f is not a function"],
  ["const o = {}; o.‸run()", "o.run is not a function"],
  ["const l = [{}]; l[0].‸run()", "l[0].run is not a function"],
  ["for (let i = 0; i < 2; i++) Math.‸foo(i)", "Math.foo is not a function"],
  ["for (let i = 0; i < 2; i++) Math.‸PI(i)", "Math.PI is not a function"],
  ["const k = 1; k ‸+= 1", "Assignment to constant variable."],
  ["const l = [1]; l‸[0:1]", /Only a tensor or a shape can be sliced, not this array/],
  ["let x = ‸;", "Unexpected token"],
  ["const m = torch.ones(2, 3);\nconst p = m + m ‸* m", /\.\*/],
  ["const t = torch.ones(2, 3);\n1 + t‸[0, 7]", /out of range/],
  ["const u = torch.ones(2);\nu[5] ‸= 1", /out of range/],
  ["const v = torch.ones(2);\nif (v ‸> 0) {}", /any/],
];

test("an error points at the line and column that the user wrote", async () => {
  const { run } = openNotebook();
  for (const [marked, message] of CASES) {
    const lines = marked.slice(0, marked.indexOf("‸")).split("\n");
    const { error } = await run(marked.replace("‸", ""), "here");
    expect.soft(error, marked).toMatchObject({
      message: typeof message === "string" ? message : expect.stringMatching(message),
      location: { cellId: "here", line: lines.length, column: lines.at(-1).length + 1 },
    });
  }
});

test("the traceback has the line, a caret and only the user's frames, across cells", async () => {
  const { run } = openNotebook();
  await run("function inner() {\n\treturn JSON.parse('{');\n}");
  const { error } = await run("const outer = () => [1].map(() => inner());\nouter()");
  expect(error.traceback).toEqual([
    "2 | \treturn JSON.parse('{');",
    "  | \t            ^",
    "    at inner (cell [1]:2:14)",
    "    at cell [2]:1:35",
    "    at outer (cell [2]:1:25)",
    "    at cell [2]:2:1",
  ]);
  expect((await run("console.log(new Error('seen').stack)")).text).toBe(
    "Error: seen\n    at cell [3]:1:13\n",
  );
});

test("anything can be thrown", async () => {
  const { run } = openNotebook();
  expect((await run("throw { code: 1 }")).error.message).toBe("{ code: 1 }");
  expect((await run("throw new Error('a', { cause: new Error('b') })")).error.traceback).toContain(
    "Caused by: Error: b",
  );
  const hostile = "throw Object.defineProperty(new Error(), 'name', { get() { throw 1; } })";
  expect((await run(hostile)).error.message).toMatch(/cannot be printed/);
});
