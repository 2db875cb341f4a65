import { closeSync, openSync, readSync, truncateSync, utimesSync, writeFileSync, writeSync } from "node:fs";
import { expect, test } from "vitest";
import { torch } from "../library/torch.ts";
import { scanStatistics } from "../torch/inspect-scans.ts";
import { engineStatus, readTile, storageVersion } from "../torch/inspect.ts";
import { counting } from "../torch/testing/tensors.ts";
import { SMALLEST_MAPPED } from "./io/open-file.ts";
import { npyFile, safetensorsFile } from "./testing/files.ts";
import { inFolder, saved } from "./testing/folder.ts";

/** A file that starts with these bytes and goes on as a hole, which takes no disk. */
function sparse(name, start, size) {
  writeFileSync(inFolder(name), start);
  truncateSync(inFolder(name), size);
  utimesSync(inFolder(name), 1, 1);
}

function largeArray(name, count = SMALLEST_MAPPED / 4) {
  sparse(name, npyFile({ descr: "<f4", shape: [count], data: Float32Array.of(1, 2) }), 128 + count * 4);
  return torch.load(name);
}

function onDisk(name, use) {
  const descriptor = openSync(inFolder(name), "r+");
  use(descriptor);
  closeSync(descriptor);
}

test("a file larger than memory opens, and editing it leaves the file alone", () => {
  const before = engineStatus().tensorBytes;
  const tensor = largeArray("huge.npy", 2 ** 37);
  expect([tensor.get(1), tensor.set([0], 7).get(0), tensor.get(-1)]).toEqual([2, 7, 0]);
  expect(engineStatus().tensorBytes - before).toBeLessThan(1e6);
  const first = new Float32Array(1);
  onDisk("huge.npy", (descriptor) => readSync(descriptor, first, 0, 4, 128));
  expect(first[0]).toBe(1);
});

test.each([
  ["cut short", (name) => truncateSync(inFolder(name), 1000)],
  ["rewritten in place", (name) => onDisk(name, (descriptor) => writeSync(descriptor, "x", 200))],
])("a mapped file that is %s makes its tensors errors, for cells and for the window", async (_, change) => {
  const tensor = largeArray("changed.npy");
  const [view, copy] = [tensor.narrow(0, 0, 2).cdata, tensor.narrow(0, 0, 2).clone()];
  const version = storageVersion(view.storageId);
  change("changed.npy");
  expect(storageVersion(view.storageId)).toBeGreaterThan(version);
  for (const use of [() => tensor.sum(), () => tensor.get(0), () => torch.save(tensor, "other.npy")]) {
    expect(use).toThrow(/mapped from .*changed\.npy, which has since been rewritten or cut short/);
  }
  await expect(readTile(view)).rejects.toThrow("load it again");
  expect(copy.tolist()).toEqual([1, 2]);
});

test("saving over the file that a tensor is mapped from is safe", () => {
  const tensor = largeArray("own.npy");
  torch.save(tensor.narrow(0, 1, 1), "own.npy");
  expect([tensor.sum().item(), torch.load("own.npy").tolist()]).toEqual([3, [2]]);
});

test("a smaller file may be overwritten", () => {
  saved("small.npy", counting(5000));
  const tensor = torch.load("small.npy");
  writeFileSync(inFolder("small.npy"), "");
  expect(tensor.get(-1)).toBe(4999);
});

test("tensors that are not aligned in a mapped file work, and can be resized", () => {
  const entry = (value) => ({ dtype: "F64", shape: [1], data: Float64Array.of(value) });
  const tensors = { a: entry(1), gap: { dtype: "U8", shape: [1], data: Uint8Array.of(9) }, b: entry(2) };
  sparse("odd.safetensors", safetensorsFile(tensors), SMALLEST_MAPPED);
  const { a, b, gap } = torch.load("odd.safetensors");
  expect([a.add_(b).item(), b.dataPtr() % 8, gap.resize_(2).tolist(), b.item()]).toEqual([3, 0, [9, 0], 2]);
});

test("a tensor that is not aligned can be read, though it is larger than memory", async () => {
  const count = 2 ** 37;
  const header = npyFile({ descr: "<f4", shape: [count], data: Float32Array.of() });
  // One more space in the header puts every element at an odd address.
  const shifted = Buffer.concat([header, Buffer.from(" "), Buffer.from(Float32Array.of(1, 2, 3, -4).buffer)]);
  shifted.writeUInt16LE(shifted.readUInt16LE(8) + 1, 8);
  sparse("odd.npy", shifted, 129 + count * 4);
  const tensor = torch.load("odd.npy");
  const { cdata } = tensor;
  expect(await readTile({ ...cdata, shape: [2, 2], strides: [1, 2] })).toEqual(Float64Array.of(1, 3, 2, -4));
  expect(await readTile({ ...cdata, offset: count - 1, shape: [1] })).toEqual(Float64Array.of(0));
  expect(await scanStatistics({ ...cdata, shape: [5000] }).result).toMatchObject({ mean: 2 / 5000 });
  expect([tensor.get(3), tensor.narrow(0, 0, 4).sum().item()]).toEqual([-4, 2]);
});

test("a scan ends with an error when its file is cut short under it", async () => {
  const { result } = scanStatistics(largeArray("cut.npy", 2 ** 37).cdata);
  truncateSync(inFolder("cut.npy"), 1000);
  await expect(result).rejects.toThrow("load it again");
});
