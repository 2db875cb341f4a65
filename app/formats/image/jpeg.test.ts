import { expect, test, vi } from "vitest";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import "../../library/torch.ts";
import { withExtras } from "../extras.ts";
import { jpeg } from "./format.ts";
import { errorsOf, mutations, sourceOf } from "./testing/images.ts";
import fixtures from "./testing/jpegs.json";

const warned = vi.spyOn(console, "warn").mockImplementation(() => {});
const read = (bytes, options = {}) => jpeg.read(sourceOf(bytes), options);
const fileOf = (name) => Buffer.from(fixtures[name].file, "base64");
const pixelsOf = (image) => Buffer.from(toArray(image)).toString("base64");
const END = Buffer.of(0xff, 0xd9);

function withSegment(name, marker, change) {
  const file = fileOf(name);
  change(file.subarray(file.indexOf(Buffer.of(0xff, marker))));
  return file;
}

const inserted = (file, position, bytes) =>
  Buffer.concat([file.subarray(0, position), Buffer.from(bytes, "latin1"), file.subarray(position)]);

test.each(Object.keys(fixtures))("%s is exactly what Pillow reads", (name) => {
  const image = read(fileOf(name));
  expect([image.dtype, image.isContiguous()]).toEqual(["uint8", true]);
  expect([image.shape.join(" x "), pixelsOf(image)]).toEqual([fixtures[name].shape, fixtures[name].pixels]);
});

test("the pixels can be had as they are stored", () => {
  const stored = read(fileOf("orientation 6"), { applyExifOrientation: false });
  expect(pixelsOf(stored)).toBe(fixtures["orientation 1"].pixels);
  expect(() => read(fileOf("grey"), { applyExifOrientation: 0 })).toThrow("must be true or false");
});

test("what cannot be read is refused from its header", () => {
  const withFrame = (name, change) => withSegment(name, 0xc0, change);
  const square = (side) =>
    withFrame("baseline", (frame) => [5, 7].forEach((position) => frame.writeUInt16BE(side, position)));
  expect(() => read(square(60000))).toThrow("250 megapixels");
  expect(() => read(square(5000))).toThrow("cut short");
  expect(() => read(withFrame("grey", (frame) => (frame[4] = 12)))).toThrow("12 bits");
  expect(() => read(withFrame("grey", (frame) => (frame[1] = 0xc9)))).toThrow("arithmetic");
  const scans = "\xff\xda\x00\x08\x01\x01\x00\x01\x3f\x00".repeat(500);
  expect(() => read(inserted(fileOf("progressive"), -2, scans))).toThrow("limit of 500 scans");
});

test("pixels that the file lacks are never made up", () => {
  for (const name of ["baseline", "progressive"]) {
    const cut = fileOf(name).subarray(0, -30);
    expect(() => read(cut)).toThrow("cut short");
    expect(() => read(Buffer.concat([cut, END]))).toThrow("it is damaged: premature end of data segment");
    expect(pixelsOf(read(fileOf(name)))).toBe(fixtures[name].pixels);
  }
});

test("a camera's slips change no pixel", () => {
  const { pixels } = fixtures.baseline;
  warned.mockClear();
  const unset = withSegment("baseline", 0xda, (scan) => (scan[12] = 0));
  expect(pixelsOf(read(unset))).toBe(pixels);
  expect(() => read(Buffer.concat([unset.subarray(0, -30), END]))).toThrow("premature end");
  expect(warned).not.toHaveBeenCalled();
  expect(pixelsOf(read(inserted(fileOf("baseline"), 20, "\0\0\0")))).toBe(pixels);
  expect(warned).toHaveBeenCalledWith(expect.stringContaining("3 extraneous bytes"));
});

test("comments and trailing bytes are noted, for diff", () => {
  const file = Buffer.concat([inserted(fileOf("grey"), 20, "\xff\xfe\x00\x04hi"), fileOf("baseline")]);
  const [image, extras] = withExtras(() => read(file));
  expect(pixelsOf(image)).toBe(fixtures.grey.pixels);
  expect(extras.map(([name]) => name)).toEqual([
    "APP0 segment",
    "comment",
    "coded data",
    "bytes after the data",
  ]);
});

test("mutated files load or give a clean error", () => {
  const files = Object.keys(fixtures).flatMap((name) => mutations(150).map((mutate) => mutate(fileOf(name))));
  const messages = errorsOf(jpeg, files);
  expect(messages).not.toEqual([]);
  const isClean = (message) => /^(its?|an image) /.test(message) && !/undefined|No error/.test(message);
  expect(messages.filter((message) => !isClean(message))).toEqual([]);
});
