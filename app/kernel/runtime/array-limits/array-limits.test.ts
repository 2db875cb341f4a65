import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { runInNewContext } from "node:vm";
import { expect, onTestFinished, test } from "vitest";
import { costly } from "../../../testing/long-round.ts";
import { openNotebook } from "../../testing/notebook.ts";
import { FOUND_BY_COUNTING, REFUSED_AT_ONCE } from "./testing/too-long.ts";

test("a script gets a RangeError for each result that is too long, and goes on", () => {
  const sources = [...REFUSED_AT_ONCE, ...costly(FOUND_BY_COUNTING.toReversed())];
  const folder = mkdtempSync(join(tmpdir(), "kindling-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const attempts = sources.map((source) => `try { ${source} } catch ({ name }) { console.log(name) }`);
  writeFileSync(join(folder, "script.ts"), attempts.join("\n"));
  const command = [join(import.meta.dirname, "../../../cli/kindling.js"), "run", join(folder, "script.ts")];
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: "utf8" });
  expect({ status, stdout }).toEqual({ status: 0, stdout: "RangeError\n".repeat(sources.length) });
}, 300_000);

test("the guarded built-ins and spreads give what JavaScript's own do", async () => {
  const { run } = openNotebook();
  const prelude = `const log = [];
    function* counting() { try { for (const n of [1, 2, 3]) { log.push("give " + n); yield n; } } finally { log.push("closed"); } }
    const failure = (work) => { try { work(); } catch ({ name, message }) { return name + ": " + message; } };`;
  for (const expression of [
    `[0, ...counting(), ..."a😀", ...new Set([4]), ...new Map([[5, 6]]).keys(), ...Uint8Array.of(7), ...[, 8]]`,
    `[Math.max(...counting()), new Array(...[1, 2]), Math?.min?.(...(0, [3, 4])), { ...[1], ...null, ...{ b: [...[2]] } }]`,
    `(() => { const five = 5; return failure(() => [...five]); })()`,
    `Array.from(counting(), function (n, i) { log.push("map " + n); return n * this.by + i; }, { by: 2 })`,
    `failure(() => Array.from(counting(), () => { throw new Error("no"); }))`,
    `[Array.from({ length: 2, 0: "a" }), Array.from(5), Array.from("ab"), failure(() => Array.from(counting(), null))]`,
    `Array.from({ get length() { log.push("length"); return 1; } })`,
    `(() => { class List extends Array {} return List.from(counting()) instanceof List; })()`,
    `[Float32Array.from(counting(), (n) => n / 2), Uint8Array.from({ length: 2 }), Int8Array.from("12")]`,
    `[Array(3).fill(1, 1), [1, 2, 3].fill(0, -2, -1), Array.prototype.fill.call({ length: 1 }, 2)]`,
    `[Array(1e9).fill(1, 5, 8)[6], Array(1e9).fill(1, -2).at(-1), Array(1e9).keys().next()]`,
    `[[1, [2, [3, [, 4]]]].flat(), [[[[1]]]].flat(Infinity), [[1]].flat(0), [1, 2].flatMap((n, i, all) => [n, i, all.length])]`,
    `["a,b,c".split(",", 2), "ab".split(), "a1b".split(/(\\d)/), "aXbX".match(/X/g), "aa".replace("a", "$&$&"), "aa".replaceAll("a", (_, i) => i)]`,
    `["x".repeat(2e8).split("", 2), "x".repeat(2e8).split(",").length, "x".repeat(2e8).match(/x/)[0], "x".repeat(2e8).replace("x", "").length]`,
    `[JSON.parse("[1]", (key, value) => key ? 2 : value), JSON.parse(3), JSON.parse('["' + ",".repeat(1.4e8) + '"]').length]`,
    `[Array.from, [].fill, [].flat, [].keys, "".split, "".replace, JSON.parse].map((f) => [f.name, f.length, "prototype" in f])`,
    `[Object.entries("ab"), Object.keys(Array(1e9)), Object.keys(new DataView(new ArrayBuffer(1))), JSON.stringify([Int8Array.of(1)], null, 1)]`,
    `[Object.keys(Array.prototype), Object.keys(String.prototype), Object.keys(JSON)]`,
    `(() => { const own = { push() { log.push("pushed"); return 112813858; } }; for (const n of [1]) own.push(n); })()`,
  ]) {
    const source = `JSON.stringify((() => { ${prelude} return [${expression}, log]; })())`;
    const { text, error } = await run(`console.log(${source})`);
    expect(error?.message ?? text.trimEnd(), expression).toBe(runInNewContext(source));
  }
}, 120_000);

test("a huge typed array is still converted", async () => {
  const { run } = openNotebook();
  const { value } = await run(`const bytes = new Uint8Array(1.1e8).fill(200);
    [Int8Array.from(bytes).at(-1), Uint8Array.from(bytes, (byte, index) => byte + (index % 2)).at(-1)].join()`);
  expect(value).toBe("'-56,201'");
}, 120_000);
