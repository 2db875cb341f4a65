import { expect, test } from "vitest";
import { cells, evaluate } from "../../testing/cells.ts";

test.each([
  ["type N = number\ninterface P { x: N }\nconst p: P[] = [{ x: 1 }]\np[0].x + 1", 2],
  ["const id = <T,>(x: T): T => x; const n = 2; id<number>(n) * (id<number>)(3)", 6],
  ["const l: any = [1]; (l[0] as number) += 1; l[0]! *= 3; l[0]!++; (l as number[])[0] satisfies number", 7],
  ["const n = 1; <number>n + 1", 2],
  ["const o: any = { f: [function () { return this.length; }] }; o.f[0]!() + o?.f![0]!<string>()", 2],
  ["enum E { A = 1 << 1, B, C = A | 4 } const enum F { X = 'x' } E[E.B] + E.C + F.X", "B6x"],
  [
    "namespace N { const k = 2; export let n = k * 2; export function f() { return (n += k); } } N.f() + N.n",
    12,
  ],
  [
    "class A { constructor(public x: number, private y = x * 2) {} sum() { return this.x + this.y; } } new A(1).sum()",
    3,
  ],
  [
    "class A { constructor(public x = 1) {} } class B extends A { constructor(n: number, readonly y = 2) { super(n + 1); } } new B(1).x",
    2,
  ],
  [
    "abstract class A<T> { abstract f(): T\n declare d: T\n g() { return this.f(); } } class B extends A<number> implements Object { override f() { return 4; } } new B().g()",
    4,
  ],
  [
    "function f(x: string): string\nfunction f(x: number): number\nfunction f(x: any) { return x + x; } f(2)",
    4,
  ],
  ["class A { private n = 1; f(x?) { return this.n; } } new A().f()", 1],
  [
    "declare const ghost: number\ndeclare function g(): void\nlet late!: number; late = 1; typeof ghost",
    "undefined",
  ],
  [
    "import type { A } from 'nowhere'; import { B } from 'nowhere'; import { type C, sep } from 'node:path'; let b: B; sep.length",
    1,
  ],
  [
    "const f = (x: number, y = 2): x is 1 => x < y; const g = async <T,>(x: T): Promise<T> => x; f(await g(1))",
    true,
  ],
  ["const a = 1, b = 2; a < b ? a + b : (c: number) => c", 3],
])("runs %s", async (source, expected) => {
  expect(await evaluate(source)).toBe(expected);
});

test("an enum or a namespace that is declared again starts afresh", async () => {
  const run = cells();
  await run("enum E { A, B } namespace N { export const a = 1 }");
  expect(await run("enum E { C } namespace N { export const b = 2 } [E, N]")).toEqual([
    { 0: "C", C: 0 },
    { b: 2 },
  ]);
});
