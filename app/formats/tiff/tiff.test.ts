import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { ChunkTable, fromChunks } from "../encoded/chunks.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { inFolder, loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { readWholeFile } from "../whole-file.ts";

const pathOf = (name) => join(import.meta.dirname, "testing", name);
const bytesOf = (name) => readFileSync(pathOf(name));
const load = (name, options?) => torch.load(pathOf(name), options);
const ramp = (shape, dtype = "uint16", below = 251) =>
  torch
    .tensor(Array.from({ length: shape.reduce((a, b) => a * b) }, (_, n) => (7 * n) % below))
    .view(shape)
    .to(dtype);
const expectSame = (found, expected) => expect(plainly(found)).toEqual(plainly(expected));
const positions = (image, axis) => {
  const vector = image.__attributes__.__coordinates__[axis];
  return [vector.tolist(), vector.__attributes__.units];
};
/** The file with some text in place of other text of that length. */
const edited = (name, old, text) =>
  Buffer.from(bytesOf(name).toString("latin1").replace(old, text.padEnd(old.length)), "latin1");

const warned = vi.spyOn(console, "warn").mockImplementation(() => {});
const warnings = () => warned.mock.calls.join("\n");
beforeEach(() => void warned.mockClear());

/** Each file's shape, type and modulus, and tifffile's letters for its axes. */
const FILES = {
  "stack.tif": [[2, 2, 3, 4], "uint16", 251, "T-YX"],
  "big-endian.tif": [[2, 5, 3], "complex64", 251, "-YX"],
  "lzw.tif": [[2, 5, 6], "int16", 251, "-YX"],
  "lzw-long.tif": [[300, 300], "uint8", 251, "YX"],
  "floats.tif": [[5, 6, 3], "float32", 251, "YXS"],
  "tiles.tif": [[3, 18, 20], "uint8", 251, "SYX"],
  "volume.tif": [[3, 4, 5], "uint8", 251, "ZYX"],
  "12-bit.tif": [[3, 5], "uint16", 4096, "YX"],
  "4-bit.tif": [[3, 5], "uint8", 16, "YX"],
  "1-bit.tif": [[3, 11], "bool", 2, "YX"],
  "complex-integers.tif": [[3, 4], "complex64", 251, "YX"],
  "indica.tif": [[3, 4], "float32", 251, "YX"],
  "imagej.tif": [[2, 3, 2, 4, 5], "uint16", 251, "TZCYX"],
  "pyramid.ome.tif": [[2, 4, 6], "uint16", 251, "CYX"],
  "set-1.ome.tif": [[2, 2, 2, 3], "uint16", 251, "CZYX"],
  "mixed.tif": [[2, 4, 6], "uint16", 251, "IYX"],
  "zeiss.lsm": [[2, 2, 3, 2, 3], "uint8", 251, "TZCYX"],
  "metamorph.stk": [[3, 2, 4], "uint16", 251, "IYX"],
  "scanimage.tif": [[2, 2, 2, 3], "int16", 251, "TCYX"],
};

test.each(Object.keys(FILES))("%s has what was written", (name) => {
  const [shape, dtype, below, axes] = FILES[name];
  for (const image of [load(name), withNothingEager(() => load(name))]) {
    expectSame(image, ramp(shape, dtype, below));
    expect(image.__attributes__.__dimensions__.map((axis) => axis ?? "-").join("")).toBe(axes);
  }
});

test("a damaged strip is named, and the others can be read", () => {
  const { bytes } = torch.storedAs(load("lzw.tif"));
  const file = bytesOf("lzw.tif");
  const image = withNothingEager(() => load("lzw.tif"));
  expect([image.memory.isEncoded, torch.storedAs(image).type]).toEqual([true, "LZW, in strips of [2, 6]"]);
  expect(bytes).toBeLessThan(file.length / 2);
  const damaged = loaded("damaged.tif", file.fill(255, file.length - 6));
  expectSame(damaged.select(0, 0), image.select(0, 0));
  expect(() => damaged.tolist()).toThrow(/chunk \[1, 2, 0\] of the strips in .* it is not valid LZW data/);
});

