import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lastingFolder } from "../../testing/folder.ts";
import { torch } from "../../library/torch.ts";

const folder = lastingFolder();

function fileOf(name, contents) {
  writeFileSync(join(folder, name), contents);
  return join(folder, name);
}

test("a storage counts elements, and a window shares them", () => {
  const storage = torch.IntStorage([1, 2, 3]);
  torch.IntStorage(storage, 1, 1).fill_(7);
  expect([...storage.set(-1, 9)]).toEqual([1, 7, 9]);
  expect(torch.IntTensor(torch.IntStorage(storage, 1)).tolist()).toEqual([7, 9]);
  expect(String(storage)).toBe("1  7  9\n[torch.IntStorage of size 3]");
  expect([storage instanceof torch.Storage, storage instanceof torch.LongStorage]).toEqual([true, false]);
});

test.each([
  [() => torch.IntStorage(1).get(1), "out of range"],
  [() => torch.ByteStorage(1).fill_(256), "does not fit"],
  [() => torch.IntStorage(1).copy_(torch.IntStorage(2)), "expected 1 elements"],
  [() => torch.IntStorage(1).resize_(-1), "negative"],
  [() => torch.IntStorage(torch.IntStorage(2), 1).resize_(5), "part of another"],
  [() => torch.IntStorage([[1]]), "a list of numbers"],
  [() => torch.IntStorage(1).string(), "bytes"],
  [() => torch.IntStorage.fromFile(folder), "not a file"],
  [() => torch.IntStorage.fromFile(fileOf("short", "abcd"), { size: 2 }), "need 8 bytes"],
  [() => torch.IntStorage.fromFile(fileOf("fixed", "abcd"), true).resize_(2), "cannot be resized"],
])("a bad use is refused: %#", (use, message) => {
  expect(use).toThrow(message);
});

test("a write reaches a mapped file only if it is shared", () => {
  const path = fileOf("text", "abc");
  expect(torch.CharStorage(path).set(0, 65).string()).toBe("Abc");
  expect(readFileSync(path, "utf8")).toBe("abc");
  torch.CharStorage.fromFile(path, true, 4).set(3, 100);
  expect(readFileSync(path, "utf8")).toBe("abcd");
  expect(torch.CharStorage(fileOf("empty", "")).size()).toBe(0);
});

test("a mapped file that is cut short is an error, on any thread, and not a crash", () => {
  const path = fileOf("large", Buffer.alloc(1 << 22, 1));
  const mapped = torch.ByteTensor(torch.ByteStorage.fromFile(path));
  truncateSync(path, 0);
  expect(() => mapped.sum()).toThrow("cut short");
  expect(() => mapped.get(0)).toThrow("cut short");
});

test("an empty storage that is resized to nothing, and then grows, leaves its neighbours alone", () => {
  const pairs = Array.from({ length: 10 }, () => [torch.zeros(0).storage(), torch.ones(4)]);
  for (const [storage] of pairs) storage.resize_(0).resize_(100).fill_(7);
  expect(pairs.flatMap(([, neighbour]) => neighbour.tolist())).toEqual(Array(40).fill(1));
});
