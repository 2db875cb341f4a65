// On folders from testing/make-checkpoint.py.
import { unzipSync } from "fflate";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeEach, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { inFolder, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { nested } from "./nesting.ts";
import { checkTiling } from "./tiling.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const FILES = unzipSync(readFileSync(join(import.meta.dirname, "testing/checkpoint.zip")));
const [METADATA, SHARD] = ["checkpoint/.metadata", "checkpoint/__1_0.distcp"];

function write(name, bytes) {
  mkdirSync(dirname(inFolder(name)), { recursive: true });
  writeFileSync(inFolder(name), bytes);
}

const replaced = (name, from, to) =>
  Buffer.from(Buffer.from(FILES[name]).toString("latin1").replace(from, to), "latin1");

beforeEach(() => {
  for (const [name, bytes] of Object.entries(FILES)) if (!name.endsWith("/")) write(name, bytes);
});

test.each(["checkpoint", METADATA, SHARD])("%s loads as PyTorch joins it", (path) => {
  expect(plainly(torch.load(path))).toEqual(plainly(torch.load("joined.pt")));
});

test("shards are joined as they are read", () => {
  const { model, optimizer } = withNothingEager(() => torch.load("checkpoint"));
  expect(model.square.get(2).tolist()).toEqual([10, 11, 12, 13, 14]);
  expect(model.square.memory.isEncoded).toBe(true);
  expect(model.turned.get(3).tolist()).toEqual([11, 13, 15]);
  expect(optimizer.param_groups).toEqual([{ lr: 0.5, betas: [0.9, 0.99] }]);
});

test("the metadata of ranks that saved apart is joined too", () => {
  expect(plainly(torch.load("apart/__1.metadata").square)).toEqual(
    plainly(torch.load("joined.pt").model.square),
  );
  rmSync(inFolder("apart/__3.metadata"));
  expect(() => torch.load("apart/__0_0.distcp")).toThrow('"square": its shards leave a gap');
});

test.each([
  [() => rmSync(inFolder(SHARD)), '1 of its 4 files are missing, the first of them "__1_0.distcp"'],
  [() => rmSync(inFolder(METADATA)), "has no .metadata"],
  [() => write(SHARD, FILES[SHARD].subarray(0, -1)), "cut short"],
  [
    () => write(SHARD, replaced(SHARD, "\0\0\x20\x41\0\0\x30\x41", "\0\0\x20\x41\0\0\x30\x42")),
    "checksum is wrong",
  ],
  [() => write(METADATA, replaced(METADATA, "__1_0.distcp", "../joined.pt")), "not a file in its own folder"],
  [() => write(METADATA, Buffer.from("\x80\x02}.", "latin1")), "is not the metadata of a checkpoint"],
])("a broken folder is refused (%#)", (damage, cause) => {
  damage();
  expect(() => torch.load("checkpoint/__0_0.distcp")).toThrow(cause);
});

test("a gap is found even if an overlap makes up for it", () => {
  const tile = (...boxes) =>
    checkTiling(
      [2, 2],
      boxes.map(([start, sizes]) => ({ start, sizes })),
    );
  expect(() =>
    tile(
      [
        [0, 0],
        [1, 2],
      ],
      [
        [1, 0],
        [1, 1],
      ],
      [
        [1, 1],
        [1, 1],
      ],
    ),
  ).not.toThrow();
  expect(() =>
    tile(
      [
        [0, 0],
        [1, 2],
      ],
      [
        [0, 1],
        [2, 1],
      ],
    ),
  ).toThrow("leave a gap");
  expect(() => tile()).toThrow("leave a gap");
  expect(() =>
    tile([
      [1, 0],
      [2, 2],
    ]),
  ).toThrow("lies outside");
});

test("keys make lists and objects, and no member hides another", () => {
  expect(nested([[["a", 1, "b"], 7]])).toEqual({ a: [null, { b: 7 }] });
  expect(() =>
    nested([
      [["a"], {}],
      [["a", "b"], 1],
    ]),
  ).toThrow("two of its members");
});

test.each([METADATA, SHARD])("damage to %s is survived", (name) => {
  const load = (bytes) => (write(name, bytes), torch.load("checkpoint"));
  expectToSurviveDamage(name, FILES[name], { load, runs: 150 });
});