test("a strip whose position has been lost is an error, and not the header's bytes", () => {
  const file = bytesOf("frames.tif");
  const stripOffsets = file.indexOf(Buffer.from([0x11, 0x01, 4, 0, 1, 0, 0, 0]));
  file.writeUInt32LE(0, stripOffsets + 8);
  expect(() => loaded("lost.tif", file).tolist()).toThrow("it holds 0 bytes, where its shape needs 8");
});

test("LZW from before TIFF 6, and PackBits' filler, are read", () => {
  const decoded = (bytes, length, codec) => {
    const table = new ChunkTable();
    table.add(0, 0, bytes.length);
    const layout = { name: "it", sizes: [length], chunkSizes: [length], dtype: "uint8", codecs: [codec] };
    return fromChunks(torch.tensor(bytes, { dtype: "uint8" }), table, layout).tolist();
  };
  const codes = [256, 7, 258, 9, 257].reduce((all, code, n) => all | (BigInt(code) << BigInt(9 * n)), 0n);
  const old = Array.from({ length: 6 }, (_, n) => Number((codes >> BigInt(8 * n)) & 255n));
  expect(decoded(old, 4, ["lzw", 4])).toEqual([7, 7, 7, 9]);
  expect(decoded([128, 254, 5, 1, 8, 9, 0], 5, ["packBits"])).toEqual([5, 5, 5, 8, 9]);
  expect(() => decoded([254, 5], 2, ["packBits"])).toThrow("more bytes than its shape has room for");
});

test("JPEG strips are decoded, and another method is refused with advice", () => {
  const image = load("jpeg.tif");
  expect(image.shape).toEqual([20, 18, 3]);
  expect(
    image
      .double()
      .sub(torch.tensor([200, 100, 50]))
      .abs()
      .max()
      .item(),
  ).toBeLessThan(3);
  expect(() => load("lzma.tif")).toThrow(/compressed with LZMA.*tiffcp/);
});

describe("labels", () => {
  test("of ImageJ", () => {
    const image = load("imagej.tif");
    expect(positions(image, "T")).toEqual([[0, 0.5], "s"]);
    expect(positions(image, "Z")).toEqual([[0, 2.5, 5], "µm"]);
    expect(positions(image, "X")).toEqual([[0, 0.25, 0.5, 0.75, 1], "µm"]);
    expect(image.__attributes__.imagej.hyperstack).toBe(true);
  });

  test("of tifffile", () => {
    expect(load("stack.tif").__attributes__.metadata).toEqual({ gain: NaN });
  });

  test("of a GeoTIFF, whose unwritten tile has the nodata value", () => {
    const image = load("geo.tif");
    expectSame(image, torch.cat([torch.full([2, 16], -9).to("int16"), ramp([2, 16], "int16")], 1));
    expect(image.__attributes__).toMatchObject({
      nodata: -9,
      crs: "EPSG:32633",
      geotransform: [1000, 10, 0, 5000, 0, -20],
    });
    expect(positions(image, "Y")).toEqual([[4990, 4970], "m"]);
  });
});

