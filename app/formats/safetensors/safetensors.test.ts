import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { convert } from "../convert.ts";
import { inflated } from "../encoded/inflate.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { Source } from "../io/source.ts";
import { safetensorsFile } from "../testing/files.ts";
import { folder, inFolder, loaded, plainly, renewFolder, saved } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { shardBytesOf } from "./shard-plan.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});
beforeEach(renewFolder);

describe("small floats", () => {
  const file = safetensorsFile({
    odd: { dtype: "F4", shape: [2, 1], data: Uint8Array.of(0xf1) },
    six: { dtype: "F6_E2M3", shape: [4], data: Uint8Array.of(0xc1, 0x87, 0xfc) },
    one: { dtype: "F8_E4M3FNUZ", shape: [], data: Uint8Array.of(0x40) },
  });

  test("show their numbers, and are saved as they came", () => {
    const members = loaded("a.safetensors", file);
    expect(Object.values(members).map((x) => x.tolist())).toEqual([[[0.5], [-6]], [0.125, 7.5, 1, -7.5], 1]);
    expect(saved("b.safetensors", members).subarray(-5)).toEqual(file.subarray(-5));
  });

  test("become float32 in .pt if PyTorch cannot hold them", () => {
    const members = loaded("a.safetensors", file);
    torch.save(members, "a.pt");
    const result = torch.load("a.pt");
    expect(plainly(result)).toEqual(plainly(members));
    expect(Object.values(result).map((x) => torch.storedAs(x)?.type)).toEqual([
      undefined,
      undefined,
      "float8_e4m3fnuz",
    ]);
  });

  test("must have the bytes that their shape needs", () => {
    const short = safetensorsFile({ a: { dtype: "F4", shape: [4], data: Uint8Array.of(1) } });
    expect(() => loaded("a.safetensors", short)).toThrow('"a" has 1 bytes, but F4 [4] needs 2');
    expectToSurviveDamage("a.safetensors", file);
  });
});

test("a tensor that is lost to another of the same name gives a warning", () => {
  const entry = (byte) => ({ dtype: "U8", shape: [1], data: Uint8Array.of(byte) });
  const file = Buffer.from(safetensorsFile({ a: entry(1), b: entry(2) }));
  file.write('"a"', file.indexOf('"b"'));
  expect(loaded("a.safetensors", file).a.tolist()).toEqual([2]);
  expect(console.warn).toHaveBeenLastCalledWith(expect.stringContaining("no tensor has 1 of its bytes"));
});

describe("shards", () => {
  const INDEX = "model.safetensors.index.json";
  const bytes = (count, value = 1) => torch.full([count], value, { dtype: "uint8" });
  const model = { a: bytes(6), b: bytes(4), large: bytes(30), c: bytes(1), d: bytes(2) };
  const shard = (place, count) => `model-0000${place}-of-0000${count}.safetensors`;
  const files = () => readdirSync(folder).sort();
  const contents = () => files().map((name) => [name, readFileSync(inFolder(name))]);
  const save = (value, maxShardSize) => torch.save(value, "model.safetensors", { maxShardSize });

  test("are filled and named as huggingface_hub does it", () => {
    torch.save(model, "model.safetensors", { maxShardSize: "0.01kb", metadata: { format: "pt" } });
    expect(JSON.parse(readFileSync(inFolder(INDEX), "utf8"))).toEqual({
      metadata: { total_size: 43 },
      weight_map: { a: shard(2, 3), b: shard(2, 3), large: shard(1, 3), c: shard(3, 3), d: shard(3, 3) },
    });
    const result = torch.load(INDEX);
    expect(Object.entries(plainly(result))).toEqual(Object.entries(plainly(model)));
    for (const owner of [result, torch.load(shard(3, 3))])
      expect(owner.__metadata__).toEqual({ format: "pt" });
  });

  test("a save leaves no other file of its set, and touches no other", () => {
    const others = ["model.safetensors.backup", "model2-00001-of-00002.safetensors"];
    for (const name of ["model.safetensors", ...others]) writeFileSync(inFolder(name), "old");
    const ownFiles = () => files().filter((name) => !others.includes(name));
    save(model, 10);
    expect(ownFiles()).toEqual([shard(1, 3), shard(2, 3), shard(3, 3), INDEX]);
    torch.save(torch.load(INDEX), INDEX);
    expect(ownFiles()).toEqual([shard(1, 1), INDEX]);
    save(torch.load(INDEX), "5GB");
    expect(files()).toEqual(["model.safetensors", ...others]);
    expect(plainly(torch.load("model.safetensors"))).toEqual(plainly(model));
  });

  test("the old set stays whole if the new cannot be written", () => {
    save(model, 10);
    chmodSync(inFolder(INDEX), 0o600);
    const before = contents();
    const changed = { ...model, a: bytes(6, 2) };
    // It is in the last shard, and its bytes turn out to be damaged.
    const damaged = withNothingEager(() =>
      inflated(Source.ofBuffer(Uint8Array.of(255)), { wrapper: "deflate", size: 2, name: "the entry" }),
    );
    expect(() => save({ ...changed, d: damaged.packedBytes() }, 10)).toThrow("damaged");
    expect(contents()).toEqual(before);
    save(changed, 10);
    expect([torch.load(INDEX).a.get(0), statSync(inFolder(INDEX)).mode & 0o777]).toEqual([2, 0o600]);
  });

  test("sizes", () => {
    expect(["5GB", " 1.5 mb", "2KiB", 1e3].map(shardBytesOf)).toEqual([5e9, 1.5e6, 2048, 1000]);
    for (const size of ["5", "GB", "5PB", 0, -1, NaN, null, true])
      expect(() => save(model, size)).toThrow("maxShardSize must be a number of bytes");
    expect(() => torch.save(model, "model.json")).toThrow("ends in .safetensors.index.json");
    expect(files()).toEqual([]);
  });

  test("convert never removes its input", () => {
    save(model, 10);
    expect(() => convert(inFolder(INDEX), inFolder("model.safetensors"), {}, { maxShardSize: 99 })).toThrow(
      "itself",
    );
    convert(INDEX, "model.safetensors", {});
    expect(() => convert(inFolder("model.safetensors"), inFolder(INDEX), {})).toThrow("into itself");
    expect(files()).toHaveLength(5);
  });

  test("kindling convert --max-shard-size", () => {
    const launcher = join(import.meta.dirname, "../../cli/kindling.js");
    const kindling = (...words) =>
      spawnSync(process.execPath, [launcher, ...words], { cwd: folder, encoding: "utf8" });
    torch.save(model, "a.pt");
    expect(kindling("convert", "--max-shard-size", "10", "a.pt", "model.safetensors").status).toBe(0);
    expect([files().length, kindling("diff", "a.pt", INDEX).status]).toEqual([5, 0]);
    expect(kindling("convert", "a.pt", "a.npz", "--max-shard-size=1GB")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("only for converting to .safetensors"),
    });
  });
});
