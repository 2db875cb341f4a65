import { expect, test } from "vitest";
import { collectGarbage } from "./host.ts";
import { readTile, storageVersion } from "./inspect.ts";
import { counting, floats, longs } from "./testing/tensors.ts";

test("a tile holds a view's elements exactly", async () => {
  expect(await readTile(counting(2, 3).t().cdata)).toEqual(Float64Array.of(0, 3, 1, 4, 2, 5));
  expect(await readTile(longs([2n ** 62n + 1n]).cdata)).toEqual(BigInt64Array.of(2n ** 62n + 1n));
  expect(await readTile(floats([2]).to("complex64").cdata)).toEqual(Float64Array.of(2, 0));
});

test("a tile cannot reach a neighbour in the same slab, or be of any size", async () => {
  const { cdata } = counting(2);
  await expect(readTile({ ...cdata, shape: [3] })).rejects.toThrow("outside its storage");
  await expect(readTile({ ...cdata, shape: [2 ** 21], strides: [0] })).rejects.toThrow("at most");
});

test("the version counts writes to this storage alone, until it is gone", () => {
  const storageId = (() => {
    const [watched, neighbour] = [counting(2), counting(2)];
    const id = watched.cdata.storageId;
    const before = storageVersion(id);
    neighbour.add_(watched);
    expect(storageVersion(id)).toBe(before);
    watched.narrow(0, 1, 1).add_(1);
    expect(storageVersion(id)).toBe(before + 1);
    return id;
  })();
  collectGarbage();
  expect(storageVersion(storageId)).toBeUndefined();
});
