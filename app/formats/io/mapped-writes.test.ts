// Another process writes to a file through a mapping of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync, statfsSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { describe, expect, onTestFinished, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { readTile } from "../../torch/inspect.ts";
import { npyFile } from "../testing/files.ts";
import { SMALLEST_MAPPED } from "./open-file.ts";

const TMPFS = 0x01021994;
const HEADER_BYTES = 128;
const launcher = join(import.meta.dirname, "../../cli/kindling.js");
const script = join(import.meta.dirname, "testing/mapped-writer.kindling.ts");

/** A .npy of bytes, whose first is 1, in a folder on that kind of file system. */
function fileIn(isInMemory, { skip }, count = SMALLEST_MAPPED) {
  skip(process.platform !== "linux", "Only Linux is known to mark such writes.");
  const parent = [tmpdir(), "/var/tmp", "/dev/shm"].find(
    (place) => existsSync(place) && (statfsSync(place).type === TMPFS) === isInMemory,
  );
  skip(!parent, `This system has no temporary folder ${isInMemory ? "in memory" : "on a disk"}.`);
  const folder = mkdtempSync(join(parent, "kindling-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "shared.npy");
  writeFileSync(path, npyFile({ descr: "|u1", shape: [count], data: Uint8Array.of(1) }));
  truncateSync(path, HEADER_BYTES + count);
  return path;
}

async function startWriter(path, index = 0) {
  const words = [launcher, "run", script, path, String(HEADER_BYTES + index)];
  const child = spawn(process.execPath, words, { stdio: ["pipe", "pipe", "inherit"] });
  onTestFinished(() => child.kill());
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  expect((await lines.next()).value).toBe("mapped");
  return {
    async add(amount) {
      child.stdin.write(`${amount}\n`);
      expect((await lines.next()).value).toBe("written");
    },
    async leave() {
      child.stdin.end();
      await once(child, "exit");
    },
  };
}

describe.each([
  ["load", (path) => torch.load(path)],
  ["fromFile", (path) => torch.ByteTensor(torch.ByteStorage.fromFile(path)).narrow(0, HEADER_BYTES, 2 ** 21)],
])("%s", (_, open) => {
  test("on a disk, a writer that had written that page before makes the tensor an error", async (context) => {
    const path = fileIn(false, context);
    const writer = await startWriter(path);
    await writer.add(1);
    const tensor = open(path);
    expect(tensor.get(0)).toBe(2);
    await writer.add(1);
    expect(() => tensor.get(0)).toThrow("load it again");
    await expect(readTile(tensor.narrow(0, 0, 2).cdata)).rejects.toThrow("load it again");
    expect(open(path).get(0)).toBe(3);
  });

  test("on a disk, a later writer does no harm until it writes, which is seen after it has left", async (context) => {
    const path = fileIn(false, context);
    const tensor = open(path);
    const writer = await startWriter(path);
    expect(tensor.sum().item()).toBe(1);
    await writer.add(1);
    await writer.leave();
    expect(() => tensor.sum()).toThrow("load it again");
  });

  test("in memory, the values stay as loaded, in holes too", async (context) => {
    const path = fileIn(true, context);
    const earlier = await startWriter(path);
    await earlier.add(1);
    const tensor = open(path);
    await earlier.add(1);
    const later = await startWriter(path, 2 ** 20);
    await later.add(5);
    await later.leave();
    expect([tensor.get(0), tensor.sum().item(), open(path).sum().item()]).toEqual([2, 2, 8]);
  });
});

test("in memory, a file's holes take no room", (context) => {
  const tensor = torch.load(fileIn(true, context, 2 ** 39));
  expect([tensor.get(0), tensor.set([-1], 7).get(-1)]).toEqual([1, 7]);
});

test("a shared storage follows its file", async (context) => {
  const path = fileIn(false, context);
  const storage = torch.ByteStorage.fromFile(path, true);
  await (await startWriter(path)).add(4);
  expect(storage.get(HEADER_BYTES)).toBe(5);
});
