import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { readFile } from "../file-call.ts";
import { inFolder, loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { readWholeFile } from "../whole-file.ts";
import { packedExtras } from "./read.ts";
import expected from "./testing/expected.json";

const pathOf = (name) => join(import.meta.dirname, "testing", name);
const bytesOf = (name) => readFileSync(pathOf(name));
const load = (name) => torch.load(pathOf(name));
const warned = vi.spyOn(console, "warn").mockImplementation(() => {});

/** The big-endian, scaled sample with some float fields changed. */
function withFloats(changes) {
  const bytes = bytesOf("scaled.nii");
  for (const [offset, value] of Object.entries(changes)) bytes.writeFloatBE(value, Number(offset));
  return loaded("changed.nii", bytes);
}

test.each(Object.keys(expected))("%s is what nibabel reads", (name) => {
  const { dtype, shape, values, affine } = expected[name];
  for (const volume of [load(name), withNothingEager(() => load(name))]) {
    const parts = dtype.startsWith("complex") ? torch.stack([volume.real, volume.imag], -1) : volume;
    const near = (numbers) => numbers?.map((number) => expect.closeTo(number, 12));
    expect([volume.dtype, volume.shape, parts.flatten().tolist()]).toEqual([dtype, shape, near(values)]);
    expect(volume.__attributes__.affine?.flatten().tolist()).toEqual(near(affine));
  }
});

test("the header gives the labels", () => {
  const volume = load("scaled.nii");
  const { __coordinates__: coordinates } = volume.__attributes__;
  expect(volume.stride()).toEqual([1, 2, 6, 12]);
  expect(volume.__attributes__).toMatchObject({
    header: { descrip: "a ramp", sform_code: 2 },
    zooms: [3, 2, 4, 1.5],
    extensions: [{ code: 6, content: "hello" }],
    __dimensions__: ["i", "j", "k", "t"],
    __encoding__: { dtype: "int16", scl_slope: 0.5, scl_inter: -3 },
  });
  expect([coordinates.j, coordinates.t].map((each) => [each.tolist(), each.__attributes__.units])).toEqual([
    [[0, 2, 4], "mm"],
    [[0, 1.5], "s"],
  ]);
  expect(torch.storedAs(volume)).toMatchObject({ type: "scaled int16", bytes: 48 });
  expect(load("packed.hdr.gz").__attributes__.extensions[0].content.tolist().slice(0, 3)).toEqual([
    255, 0, 1,
  ]);
});

test("a slope of 0 or NaN means no scaling, and an intercept must be a number", () => {
  expect([withFloats({ 112: 0 }).dtype, withFloats({ 112: NaN, 116: NaN }).dtype]).toEqual([
    "int16",
    "int16",
  ]);
  expect(() => withFloats({ 116: NaN })).toThrow("its scl_inter is NaN");
});

test("gzip is known by its contents, is inflated on demand, and is checked", () => {
  const packed = gzipSync(bytesOf("scaled.nii"));
  const volume = withNothingEager(() => loaded("download", packed));
  expect([volume.memory.isEncoded, plainly(volume)]).toEqual([true, plainly(load("scaled.nii"))]);
  expect(() => loaded("other.gz", gzipSync("a, b\n1, 2\n"))).toThrow("unpack it first");
  packed[packed.length - 6] ^= 1;
  expect(() => loaded("wrong.nii.gz", packed)).toThrow("its checksum is wrong");
});

test("bytes after the voxels are an extra, also within gzip", () => {
  const extrasOf = (...members) => {
    writeFileSync(inFolder("tail.nii.gz"), Buffer.concat(members.map((member) => gzipSync(member))));
    return readFile(inFolder("tail.nii.gz"), packedExtras).map(([, { stored }]) => stored.bytes.tolist());
  };
  const whole = bytesOf("scaled.nii");
  expect([extrasOf(whole), extrasOf(whole.subarray(0, 99), whole.subarray(99))]).toEqual([[], []]);
  expect(extrasOf(Buffer.concat([whole, Buffer.of(7, 8)]))).toEqual([[7, 8]]);
});

test("bytes after a pair's packed voxels are an extra, by either of its names", () => {
  writeFileSync(inFolder("tail.hdr"), bytesOf("pair.hdr"));
  for (const tail of [[], [7, 8]]) {
    writeFileSync(inFolder("tail.img.gz"), gzipSync(Buffer.from([...bytesOf("pair.img"), ...tail])));
    for (const name of ["tail.hdr", "tail.img.gz"]) {
      const extras = readFile(inFolder(name), packedExtras);
      expect(extras.flatMap(([, { stored }]) => stored.bytes.tolist())).toEqual(tail);
    }
  }
});

test("either file of a pair opens it, and the other must be there", () => {
  const { paths, value } = readWholeFile(pathOf("pair.img"), {}, { needsTensor: true });
  expect([paths[1], plainly(value)]).toEqual([pathOf("pair.hdr"), plainly(load("pair.hdr"))]);
  expect(() => loaded("LONE.HDR", bytesOf("pair.hdr"))).toThrow('its image "LONE.IMG" is missing');
  const likeGzip = Buffer.from([0x1f, 0x8b, 8, ...new Uint8Array(21)]);
  expect(loaded("LONE.IMG", likeGzip).flatten().tolist()[0]).toBe(0x8b1f);
  expect(() => loaded("pair.nii", bytesOf("pair.hdr"))).toThrow("its name must end in .hdr");
});

test("a short file and an unknown type are refused, and a damaged extension is reported", () => {
  expect(() => loaded("short.nii", bytesOf("scaled.nii").subarray(0, -1))).toThrow("it is cut short");
  const bytes = bytesOf("scaled.nii");
  bytes.writeInt32BE(1000, 352);
  expect(loaded("extension.nii", bytes).shape).toEqual([2, 3, 2, 2]);
  expect(warned.mock.calls.join()).toContain("after the header is damaged");
  bytes.writeInt16BE(1536, 70);
  expect(() => loaded("wide.nii", bytes)).toThrow("its voxels are float128");
});

test("damage gives values or an error of our own", () => {
  for (const name of ["scaled.nii", "complex.nii", "cifti.nii", "qform.nii.gz"])
    expectToSurviveDamage(name, bytesOf(name));
  expectToSurviveDamage("second.nii.gz", gunzipSync(bytesOf("qform.nii.gz")), { pack: gzipSync });
  writeFileSync(inFolder("damaged-analyze.img"), bytesOf("analyze.img"));
  expectToSurviveDamage("analyze.hdr", bytesOf("analyze.hdr"));
});
