// The addon checks every request itself, whatever TypeScript has checked.
import { expect, test } from "vitest";
import { watchStopFlag } from "../host.ts";
import { scanStatistics } from "../inspect-scans.ts";
import { readTile } from "../inspect.ts";
import { torch } from "../../library/torch.ts";
import { viewOf } from "../tensor.ts";
import { addon } from "./addon.ts";
import { call } from "./call.ts";
import { Memory } from "./memory.ts";

const base = torch.ones(1000);

test.each([
  ["past the end", 999, [2], [1]],
  ["before the start", 0, [2], [-1]],
  ["with a negative size", 0, [-1], [1]],
  ["whose reach overflows", 0, [2 ** 40], [2 ** 40]],
  ["whose count overflows", 0, [2 ** 40, 2 ** 40], [0, 0]],
  ["with a fraction", 0.5, [1], [1]],
  ["with NaN", 0, [1], [NaN]],
  ["with too many dimensions", 0, Array(33).fill(1), Array(33).fill(1)],
])("a view %s is refused", (_, offset, sizes, strides) => {
  expect(() =>
    call()
      .tensor(viewOf(base, sizes, strides, offset))
      .scalar(0)
      .run(addon.routines.copy),
  ).toThrow(RangeError);
  expect(base.sum().item()).toBe(1000);
});

test("an unknown storage, type or kernel is refused", () => {
  expect(() => call().number(1e9).run(addon.routines.copy)).toThrow("no such storage");
  expect(() => call().number(0).number(99).run(addon.routines.elementwise)).toThrow("no such element type");
  expect(() =>
    call().number(1e6).dtype("float32").number(0).tensor(base).tensor(base).run(addon.routines.reduce),
  ).toThrow("no such kernel");
});

test("a set stop flag ends native calls", () => {
  const flags = new Int32Array(new SharedArrayBuffer(4));
  watchStopFlag(flags);
  flags[0] = 1;
  expect(() => base.sum()).toThrow(expect.objectContaining({ name: "Stopped" }));
  flags[0] = 0;
  expect(base.sum().item()).toBe(1000);
});

test("the addon runs on OpenBLAS and names its instruction set", () => {
  expect(addon.blasKernel).toMatch(/\w/);
  expect(addon.instructionSets).toContain(addon.getInstructionSet());
});

test("a storage that is gone has a code of its own, wherever it is asked for", async () => {
  const view = { ...base.cdata, storageId: 2 ** 40 };
  const gone = expect.objectContaining({ code: "STORAGE_GONE" });
  expect(() => Memory.open(view.storageId)).toThrow(gone);
  await expect(readTile(view)).rejects.toThrow(gone);
  await expect(async () => scanStatistics(view).result).rejects.toThrow(gone);
});
