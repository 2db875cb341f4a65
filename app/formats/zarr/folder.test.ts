// What becomes of a store's files after it is loaded, and what they may lead to.
import { execFileSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { diffFiles } from "../../comparison/checkpoints.ts";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { folderFor, isDataFolder } from "../folders.ts";
import { inFolder } from "../testing/folder.ts";
import { unpack } from "./testing/stores.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const fresh = (name = "v3.zarr/inner", as = "a.zarr") => unpack(name, inFolder(as));
const lazily = (path) => withNothingEager(() => torch.load(path));
const remove = (path) => fs.rmSync(path, { recursive: true });

function replace(path, make) {
  remove(path);
  make(path);
}

test.each([
  ["deleted", (root) => remove(join(root, "x/c/0/1/0")), "it is missing, and its folder has changed"],
  ["in a deleted folder", (root) => remove(join(root, "x/c")), "it is missing, and its folder has changed"],
  ["rewritten", (root) => fs.writeFileSync(join(root, "x/c/0/1/0"), Buffer.alloc(48)), "it has been written"],
  ["in a deleted store", remove, "the store has been deleted, moved or replaced"],
  ["in a store that is written anew", () => fresh(), "load it again"],
  [
    "in a store that an older one replaces",
    (root, older) => replace(root, () => fs.renameSync(older, root)),
    "replaced",
  ],
  [
    "in a folder that an older one replaces",
    (root, older) => replace(join(root, "x/c"), (path) => fs.renameSync(join(older, "x/c"), path)),
    "it has been written or changed",
  ],
])("a chunk that is %s after the load is an error that names it", (_, change, cause) => {
  const [older, root] = [fresh("v3.zarr/inner", "older.zarr"), fresh()];
  const { x } = lazily(root);
  change(root, older);
  const read = () => x.get(0, 2, 0);
  expect(read).toThrow(`chunk "c/0/1/0" of "x" in ${root} cannot be read`);
  expect(read).toThrow(cause);
});

test("the other chunks can still be read, also those that were never written", () => {
  const root = fresh();
  const { x } = lazily(root);
  remove(join(root, "x/c/0/1/0"));
  expect([x.get(0, 0, 0), x.get(2, 2, 0)]).toEqual([-20, 0]);
});

test("a damaged chunk or index is named, and spoils no other part of its shard", () => {
  const root = fresh("v3.zarr/shards");
  const flip = (key, at) => {
    const bytes = fs.readFileSync(join(root, key));
    bytes[(at + bytes.length) % bytes.length] ^= 1;
    fs.writeFileSync(join(root, key), bytes);
  };
  flip("c/0/0/0", 0);
  flip("c/0/1/0", -9);
  const x = torch.load(root);
  expect(() => x.get(0, 0, 0)).toThrow(/chunk 0 in the shard "c\/0\/0\/0" of .* is damaged: zstd/);
  expect(() => x.get(0, 4, 0)).toThrow("the checksum of the shard's index is wrong");
  expect(x.get(0, 0, 1)).toBeCloseTo(-18.63);
});

test.each([
  ["a pipe", (path) => execFileSync("mkfifo", [path]), "it is not a file"],
  ["a folder", fs.mkdirSync, "it is not a file"],
  ["a link out", (path) => fs.symlinkSync(inFolder("older.zarr/x/c/0/0/0"), path), "leads out of the store"],
  ["a link to nothing", (path) => fs.symlinkSync("gone", path), "leads nowhere"],
  ["a link to itself", (path) => fs.symlinkSync(path, path), "leads nowhere"],
  ["empty", (path) => fs.writeFileSync(path, ""), "it holds 0 bytes"],
  ["huge", (path) => fs.writeFileSync(path, Buffer.alloc(2e6)), "far longer than its shape"],
])("a chunk that is %s is refused", (_, make, cause) => {
  fresh("v3.zarr/inner", "older.zarr");
  replace(join(fresh(), "x/c/0/0/0"), make);
  expect(() => torch.load("a.zarr").x.sum()).toThrow(cause);
});

test("a link may lead anywhere within the store, even in a circle, but not out of it", () => {
  const [other, root] = [fresh("v3.zarr/inner", "older.zarr"), fresh()];
  fs.symlinkSync(".", join(root, "self"));
  fs.symlinkSync(other, join(root, "outside"));
  fs.mkdirSync(join(root, "borrowed"));
  fs.symlinkSync(join(other, "x/zarr.json"), join(root, "borrowed/zarr.json"));
  fs.symlinkSync("0", join(root, "x/c/1"));
  replace(join(root, "x/c/0/1"), (path) => fs.symlinkSync(join(other, "x/c/0/1"), path));
  const group = torch.load(root);
  expect(group.self).toBe(group);
  expect(group.x.get(2, 0, 0)).toBe(-20);
  expect(() => group.x.get(0, 2, 0)).toThrow("leads out of the store");
  for (const name of ["outside", "borrowed"])
    expect(group[name].__unread__).toContain("leads out of the store");
});

test("part of a large chunk that is not compressed is read alone", () => {
  const x = torch.arange(0, 2 ** 19, 1, "float32").view(512, 1024);
  torch.save(x, "raw.zarr", { compressor: null, chunks: [512, 1000] });
  const back = lazily("raw.zarr");
  expect(back.select(1, 7).equal(x.select(1, 7))).toBe(true);
  expect(back.equal(x)).toBe(true);
});

test("two stores are not the same because their metadata is", async () => {
  const diff = (name, file = "") =>
    diffFiles(
      ["a.zarr", "b.zarr"].map((as) => join(fresh(name, as), file)),
      [{}, {}],
    );
  await expect(diff("v2.zarr/unread-lzma")).rejects.toThrow("lzma");
  await expect(diff("v2.zarr/unread-lzma", ".zarray")).rejects.toThrow("lzma");
  const rows = await diff("v2.zarr");
  expect(rows.filter(({ verdicts }) => verdicts[0] !== "same")).toMatchObject([
    { name: "unread-lzma", verdicts: ["uncompared"] },
  ]);
});

test("the window takes a store or a checkpoint for one file, but not any folder with a .metadata", async () => {
  const root = fresh();
  expect(await folderFor(join(root, "zarr.json"))).toBe(root);
  remove(join(root, "zarr.json"));
  fs.writeFileSync(join(root, ".metadata"), "version: 1");
  expect(await isDataFolder(root)).toBe(false);
  fs.writeFileSync(join(root, ".metadata"), Buffer.of(0x80, 4));
  expect(await isDataFolder(root)).toBe(true);
});
