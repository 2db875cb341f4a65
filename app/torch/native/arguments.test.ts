// JavaScript values of the wrong kind, given straight to the addon. testing/fuzzing/ does the same for the word array.
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { anyEntry } from "../testing/entries.ts";
import { addon } from "./addon.ts";
import { call } from "./call.ts";

const detached = new Int32Array(4);
structuredClone(detached, { transfer: [detached.buffer] });
/** Native code must never run JavaScript. */
const trap = new Proxy({}, { get: () => expect.unreachable() });
const shared = (length) => new Int32Array(new SharedArrayBuffer(4 * length));

const NO_ARRAYS = [
  null,
  true,
  NaN,
  -1,
  1.5,
  2 ** 60,
  1n,
  Symbol(),
  [1],
  {},
  trap,
  () => 1,
  new ArrayBuffer(8),
  new DataView(new ArrayBuffer(8)),
];
const WRONG = [
  undefined,
  ...NO_ARRAYS,
  detached,
  new Int32Array(2),
  shared(0),
  new Float32Array(shared(2).buffer),
];

test.each([
  "watchStopFlag",
  "watchHeapLimit",
  "setThreads",
  "setInstructionSet",
  "claimMemory",
  "readMemoryLimits",
])("%s refuses what is not its argument", (name) => {
  for (const value of name === "readMemoryLimits" ? WRONG : [...WRONG, "1"])
    expect(() => addon[name](value)).toThrow(/expected|does not run/);
});

test("an attachment must be a typed array that holds its view", () => {
  const target = torch.ones(2, { dtype: "int32" });
  const copying = (array) => () => call().tensor(target).array(array, "int32", [2]).run(addon.routines.copy);
  for (const value of NO_ARRAYS) expect(copying(value)).toThrow("expected a typed array");
  for (const value of [undefined, detached, new Int32Array(1), new Uint8Array(7)])
    expect(copying(value)).toThrow("outside its storage");
  expect(copying(new Uint8Array(9).subarray(1))).toThrow("not aligned");
  expect(target.tolist()).toEqual([1, 1]);
});

test("the word array cannot be taken away", () => {
  const transfer = () => structuredClone(addon.words, { transfer: [addon.words.buffer] });
  // Node 20 copies it instead.
  if (Number.parseInt(process.versions.node) > 20) expect(transfer).toThrow();
  else transfer();
  expect(torch.ones(3).sum().item()).toBe(3);
});

test("a thread's heap is watched once", () => {
  expect(() => addon.watchHeapLimit(shared(1))).toThrow("enough words");
  addon.watchHeapLimit(shared(2));
  expect(() => addon.watchHeapLimit(shared(2))).toThrow("watched already");
});

test("a descriptor is not cut down to 32 bits", () => {
  const mapping = () =>
    call()
      .number(2 ** 32)
      .number(8)
      .flag(false)
      .array(new Uint8Array(1), "uint8", [1])
      .run(addon.mapFile);
  expect(mapping).toThrow("no such file");
});

test("a batch's results cannot share their elements", () => {
  const results = (...shape) => torch.ones(shape).expand(3, ...shape);
  const svd = () => anyEntry("svd")(results(2, 2).mT, results(2), results(2, 2).mT, results(2, 2).mT);
  expect(svd).toThrow("results must lie one after another");
});
