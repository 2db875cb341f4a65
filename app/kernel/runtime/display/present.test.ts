import { expect, test } from "vitest";
import { previewText } from "../../../protocol/value-preview.ts";
import { evaluate } from "../../testing/cells.ts";
import { present } from "./present.ts";

const shown = (value) => present(value, "result").output;
const rows = ({ root }) => root.members.shown.map((member) => previewText(member));

test("a short value is one line, and one that holds a tensor is a tree", async () => {
  expect(shown({ a: 1, b: [2] })).toEqual({ kind: "value", text: "{ a: 1, b: [ 2 ] }" });
  expect(shown(new Error("no")).kind).toBe("value");
  const output = shown(await evaluate("new Map([['w', torch.ones(2)], ['big', torch.ones(9, 9)]])"));
  expect(output.root.members.shown).toMatchObject([
    { key: { key: "w" }, summary: "[1, 1]", view: { shape: [2] } },
    { key: { key: "big" }, summary: "", view: { shape: [9, 9] } },
  ]);
});

test("no getter and no trap runs, and a cycle ends", () => {
  const fail = () => expect.unreachable();
  const proxy = new Proxy({}, { get: fail, ownKeys: fail, getPrototypeOf: fail, has: fail });
  const { proxy: revoked, revoke } = Proxy.revocable({}, {});
  revoke();
  const value = Object.defineProperty({ proxy, revoked, when: new Date(0) }, "lazy", {
    get: fail,
    enumerable: true,
  });
  value.inner = { value, text: "x".repeat(200) };
  expect(rows(shown(value))).toEqual([
    "Proxy",
    "Proxy",
    "1970-01-01T00:00:00.000Z",
    "getter",
    "{ value: Object (circular), … }",
  ]);
  for (const alone of [proxy, revoked]) expect(shown(alone).text).toContain("Proxy");
});

test("huge values give a bounded tree and a bounded text", () => {
  const wide = Object.fromEntries(Array.from({ length: 50_000 }, (_, i) => [`k${i}`, i]));
  let shared = [1];
  let deep = {};
  for (let level = 0; level < 9; level++) shared = Array(100).fill(shared);
  for (let level = 0; level < 100_000; level++) deep = { deep };
  for (const value of [wide, shared, deep, new Float32Array(1e7), Array(2 ** 31), { s: "x".repeat(1e7) }]) {
    expect(JSON.stringify(shown(value)).length).toBeLessThan(1_000_000);
  }
  expect(shown(wide).root.members.total).toBe(50_000);
  expect(shown(wide).text).toMatch(/k99: 99\n {2}… 49900 more$/);
});
