import fc from "fast-check";
import { runInThisContext } from "node:vm";
import { expect, test } from "vitest";
import { evaluate } from "../../testing/cells.ts";

/** Each getter, setter, conversion and call leaves a note, so that the order of evaluation is compared too. */
const PRELUDE = `
  const log = [];
  const note = (name, value) => (log.push(name), value);
  const watched = (name, target) => new Proxy(target, {
    get: (target, key) => note(name + " get " + String(key), target[key]),
    set: (target, key, value) => note(name + " set " + String(key), Reflect.set(target, key, value)),
  });
  let a = 2, b = "3", c = null;
  const list = [1, 2, [3, 4]], boxed = { valueOf: () => note("valueOf", 1) };
  const object = watched("object", { 0: 5, 1: list, p: 7, 2() { return this === object; }, m() { return this[1]; } });
`;

async function outcomeOf(run) {
  try {
    return await run();
  } catch (error) {
    return error.name;
  }
}

/** Runs a program as JavaScript, then as a cell, where its names are bindings, and as a function in a cell. */
async function expectSameMeaning(statements, result) {
  const program = `${PRELUDE} ${statements}\n`;
  const report = `[${result}, log, a, b, c, list]`;
  const wrapped = `(async () => { "use strict"; ${program}; return ${report}; })()`;
  const expected = await outcomeOf(() => runInThisContext(wrapped));
  const plain = (value) =>
    JSON.stringify(value, (_, item) =>
      typeof item === "object" ? item : `${typeof item} ${typeof item === "function" ? item.name : item}`,
    );
  expect(plain(await outcomeOf(() => evaluate(`${program}; ${report}`)))).toBe(plain(expected));
  expect(plain(await outcomeOf(() => evaluate(`await ${wrapped}`)))).toBe(plain(expected));
  return expected;
}

test.each([
  ["", "[{ ...object, q: a++, ...note('x', { ...list, a }), ...c }, [...list, ...b, , ...[a++]]]"],
  ["const { p, ...rest } = note('o', object), { ...more } = rest;[a] = [5]", "[p, rest, more]"],
  ["for (let { length, ...rest } = list; a < 4; a++) log.push(rest)", "((x = { ...list }) => x)()"],
  ["", "[Object.assign({}, object, ...[list]), Object.fromEntries(Object.entries(object).slice(1)).p]"],
  ["", `[1 + "2", 7n * 3n, -7 % 3, 2 ** -1, list + list, c == undefined, ~a, 2.*a, 2.**a, boxed + 1.0, -c]`],
  [
    "",
    "[note('o', object).m((note('i', 0), 1)), object[2]((0, 1)), note((a++, 'x'), { k: (a, b) }), new Array((1, 2))]",
  ],
  [
    "",
    "[c?.p.m((a++, 1)), object?.[1].at((0, 1)), c?.p[(a++, 0)], (object?.m)((0, 1)), (0, note)((1, 2), 3)]",
  ],
  ["object[(note('i', 1), 0)] += 1; delete c?.p.q((0, 1)).r; delete object[(0, 'p')]", "object[0]"],
  ["", "[list[-1], list[0, 1], list[(0, 1)], list[[1]], b[0], list[c]]"],
  ["list[note('i', 0), note('j', 1)] += 5; list[0, 0]++; list[1, 0] = 9", "0"],
  ["note('o', object)[note('k', 0)] += note('v', 2)", "object[0]"],
  [
    "object[note('k', 0)] = note('v', 1); object.p **= 2; object[0] ||= 4; object[5] ??= 1; object[0] &&= 3",
    "0",
  ],
  ["a += (a = 10); a = a + (a = 1) + a", "a"],
  ["let i = 0; list[i++] = i++; list[i] = i = 0", "i"],
  [
    "[list[0], list[1]] = [list[1], list[0]++]; ({ p: list[a], q: list[3] = a + 1, ...list[4] } = { p: 1, r: 2 })",
    "0",
  ],
  ["[object[note('k', 0)], ...object[3]] = note('v', [1, 2])", "0"],
  ["for (list[0] of [7, 8]) log.push(list[0]); for (list[a - 1] in { k: 1 });", "0"],
  ["", "[delete list[0], delete c?.[0], delete object?.[1][2][0], delete list[0, 1]]"],
  [
    "",
    "[object[2](), (object[2])(), object[a]`x`, object[a]?.(), object?.[a](), (object?.[a])(), (0, object[a])()]",
  ],
  [
    "",
    "[c?.[note('k', 0)].x.y, c?.x[0][1](), object.m?.()[0], (object.m)?.()[0], object.none?.()[0], (object?.m)()?.[0]]",
  ],
  ["", "new [Array][0](a).length"],
  [
    "const f = () => {}, [g = function () {}] = []; let h, k; h = class {}; k ||= () => {}; list[0] = () => {}",
    "[f, g, h, k, (() => {}) || 1, a && (() => {})]",
  ],
  ["a = 1\nlist[0] = 5\nlist[1]++\n[1].forEach(() => log.push(1))\nlet d = a\n++a\n-a", "d"],
  [
    "function f() { return-a } function g() { return(\na + 1) } const h = () => ({ a }).a + 1",
    "[f(), g(), h(), typeof[a][0, 0]]",
  ],
  ["const f = (n) => n < 2 ? n : f(n - 1) + f(n - 2)", "f(10)"],
  [
    "function f(n, m = n > 0 ? n + f(n - 1) : 0, { [b + 1]: k = m * 2 } = {}) { return m + k; }",
    "[f(3), f.length]",
  ],
  [
    "let depth = 0; class A { x = depth++ < 2 ? depth * 10 + new A().x : 0; static y = a + 1; static { a *= this.y; } [b + 1]() {} }",
    "[new A().x, Object.getOwnPropertyNames(A.prototype)]",
  ],
  [
    "class A { #n = 1; #l = [1]; f(o) { this.#n += a; this.#l[0] += 2; return [this.#n++, this.#l[0], #n in o, o?.#l[0]]; } }",
    "new A().f(new A())",
  ],
  [
    "class A { get 0() { return this.n; } set 0(v) { this.n = v; } m() { return [this.n]; } } class B extends A { n = 1; f(k) { super[k] += 2; super[k]++; return [super[k], super[1, k], super.m?.()[0]]; } }",
    "new B().f(0)",
  ],
  [
    "function* g() { return (yield 1) + (yield 2) * list[yield 3]; } const i = g(), j = g(); i.next(); j.next(); i.next(1); j.next(5); i.next(2); j.next(6)",
    "[i.next(1), j.next(0)]",
  ],
  [
    "const f = async (n) => n + (await n) * (await list[0]); const r = await Promise.all([f(1), f(2)]); for await (const x of r) a += x",
    "r",
  ],
  [
    "outer: for (let i = 0; i < 3; i++) { do continue outer; while (a) } while (a-- > 0); if (a) b = 1\nelse b = 2",
    "0",
  ],
  [
    "var v = 1, w; for (var i = 0, n = 2; i < n; i++) { var u = i; } for (var k in list); for (var [z] of [[1]]); if (a) var y",
    "[v, w, i, u, k, z, y, typeof missing]",
  ],
  [
    "const early = hoisted(); function hoisted() { return this === undefined; } const { p = a, q = p, ...rest } = { r: 1 }; const __proto__ = 1",
    "[early, q, rest, { a, b }, Object.keys({ __proto__ })]",
  ],
  [
    "const same = [object === object, NaN !== NaN, c === undefined, list === a, boxed == 1, boxed === 1]",
    "same",
  ],
  [
    "const k = 1; try { k = 2; } catch (e) { log.push(e.name); } try { k += 1; } catch (e) { log.push(e.name); } try { nowhere = 1; } catch (e) { log.push(e.name); } try { late; } catch (e) { log.push(e.name); } let late",
    "k",
  ],
  [
    "try { c[note('k', 0)] = note('v', 1); } catch (e) { log.push(e.name); } try { c[0]; } catch ({ message }) { log.push(message); }",
    "0",
  ],
  ["switch (a + 1) { case a + 1: b += a; default: b += `${a * 2}`; }", "0"],
  ["", Array(1000).fill("a").join(" + ")],
])("means what JavaScript means: %s %s", async (statements, result) => {
  expect(await expectSameMeaning(statements, result)).toBeInstanceOf(Array);
});

