import { createHash } from "node:crypto";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { bytesIn } from "../encoded/testing/chunked.ts";
import { withOpenFile } from "../io/open-file.ts";
import { inFolder, loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { readWholeFile } from "../whole-file.ts";
import { readGguf } from "./read.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
beforeEach(() => void warnings.mockClear());

const pathOf = (name) => join(import.meta.dirname, "testing", name);
const fixture = (name) => readFileSync(pathOf(name));
const DIGESTS = JSON.parse(fixture("types.json").toString());

/** small.gguf, changed at some distance from the end of a name in its header. */
function edited(name, distance, bytes) {
  const file = fixture("small.gguf");
  file.set(bytes, file.indexOf(name) + name.length + distance);
  return loaded("edited.gguf", file);
}

describe("quantised types", () => {
  const digestOf = (tensor) =>
    createHash("sha256").update(bytesIn(tensor.float())).digest("hex").slice(0, 16);

  test.each(Object.keys(DIGESTS))("%s has the bits that the gguf package gives", (type) => {
    const whole = torch.load(pathOf("types.gguf"))[type];
    expect(digestOf(whole)).toBe(DIGESTS[type]);
    if (type === "BF16") return expect(whole.dtype).toBe("bfloat16");
    const lazy = withNothingEager(() => torch.load(pathOf("types.gguf")))[type];
    const corner = (tensor) => tensor.select(0, 1).narrow(0, 250, 11).tolist();
    expect(corner(lazy)).toEqual(corner(whole));
    expect([lazy.shape, lazy.dtype, lazy.memory.isEncoded]).toEqual([[2, 512], "float32", true]);
  });

  test("Q1_0 has a sign for each element", () => {
    const expected = Array.from({ length: 128 }, (_, index) => ([0, 2, 127].includes(index) ? 0.5 : -0.5));
    expect(torch.load(pathOf("signs.gguf")).Q1_0.tolist()).toEqual([expected]);
  });

  test("a tensor says how it is stored, and gives its blocks", () => {
    const { Q8_0, f32 } = torch.load(pathOf("small.gguf"));
    const { type, bytes, parts } = torch.storedAs(Q8_0);
    expect([type, bytes, parts.blocks.shape]).toEqual(["Q8_0", 544, [8, 68]]);
    expect(fixture("small.gguf").includes(bytesIn(parts.blocks.clone()))).toBe(true);
    expect(torch.storedAs(f32)).toBe(null);
  });

  test("a type that is not decoded keeps its bytes, and does not block the others", () => {
    const { Q8_K, Q5_0 } = torch.load(pathOf("odd.gguf"));
    expect(Q8_K.__unread__).toContain("does not decode Q8_K");
    expect([Q8_K.shape, Q8_K.bytes.narrow(0, 290, 2).tolist()]).toEqual([
      [1, 256],
      [7, 7],
    ]);
    expect(Q5_0.__unread__).toContain("big-endian");
    const { f16, f32 } = edited("f16", 12, [200]);
    expect([f16.__unread__, f32.shape]).toEqual([expect.stringContaining("type 200"), [1, 2, 3]]);
    expect(edited("Q8_0", 4, [48]).Q8_0.__unread__).toContain("not whole blocks of 32");
  });
});

test("metadata has its own types, and is no member", () => {
  const model = torch.load(pathOf("small.gguf"));
  expect(Object.keys(model)).toEqual(["f32", "f16", "Q8_0", "Q4_0", "BF16"]);
  expect(model.__metadata__).toEqual({
    "general.architecture": "test",
    ...{ uint8: 2, uint16: 2, uint32: 2, uint64: 2, int8: -2, int16: -2, int32: -2, int64: -2 },
    ...{ float32: Math.fround(0.1), float64: 0.1, large: 2n ** 64n - 1n, flag: true },
    tokens: ["a", "é", "日本"],
    pieces: ["\udce6\udc97", "\udce6\udc98"],
    scores: [0.5, -1],
    nested: [[1, 2], [3]],
  });
});

test.each([false, true])("a long list keeps each text, whatever it holds (big-endian: %s)", (isBig) => {
  const word = (value, width) => {
    const bytes = Buffer.alloc(width);
    bytes.writeUInt32LE(value);
    return isBig ? bytes.reverse() : bytes;
  };
  const text = (bytes) => [word(bytes.length, 8), bytes];
  const texts = Array.from({ length: 20_000 }, (_, index) => ["", `é${index}\0`, "\x1e\0\0"][index % 3]);
  Object.assign(texts, { 7000: "a\x1e\0\0\0\0\0\0\0b", 12_000: "x".repeat(70_000), 19_000: "\udcff" });
  const items = texts.flatMap((each) => text(each === "\udcff" ? Buffer.of(255) : Buffer.from(each)));
  const start = [Buffer.from("GGUF"), word(3, 4), word(0, 8), word(1, 8), ...text(Buffer.from("list"))];
  const file = Buffer.concat([...start, word(9, 4), word(8, 4), word(texts.length, 8), ...items]);
  expect(loaded("list.gguf", file).__metadata__.list).toEqual(texts);
});

test.each([
  ["converted-big.gguf", 0],
  ["written-big.gguf", 2],
])("%s holds what the little-endian file does", (name, warningCount) => {
  const [big, little] = [name, "small.gguf"].map((each) => torch.load(pathOf(each)));
  expect(plainly(big)).toEqual(plainly(little));
  expect(plainly(torch.storedAs(big.Q4_0))).toEqual(plainly(torch.storedAs(little.Q4_0)));
  expect(big.__metadata__).toEqual(little.__metadata__);
  expect(warnings).toHaveBeenCalledTimes(warningCount);
});

test("a big-endian file's quantised types are judged together, and a guess is not silent", () => {
  const file = fixture("written-big.gguf");
  // One row, of two blocks.
  file[file.indexOf("Q8_0") + 23] = 1;
  const { Q8_0 } = torch.load(pathOf("small.gguf"));
  expect(loaded("short.gguf", file).Q8_0.tolist()).toEqual(Q8_0.narrow(0, 0, 1).tolist());
  loaded("zeros.gguf", file.fill(0, file.indexOf("BF16") + 64));
  expect(warnings.mock.calls.join()).toContain("are wrong if Python's GGUFWriter");
});

test("zeros among round numbers are not taken for noise", () => {
  const file = fixture("converted-big.gguf");
  const { BF16 } = loaded("mask.gguf", file.fill(Buffer.of(0, 0, 0x3f, 0x80), file.length - 1024));
  expect(BF16.select(0, 0).tolist().slice(0, 4)).toEqual([0, 1, 0, 1]);
});

test("plain types are read with any alignment and shape", () => {
  const { int8, int16, int32, int64, float64, empty, scalar } = torch.load(pathOf("odd.gguf"));
  for (const [dtype, tensor] of Object.entries({ int8, int16, int32, int64, float64 }))
    expect([tensor.dtype, tensor.double().tolist()]).toEqual([dtype, [1, -2, 3]]);
  expect([empty.shape, scalar.shape, scalar.item()]).toEqual([[0, 3], [], 5]);
});

test("a large file's few plain tensors are read without mapping it", () => {
  const { BF16, Q4_K } = withOpenFile(pathOf("types.gguf"), (file) => readGguf(file, {}), Infinity);
  expect(BF16.memory.isEncoded).toBe(true);
  const small = torch.load(pathOf("types.gguf"));
  expect(plainly([BF16, Q4_K])).toEqual(plainly([small.BF16, small.Q4_K]));
});

describe("a split model", () => {
  const names = [1, 2, 3].map((shard) => `split-0000${shard}-of-00003.gguf`);
  beforeEach(() => names.forEach((name) => writeFileSync(inFolder(name), fixture(name))));

  test.each(names)("opens whole from %s", (name) => {
    const [{ value, paths }, whole] = [
      readWholeFile(name, {}, { needsTensor: true }),
      torch.load(pathOf("small.gguf")),
    ];
    expect(Object.entries(plainly(value))).toEqual(Object.entries(plainly(whole)));
    expect(value.__metadata__).toEqual(whole.__metadata__);
    expect(paths.toSorted()).toEqual(names.map(inFolder));
  });

  test("names a shard that is missing, misplaced or renamed", () => {
    writeFileSync(inFolder(names[1]), fixture(names[2]));
    expect(() => torch.load(names[0])).toThrow(`"${names[1]}" is not the one that its name says`);
    rmSync(inFolder(names[1]));
    expect(() => torch.load(names[2])).toThrow(`"${names[1]}" is missing. To read this shard alone`);
    expect(Object.keys(torch.load(names[2], { oneShard: true }))).toEqual(["Q4_0", "BF16"]);
    expect(() => loaded("renamed.gguf", fixture(names[1]))).toThrow('must end in "-00002-of-00003.gguf"');
  });
});

test("what cannot be read is refused with its cause", () => {
  expect(() => edited("GGUF", 0, [1])).toThrow("version 1 of GGUF");
  expect(() => loaded("old.gguf", Buffer.from("tjgg\x03\0\0\0"))).toThrow("convert_llama_ggml_to_gguf.py");
  expect(() => loaded("short.gguf", fixture("small.gguf").subarray(0, -40))).toThrow(
    'cut short: the tensor "BF16"',
  );
  expect(() => edited("f16", 16, [0])).toThrow("overlaps another");
  expect(() => edited("f16", -2, Buffer.from("32"))).toThrow('two tensors named "f32"');
  expect(() => edited("tokens", 12, [1])).toThrow('in its metadata "tokens": it is cut short');
  expect(() => edited("GGUF", 8, [1])).toThrow("over the limit of a million");
});

test.each(["small.gguf", "converted-big.gguf", "odd.gguf"])("damage to %s is survived", (name) => {
  expectToSurviveDamage(name, fixture(name));
});
