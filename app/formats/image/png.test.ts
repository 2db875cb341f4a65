import { decode } from "fast-png";
import { describe, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { Sink } from "../io/sink.ts";
import { png } from "./format.ts";
import { errorsOf, mutations, pngFile, sourceOf } from "./testing/images.ts";

const read = (bytes, options = {}) => png.read(sourceOf(bytes), options);

function saved(value) {
  const pieces = [];
  const sink = new Sink((bytes) => pieces.push(Buffer.from(bytes)));
  png.write(value, sink, {}, ".png");
  sink.flush();
  return Buffer.concat(pieces);
}

function noise(height, width, samples, depth) {
  let state = 1;
  const next = () => (state = (state * 48271) % 2147483647) % 2 ** depth;
  const list = (length, make) => Array.from({ length }, make);
  return list(height, () => list(width, () => list(samples, next)));
}

const mapped = (pixels, change) => pixels.map((row) => row.map(change));

test("a grey image's indices are its stored values, and a colour image has none", () => {
  for (const [depth, value] of [
    [1, 1],
    [4, 9],
    [8, 200],
    [16, 300],
  ])
    expect(read(pngFile({ pixels: [[[value]]], type: 0, depth }), { indices: true }).tolist()).toEqual([
      [[value]],
    ]);
  expect(() => read(pngFile({ pixels: [[[1, 2, 3]]], type: 2 }), { indices: true })).toThrow("no palette");
});

test("an eXIf chunk turns the image", () => {
  const eXIf = Buffer.from("4d4d002a00000008000101120003000000010006000000000000", "hex");
  const pixels = noise(2, 3, 1, 16);
  const file = pngFile({ pixels, type: 0, depth: 16, chunks: { eXIf } });
  expect(read(file).tolist()).toEqual([0, 1, 2].map((column) => [pixels[1][column], pixels[0][column]]));
  expect(read(file, { applyExifOrientation: false }).tolist()).toEqual(pixels);
  for (let length = 0; length < 22; length++) {
    const chunks = { eXIf: eXIf.subarray(0, length) };
    expect(read(pngFile({ pixels, type: 0, depth: 16, chunks })).tolist()).toEqual(pixels);
  }
});

describe.each([false, true])("reading, interlaced: %s", (interlaced) => {
  test.each([
    [0, 1],
    [4, 2],
    [2, 3],
    [6, 4],
  ])("colour type %i has %i channels, at 8 and 16 bits", (type, samples) => {
    for (const depth of [8, 16]) {
      for (const pixels of [noise(11, 13, samples, depth), noise(1, 1, samples, depth)]) {
        const image = read(pngFile({ pixels, type, depth, interlaced }));
        expect([image.dtype, image.tolist()]).toEqual([`uint${depth}`, pixels]);
      }
    }
  });

  test.each([1, 2, 4, 8])("grey of %i bits fills the range, and a transparent level adds alpha", (depth) => {
    const image = { pixels: noise(11, 13, 1, depth), type: 0, depth, interlaced };
    const scale = 255 / (2 ** depth - 1);
    expect(read(pngFile(image)).tolist()).toEqual(mapped(image.pixels, ([level]) => [level * scale]));
    expect(read(pngFile({ ...image, chunks: { tRNS: [0, 1] } })).tolist()).toEqual(
      mapped(image.pixels, ([level]) => [level * scale, level === 1 ? 0 : 255]),
    );
  });

  test.each([1, 2, 4, 8])("a palette of %i bits gives its indices on request", (depth) => {
    const pixels = noise(11, 13, 1, depth);
    const file = pngFile({ pixels, type: 3, depth, interlaced, chunks: { PLTE: [9, 9, 9], tRNS: [0, 1] } });
    const image = read(file, { indices: true });
    expect([image.dtype, image.tolist()]).toEqual(["uint8", pixels]);
  });

  test.each([1, 2, 4, 8])("a palette of %i bits expands", (depth) => {
    const image = { pixels: noise(11, 13, 1, depth), type: 3, depth, interlaced };
    const colors = noise(1, 2 ** depth, 3, 8)[0];
    const PLTE = colors.flat();
    expect(read(pngFile({ ...image, chunks: { PLTE } })).tolist()).toEqual(
      mapped(image.pixels, ([index]) => colors[index]),
    );
    expect(read(pngFile({ ...image, chunks: { PLTE, tRNS: [9] } })).tolist()).toEqual(
      mapped(image.pixels, ([index]) => [...colors[index], index === 0 ? 9 : 255]),
    );
  });

  test("a transparent colour must match in every channel", () => {
    const pixels = [[[1, 2, 259]], [[1, 2, 3]]];
    const file = pngFile({ pixels, type: 2, depth: 16, interlaced, chunks: { tRNS: [0, 1, 0, 2, 1, 3] } });
    expect(read(file).tolist().flat(2)).toEqual([1, 2, 259, 0, 1, 2, 3, 65535]);
  });
});

describe("damage", () => {
  const image = { pixels: noise(9, 9, 1, 4), type: 3, depth: 4, chunks: { PLTE: [1, 2, 3], tRNS: [4] } };
  const edited = (part, change, interlaced = false) =>
    pngFile({ ...image, interlaced, edit: (name, data) => (name === part ? change(data) : data) });

  test("each kind names its cause", () => {
    const whole = pngFile(image);
    const sized = (high) => edited("IHDR", (data) => data.fill(high, 2, 3).fill(high, 6, 7));
    expect(() => read(sized(255))).toThrow("over the limit of 250 megapixels");
    expect(() => read(sized(30))).toThrow("fewer pixels than its header claims");
    expect(() => read(edited("rows", (rows) => rows.subarray(0, -1)))).toThrow("fewer pixels");
    expect(() => read(edited("rows", () => Buffer.alloc(1e6)))).toThrow("more than its header claims");
    expect(() => read(whole.fill(0, whole.length - 20, whole.length - 16))).toThrow(
      "checksum of its IDAT chunk",
    );
    expect(() => read(pngFile({ ...image, chunks: {} }))).toThrow("palette is missing");
  });

  test("mutated files load or give a clean error", () => {
    const files = mutations(300).flatMap((mutate, index) => [
      mutate(pngFile(image)),
      ...["IHDR", "PLTE", "tRNS", "rows", "IDAT"].map((part) => edited(part, mutate, index % 2 === 0)),
    ]);
    const messages = errorsOf(png, files);
    expect(messages).not.toEqual([]);
    expect(messages.filter((message) => !/^(its?|a row|an image|the checksum) /.test(message))).toEqual([]);
  });
});

describe("writing", () => {
  test.each([1, 2, 3, 4])("%i channels, from a view", (channels) => {
    for (const depth of [8, 16]) {
      const image = torch.tensor(noise(5, 3, channels, depth), { dtype: `uint${depth}` }).transpose(0, 1);
      const file = saved(image);
      expect(decode(file, { checkCrc: true })).toMatchObject({ height: 3, width: 5, channels, depth });
      expect(read(file).tolist()).toEqual(image.tolist());
    }
  });

  test("a mask is black and white", () => {
    expect(read(saved(torch.tensor([[true, false]]))).tolist()).toEqual([[[255], [0]]]);
  });

  test("anything else is told what to type", () => {
    expect(() => saved(torch.zeros(8, 8))).toThrow('x.mul(255).round().clamp(0, 255).to("uint8")');
    expect(saved(torch.ones(8, 8).mul(255).round().clamp(0, 255).to("uint8"))).toBeDefined();
    expect(() => saved(torch.zeros(8, 8).to("int64"))).toThrow('x.to("uint8")');
    expect(() => saved(torch.zeros(3, 8, 8))).toThrow("x.permute(1, 2, 0)");
    expect(() => saved(torch.zeros(2, 8, 8, 3))).toThrow("x[0]");
    expect(() => saved(torch.zeros(0, 8).to("uint8"))).toThrow("0 x 8 pixels");
  });
});