describe("series", () => {
  test("levels and other series are attributes of the first", () => {
    const image = load("pyramid.ome.tif");
    const { levels, series, channels } = image.__attributes__;
    expect(plainly({ levels, series, channels })).toEqual(
      plainly({
        levels: { 1: ramp([2, 2, 3]) },
        series: { 1: ramp([2, 3, 2, 2], "uint8") },
        channels: ["DAPI", "GFP"],
      }),
    );
    expect(series[1].__attributes__.__dimensions__).toEqual(["T", "H", "Y", "X"]);
    expect(positions(levels[1], "X")).toEqual([[0.25, 1.25, 2.25], "µm"]);
    expect(warnings()).toContain("the first of the file's 2 series");
    expectSame(load("mixed.tif").__attributes__.series[1], ramp([5, 5], "float32"));
  });

  test("a smaller SubIFD is a level even if it is not marked as one", () => {
    const mark = "\xfe\0\x04\0\x01\0\0\0\x01";
    const parts = bytesOf("pyramid.ome.tif").toString("latin1").split(mark);
    const file = Buffer.from(parts.join(`${mark.slice(0, -1)}\0`), "latin1");
    expect(parts).toHaveLength(3);
    expectSame(loaded("unmarked.tif", file).__attributes__.levels[1], ramp([2, 2, 3]));
  });

  test("a PlaneCount of 0 names no page", () => {
    const file = edited("pyramid.ome.tif", 'IFD="2" PlaneCount="6"', 'IFD="0" PlaneCount="0"');
    expect(file).not.toEqual(bytesOf("pyramid.ome.tif"));
    expect(loaded("none.tif", file).__attributes__.channels).toEqual(["DAPI", "GFP"]);
  });

  test("frames that were written one by one can be stacked", () => {
    expect(load("frames.tif").shape).toEqual([2, 2]);
    expect(warnings()).toContain("{ raw: true }");
    expectSame(load("frames.tif", { raw: true }), ramp([3, 2, 2]));
  });

  test("OME's planes go where it says, and one that was never written is reported", () => {
    const expected = ramp([2, 2, 2, 3]);
    expected.select(0, 1).select(0, 1).zero_();
    expectSame(load("shuffled.ome.tif"), expected);
    expect(warnings()).toContain("1 of an image's 4 planes are not in the file");
  });

  test("an OME set lists its files, stays in its folder, and survives a renaming", () => {
    const { paths } = readWholeFile(pathOf("set-0.ome.tif"), {}, { needsTensor: true });
    expect(paths).toEqual([pathOf("set-0.ome.tif"), pathOf("set-1.ome.tif")]);
    expect(loaded("renamed.tif", bytesOf("set-0.ome.tif")).shape).toEqual([2, 2, 3]);
    expect(warnings()).toContain('"set-1.ome.tif" of its set is missing');
    writeFileSync(inFolder("set-1.ome.tif"), bytesOf("set-1.ome.tif"));
    expectSame(torch.load("renamed.tif"), ramp([2, 2, 2, 3]));
    const outside = edited("set-0.ome.tif", "set-1.ome.tif", "../-1.ome.tif");
    expect(() => loaded("outside.tif", outside)).toThrow("not a file in its own folder");
  });

  test("XML's entities are not expanded", () => {
    const start = '<?xml version="1.0"?><OME xmlns="http://www.openmicroscopy.org/Schemas/OME/2016-06" >';
    const file = edited("shuffled.ome.tif", start, '<!DOCTYPE OME [<!ENTITY a "b">]><OME>&a;');
    expect(loaded("entity.tif", file).shape).toEqual([3, 2, 3]);
    expect(warnings()).toMatch(/OME description was ignored.*entity/);
  });

  test("a description may split a page's dimension", () => {
    expectSame(loaded("split.tif", edited("lzw.tif", "[2, 5, 6]", "[2,5,2,3]")), ramp([2, 5, 2, 3], "int16"));
  });

  test("a description that no longer holds is ignored", () => {
    expect(loaded("stale.tif", edited("lzw.tif", "[2, 5, 6]", "[2, 6, 5]")).shape).toEqual([2, 5, 6]);
    expect(loaded("stale.tif", edited("lzw.tif", "[2, 5, 6]", "[3, 5, 6]")).shape).toEqual([2, 5, 6]);
    expect(warnings()).toMatch(/does not suit a page[^]*lacks some of its 3 images/);
  });

  test("a file that is cut short is refused, or gives the pages that it has with a warning", () => {
    expect(() => loaded("short.tif", bytesOf("lzw.tif").subarray(0, 350))).toThrow(/cut short.*raw: true/);
    expectSame(torch.load("short.tif", { raw: true }), ramp([5, 6], "int16"));
    expect(warnings()).toContain("any later pages may be missing");
  });
});

test("files that differ only in a tag differ in their extras", () => {
  const extrasOf = (bytes) => {
    writeFileSync(inFolder("tagged.tif"), bytes);
    return readWholeFile(inFolder("tagged.tif"), {}, { needsTensor: true }).extras;
  };
  expect(extrasOf(edited("geo.tif", "UTM zone", "UTM area"))).not.toEqual(extrasOf(bytesOf("geo.tif")));
  expect(extrasOf(bytesOf("lzw-long.tif"))).toEqual(extrasOf(bytesOf("12-bit.tif")));
});

const DAMAGED = [...Object.keys(FILES), "geo.tif", "jpeg.tif", "shuffled.ome.tif"];

test.each(DAMAGED.filter((name) => name !== "lzw-long.tif"))("%s survives damage", (name) => {
  expectToSurviveDamage(name, bytesOf(name), { runs: 200 });
});
