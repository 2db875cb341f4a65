import { appendFileSync, readFileSync, truncateSync, writeFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { beforeEach, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { inFolder, loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { readWholeFile } from "../whole-file.ts";

const files = unzipSync(readFileSync(new URL("testing/files.zip", import.meta.url)));
const fileOf = (name) => Buffer.from(files[`${name}.wav`]);
const expectedOf = (name) => JSON.parse(Buffer.from(files[`${name}.json`]).toString());
const names = Object.keys(files).flatMap((name) => /(.*)\.json/.exec(name)?.[1] ?? []);

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
beforeEach(() => void warnings.mockClear());

function chunk(id, bytes, size = bytes.length) {
  const head = Buffer.from(`${id}....`);
  head.writeUInt32LE(size, 4);
  return Buffer.concat([head, Buffer.from(bytes)]);
}

/** The "fmt " chunk, and what comes before it. */
const headOf = (name) => fileOf(name).subarray(0, 36);

test.each(names)("%s has the type, shape and values that SciPy or libsndfile gives", (name) => {
  expect(plainly(loaded("a.bin", fileOf(name)))).toEqual(expectedOf(name));
  expect(plainly(withNothingEager(() => loaded("a.wav", fileOf(name))))).toEqual(expectedOf(name));
  expect(warnings).not.toHaveBeenCalled();
});

test("the rate, the tags and the time of each frame are labels", () => {
  const samples = withNothingEager(() => loaded("a.wav", fileOf("extensible")));
  expect(samples.__attributes__).toEqual({
    rate: 8000,
    validBits: 24,
    channelMask: 0x3f,
    title: "Tïtle",
    __dimensions__: ["time", "channel"],
  });
  const { time } = samples.__attributes__.__coordinates__;
  expect([time.size(0), time.get(4), time.__attributes__.units]).toEqual([5, 0.0005, "s"]);
  expect([samples.memory.isEncoded, torch.storedAs(samples).type]).toEqual([true, "24-bit PCM"]);
});

test("SoX's big-endian subformat is read", () => {
  const format = Buffer.from(
    "fffe000100001f4000003e8000020010001600100000000000010000000010008000" + "00aa00389b71",
    "hex",
  );
  const bytes = Buffer.concat([
    Buffer.from("RIFX\0\0\0\0WAVEfmt \0\0\0("),
    format,
    Buffer.from("data\0\0\0\x02\x01\x02"),
  ]);
  expect(loaded("a.wav", bytes).tolist()).toEqual([0x0102]);
});

test("samples of 5 bytes fill the high bytes of an int64", () => {
  const head = headOf("odd");
  head.writeUInt16LE(5, 32);
  head.writeUInt16LE(40, 34);
  const samples = loaded(
    "a.wav",
    Buffer.concat([head, chunk("data", [1, 0, 0, 0, 0, 255, 255, 255, 255, 255])]),
  );
  expect(plainly(samples)).toEqual(["int64", [2], [2 ** 24, -(2 ** 24)]]);
});

test.each([[[0]], [[]]])(
  "odd chunks are read with the padding %j, and other chunks are extras",
  (padding) => {
    const broadcast = Buffer.alloc(603);
    broadcast.write("take 2");
    const chunks = [chunk("bext", broadcast), chunk("data", [1, 2, 3]), chunk("cue ", [9])];
    const samples = loaded(
      "a.wav",
      Buffer.concat([headOf("odd"), ...chunks.flatMap((each) => [each, Buffer.from(padding)])]),
    );
    expect([samples.tolist(), samples.__attributes__.description]).toEqual([[1, 2, 3], "take 2"]);
    const { extras } = readWholeFile("a.wav", {}, { needsTensor: true });
    expect(extras.map(([name]) => name)).toEqual(['chunk "bext"', 'chunk "cue "']);
  },
);

test.each([0, 0x7ffff000, 0x80000000, 0xffffffff])(
  "a streaming writer's size of %d stands for the rest of the file",
  (size) => {
    const samples = loaded(
      "a.wav",
      Buffer.concat([headOf("PCM_16"), chunk("data", [1, 0, 2, 0, 3, 0, 4, 0, 5], size)]),
    );
    expect(samples.flatten().tolist()).toEqual([1, 2, 3, 4]);
    expect(warnings).not.toHaveBeenCalled();
  },
);

test("a size that is too large or too small gives a warning", () => {
  expect(loaded("a.wav", fileOf("PCM_16").subarray(0, -3)).shape).toEqual([4, 2]);
  expect(loaded("a.wav", Buffer.concat([fileOf("PCM_16"), Buffer.alloc(400, 1)])).shape).toEqual([5, 2]);
  expect(warnings.mock.calls.join()).toMatch(/has 17 of its 20 bytes.*last 400 bytes are in no chunk/);
});

test("a recording past 4 GiB, whose size has wrapped around, is read on demand from any alignment", () => {
  const path = inFolder("long.wav");
  const head = Buffer.concat([headOf("FLOAT"), chunk("JUNK", [0, 0]), chunk("data", [], 8)]);
  writeFileSync(path, head);
  truncateSync(path, head.length + 2 ** 32);
  appendFileSync(path, new Float32Array([0.5, -2]));
  const samples = torch.load(path);
  expect([samples.shape, samples.memory.isEncoded]).toEqual([[2 ** 29 + 1, 2], true]);
  expect(samples.select(0, -1).tolist()).toEqual([0.5, -2]);
});

test("frames that are wider than their samples give a warning, or an error if the bytes per second disagree", () => {
  const bytes = fileOf("PCM_16");
  bytes.writeUInt16LE(8, 32);
  expect(() => loaded("a.wav", bytes)).toThrow(/frames of 8 bytes do not suit 2 channels of 16 bits.*ffmpeg/);
  bytes.writeUInt32LE(8 * bytes.readUInt32LE(24), 28);
  const { dtype, shape } = loaded("a.wav", bytes);
  expect([dtype, shape]).toEqual(["int32", [2, 2]]);
  expect(warnings.mock.calls.join()).toMatch(/4 bytes to each sample of 16 bits/);
});

test("what cannot be read is refused with its cause", () => {
  expect(() => loaded("a.wav", fileOf("ADPCM"))).toThrow(/compressed as IMA ADPCM.*ffmpeg -i/);
  expect(() => loaded("a.wav", Buffer.from("OggS and so on"))).toThrow(/does not start as a WAV.*ffmpeg -i/);
  expect(() => loaded("a.wav", headOf("PCM_16"))).toThrow('no "data" chunks');
  expect(() => loaded("a.wav", fileOf("PCM_16").fill(3, 32, 33))).toThrow(
    "frames of 3 bytes do not suit 2 channels",
  );
});

test.each(["extensible", "RF64", "RIFX-24"])("damage to %s gives values or an error of our own", (name) =>
  expectToSurviveDamage("a.wav", fileOf(name)),
);
