// The test decides when time passes and when main answers.
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Follower, queryOf } from "./follower.ts";

let asked;
let cancelledIds;

beforeEach(() => {
  vi.useFakeTimers();
  [asked, cancelledIds] = [[], []];
  const request = async (name, payload) => {
    if (name === "tensor/cancel-scan") return { ok: true, value: void cancelledIds.push(payload.scanId) };
    if (name === "tensor/scan-progress") return { ok: true, value: 0.25 };
    return new Promise((reply) => asked.push({ ...payload, reply }));
  };
  vi.stubGlobal("window", { kindling: { request } });
});

const leaving = [];
afterEach(() => {
  for (const leave of leaving.splice(0)) leave();
  vi.useRealTimers();
});

function mounted() {
  const follower = new Follower();
  leaving.push(follower.subscribe(() => {}));
  return follower;
}

/** The test's name is the version, so that no test finds another's answers. */
function query(storageId, offset = 0) {
  const operand = { storageId, dtype: "float32", offset, shape: [1], strides: [1] };
  return queryOf("tensor/statistics", { operand }, expect.getState().currentTestName);
}

const pass = (milliseconds) => vi.advanceTimersByTimeAsync(milliseconds);
const storagesAsked = () => asked.map(({ operand }) => operand.storageId);

async function answer(value) {
  asked
    .at(-1)
    .reply(
      value instanceof Error
        ? { ok: false, code: value.code ?? "FAILED", message: value.message }
        : { ok: true, value },
    );
  await pass(0);
}

test("new values let a scan finish, and after a rest only the newest are read", async () => {
  const follower = mounted();
  for (const each of [query(1), "no version", query(2), query(3)]) follower.follow(each);
  await pass(1000);
  expect(follower.state().progress).toBe(0.25);
  await answer("first");
  expect(follower.state()).toEqual({ key: query(1).key, value: "first" });
  await pass(2900);
  follower.follow(query(4));
  expect(storagesAsked()).toEqual([1]);
  await pass(100);
  expect([storagesAsked(), cancelledIds]).toEqual([[1, 4], []]);
});

test("another slice ends a long scan but not a short one, and an earlier slice is remembered", async () => {
  const follower = mounted();
  follower.follow(query(1, 0));
  follower.follow(query(1, 1));
  await pass(50);
  await answer("slice 0");
  await pass(1000);
  follower.follow(query(1, 2));
  expect(cancelledIds).toEqual([asked[1].scanId]);
  await answer("slice 2");
  follower.follow(query(1, 0));
  expect([follower.state().value, asked.length]).toEqual(["slice 0", 3]);
});

test("a storage that has vanished is no error, but any other failure is", async () => {
  const follower = mounted();
  follower.follow(query(1));
  await answer("first");
  follower.follow(query(2));
  await answer(Object.assign(new Error("gone"), { code: "STORAGE_GONE" }));
  await pass(1000);
  expect([follower.state(), storagesAsked()]).toEqual([{ key: query(1).key, value: "first" }, [1, 2]]);
  follower.follow(query(3));
  await answer(new Error("load it again"));
  expect(follower.state()).toEqual({ key: query(3).key, error: "load it again" });
});

test("a shared scan outlives one asker; Cancel and Resume reach them all, through new values", async () => {
  const [first, second, third] = [mounted(), mounted(), mounted()];
  for (const follower of [first, second, third]) follower.follow(query(1));
  third.follow(undefined);
  expect([storagesAsked(), cancelledIds]).toEqual([[1], []]);
  first.cancel();
  for (const follower of [first, second]) follower.follow(query(2));
  await pass(1000);
  expect([storagesAsked(), cancelledIds]).toEqual([[1], [asked[0].scanId]]);
  second.restart();
  await answer("resumed");
  expect([first.state().value, second.state().value, storagesAsked()]).toEqual([
    "resumed",
    "resumed",
    [1, 2],
  ]);
});
