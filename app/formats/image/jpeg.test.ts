import { expect, test } from "vitest";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { jpeg } from "./index.ts";
import { errorsOf, mutations, sourceOf } from "./testing/images.ts";
import fixtures from "./testing/jpegs.json";

const read = (bytes) => jpeg.read(sourceOf(bytes), {});
const fileOf = (name) => Buffer.from(fixtures[name].file, "base64");

function withFrame(name, change) {
  const file = fileOf(name);
  change(file.subarray(file.indexOf(Buffer.of(0xff, 0xc0))));
  return file;
}

test.each(Object.keys(fixtures))("%s is what Pillow reads, but for rounding", (name) => {
  const image = read(fileOf(name));
  const expected = Buffer.from(fixtures[name].pixels, "base64");
  expect([image.dtype, image.shape]).toEqual(["uint8", [9, 11, name === "grey" ? 1 : 3]]);
  const errors = Array.from(toArray(image), (sample, index) => Math.abs(sample - expected[index]));
  expect(Math.max(...errors)).toBeLessThanOrEqual(name === "subsampled" ? 6 : 3);
});

test("what cannot be read is refused from its header", () => {
  const square = (side) =>
    withFrame("baseline", (frame) => [5, 7].forEach((position) => frame.writeUInt16BE(side, position)));
  expect(() => read(square(60000))).toThrow("250 megapixels");
  expect(() => read(square(15000))).toThrow("400 million samples");
  expect(() => read(square(5000))).toThrow("cut short");
  expect(() => read(fileOf("baseline").subarray(0, -5))).toThrow("cut short");
  expect(() => read(withFrame("grey", (frame) => (frame[4] = 12)))).toThrow("12 bits");
  expect(() => read(withFrame("grey", (frame) => (frame[1] = 0xc9)))).toThrow("arithmetic");
});

test("mutated files load or give a clean error", () => {
  const files = Object.keys(fixtures).flatMap((name) => mutations(300).map((mutate) => mutate(fileOf(name))));
  const messages = errorsOf(jpeg, files);
  expect(messages).not.toEqual([]);
  const isClean = (message) => /^(its?|the header|an image) /.test(message) && !/undefined/.test(message);
  expect(messages.filter((message) => !isClean(message))).toEqual([]);
});