const OPERATORS = "+ - * / % ** < <= > >= == != === !== & | ^ << >> >>> && || ?? ,".split(" ");
const ASSIGNMENTS = "= += -= *= /= %= **= &= |= ^= <<= >>= >>>= &&= ||= ??=".split(" ");

const { expression } = fc.letrec((tie) => {
  const form = (build, ...parts) => fc.tuple(...parts).map((values) => build(...values));
  const [value, place] = [tie("expression"), tie("place")];
  const pick = (items) => fc.constantFrom(...items);
  const container = pick(["list", "object", "list[2]", "note('n', object)"]);
  // V8 converts an object key once or twice depending on the operator, so keys are kept primitive.
  const key = form((v) => `(${v}) & 1`, value);
  return {
    place: fc.oneof(
      pick(["a", "b", "c", "object.p"]),
      form((o, k) => `${o}[${k}]`, container, key),
      form((o, i, j) => `${o}[${i}, ${j}]`, container, value, key),
    ),
    expression: fc.oneof(
      { maxDepth: 4, depthSize: "large" },
      pick(["a", "b", "c", "0", "1.0", "''", "boxed", "undefined", "true"]),
      place,
      form((l, op, r) => `(${l} ${op} ${r})`, value, pick(OPERATORS), value),
      form((op, v) => `(${op} ${v})`, pick(["-", "+", "~", "!", "typeof", "await"]), value),
      form((p, op, v) => `(${p} ${op} ${v})`, place, pick(ASSIGNMENTS), value),
      form((p, before) => (before ? `(--${p})` : `(${p}++)`), place, fc.boolean()),
      form((t, y, n) => `(${t} ? ${y} : ${n})`, value, value, value),
      form((o, k) => `(${o})?.[${k}]?.[0]`, value, key),
      form((p, q, v) => `([${p}, ${q} = ${v}] = [a])[0]`, place, place, value),
      form((v) => `note('call', ${v})`, value),
    ),
  };
});

test("random expressions mean what JavaScript means", async () => {
  await fc.assert(
    fc.asyncProperty(expression, async (text) => void (await expectSameMeaning("", text))),
    { seed: 1, numRuns: 300 },
  );
});

test.each(['"7"', "true", "undefined", "null", "7n", "Symbol()", "() => 7", "[7]", "-0"])(
  "%s beside a number literal means what it does in JavaScript",
  async (value) => {
    const attempts = ["-", "*", "/", "%", "**", "&", "|", "^", "<<", ">>", "<", "<=", ">", ">="]
      .flatMap((operator) => [`v ${operator} 2`, `2.5 ${operator} v`, `v ${operator} 2 ? "yes" : "no"`])
      .map((expression) => `attempt((v) => ${expression})`);
    const source = `const attempt = (f) => { try { return f(${value}) } catch (error) { return String(error) } };
      [${attempts.join(", ")}]`;
    expect(await evaluate(source)).toEqual((0, eval)(`"use strict"; ${source}`));
  },
);
