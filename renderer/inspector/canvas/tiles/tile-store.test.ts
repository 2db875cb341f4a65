import { expect, test } from "vitest";
import { ORIGIN, type Slicing, wholeSpan } from "../../../../app/protocol/slicing.ts";
import { binsOf } from "./bins.ts";
import { TileStore } from "./tile-store.ts";

const ONE = { layer: 1, row: 1, column: 1 };
const operand = { storageId: 1, dtype: "float64", offset: 0, shape: [9, 1000], strides: [1000, 1] } as const;

/** A store whose reads end when the test says so. Each tile holds the offset of its slice. */
function storeByHand() {
  const reads: { key: string; signal: AbortSignal; finish: () => Promise<unknown> }[] = [];
  const store = new TileStore(
    ({ offset }, { key }, { signal }) =>
      new Promise((resolve) => {
        const values = new Float64Array(1 << 16).fill(offset);
        const finish = () => {
          resolve({ first: ORIGIN, size: ONE, bin: ONE, values, bins: binsOf(values, [1, 256, 256]) });
          return new Promise(setImmediate);
        };
        reads.push({ key, signal: signal!, finish });
      }),
    () => {},
  );
  const want = (keys: string[], version = "1", index = 0) => {
    const slicing: Slicing = [index, { ...wholeSpan(1000), axis: "row" }];
    const plans = keys.map((key) => ({ key, first: ORIGIN, reach: ONE, bin: ONE }));
    store.want({ title: "x", operand, version }, slicing, plans);
  };
  return { store, reads, want };
}

test("keeps few reads in flight, and cancels those that are abandoned", () => {
  const { reads, want } = storeByHand();
  want([..."abcdef"]);
  want([..."cz"]);
  expect(reads.map(({ key, signal }) => key + (signal.aborted ? "!" : "")).join(" ")).toBe("a! b! c d! z");
});

test("starves no tile while the values never stop changing", async () => {
  const { store, reads, want } = storeByHand();
  const keys = [..."abcdefg"];
  for (let step = 0; step < 21; step++) {
    want(keys, String(step));
    await reads[step].finish();
  }
  expect(keys.map((key) => reads.slice(0, 21).filter((read) => read.key === key).length)).toEqual(
    keys.map(() => 3),
  );
  expect(store.isStale("a")).toBe(true);
});

test("shows the last slice, and says so, until all of the next is there", async () => {
  const { store, reads, want } = storeByHand();
  const shown = () => [
    store.get("a")?.values?.[0],
    store.get("b")?.values?.[0],
    store.slicing[0],
    store.isOtherSlice,
  ];
  want(["a", "b"]);
  for (const read of reads.splice(0)) await read.finish();
  want(["a", "b"], "1", 2);
  await reads[0].finish();
  want(["a", "b"], "1", 3);
  expect(shown()).toEqual([0, 0, 0, true]);
  await reads[1].finish();
  expect(shown()).toEqual([2000, 2000, 2, true]);
  for (const read of reads.slice(2)) await read.finish();
  expect(shown()).toEqual([3000, 3000, 3, false]);
});

test("forgets the tiles that were used longest ago", async () => {
  const { store, reads, want } = storeByHand();
  for (let step = 0; step < 100; step++) {
    want([String(step)]);
    await reads[step].finish();
  }
  expect(store.all().length).toBeLessThan(30);
  expect([store.get("0"), store.get("98")].map(Boolean)).toEqual([false, true]);
});

test("reads nothing after a cancel until it is resumed", () => {
  const { store, reads, want } = storeByHand();
  want(["a"]);
  store.cancel();
  want(["a"], "2");
  expect(reads.map(({ signal }) => signal.aborted)).toEqual([true]);
  store.resume();
  want(["a"], "2");
  expect(reads).toHaveLength(2);
});
