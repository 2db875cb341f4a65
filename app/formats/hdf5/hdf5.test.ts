import h5wasm from "h5wasm/node";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { lastingFolder } from "../../testing/folder.ts";
import { watchStopFlag } from "../../torch/host.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { withExtras } from "../extras.ts";
import { SMALLEST_MAPPED } from "../io/open-file.ts";
import { Source } from "../io/source.ts";
import { fixture as fixtureNamed } from "./testing/fixtures.ts";

await h5wasm.ready;
const fixture = fixtureNamed("fixture.h5");
const folder = lastingFolder();
const path = join(folder, "a.h5");
const warned = vi.spyOn(console, "warn").mockImplementation(() => {});
afterEach(() => warned.mockClear());

const read = (file = path) => torch.load(file);

function loaded(bytes) {
  writeFileSync(path, bytes);
  return read();
}

function written(fill, name = "a.h5") {
  const file = new h5wasm.File(join(folder, name), "w");
  fill(file);
  file.close();
  return join(folder, name);
}

test("every numeric type, in either byte order", () => {
  const { numbers } = loaded(fixture);
  expect(Object.keys(numbers)).toHaveLength(26);
  for (const [name, tensor] of Object.entries(numbers)) {
    expect(tensor.dtype).toBe(name.split(" ")[0]);
    const expected = name.startsWith("complex") ? [1, 2, 2, 4, 100, 200] : [1, 2, 100];
    expect(Array.from(tensor.toTypedArray(), Number), name).toEqual(expected);
  }
});

test("bool, enumerations, scalars, and datasets that are empty or unwritten", () => {
  const { mask, colors, scalar, empty, nothing, unwritten } = loaded(fixture);
  expect([mask.dtype, mask.tolist()]).toEqual(["bool", [true, false, true]]);
  expect([colors.dtype, colors.tolist()]).toEqual(["int16", [2, 0]]);
  expect([scalar.shape, scalar.item(), empty.shape, nothing]).toEqual([[], 2.5, [0, 3], null]);
  expect(new Set(unwritten.toTypedArray())).toEqual(new Set([7]));
});

test.each(["gzip", "scaleoffset", "szip"])("the filter %s", (name) => {
  expect(loaded(fixture)[name].tolist()).toEqual(torch.arange(35).reshape(5, 7).tolist());
});

test("strings, and attributes that stay out of the way", () => {
  const root = loaded(fixture);
  expect(root.title).toBe("héllo");
  expect(root.labels.map((row) => row.join())).toEqual(["a,bc", ",def"]);
  expect(Object.keys(root)).not.toContain("__attributes__");
  expect(root.__attributes__).toMatchObject({ note: "fine", names: ["x", "y"] });
  expect(root.__attributes__.epoch.item()).toBe(3);
  expect(root.__attributes__.reference.__unread__).toMatch(/references/);
  expect(root.mask.__attributes__.scale.tolist()).toEqual([0.5, 2]);
});

test("padding is taken off a string, and nothing else", () => {
  const [root, extras] = withExtras(() => loaded(fixture));
  expect([root["zero inside"], root.spaced, root.latin]).toEqual(["a\0b", "ab", "caf\ufffd"]);
  expect(new Map(extras).get('invalid text in "/latin"').stored.bytes.tolist()).toEqual([99, 97, 102, 0xe9]);
});

test("no attribute is lost, even of what cannot carry one", () => {
  const { __attributes__, colors, clash } = loaded(fixture);
  expect(__attributes__.__members__).toEqual({ title: { language: "fr" }, nothing: { why: "not measured" } });
  expect(colors.__attributes__.__enum__).toEqual({ red: 0, blue: 2 });
  expect([clash.__attributes__.item(), clash.___attributes__]).toEqual([1, { kept: "yes" }]);
});

test("NetCDF's attributes and dimension scales mean nothing in a plain file", () => {
  const { packed } = loaded(fixture);
  expect([packed.tolist(), packed.__attributes__.scale_factor.item()]).toEqual([[1, -9], 2]);
});

test("what is not read carries what the file holds of it, where that is all of it", () => {
  const { external, ragged } = loaded(fixture).other;
  const { extended } = loaded(fixtureNamed("odd-types-new.h5"));
  expect(extended.stored.bytes.numel()).toBe(16 * extended.stored.shape[0]);
  expect(external.stored).toEqual({ type: 'a link to "/x" in "neighbour.h5"', isArray: true });
  expect(ragged.stored).toBeUndefined();
});

test("links share their target, and a cycle ends", () => {
  const root = loaded(fixture);
  expect(root.links.root).toBe(root);
  expect(root.links.hard).toBe(root.mask);
  expect(root.links.soft).toBe(root.mask);
  expect(Object.keys(root.links)).toContain("__proto__");
});

test("what cannot be read says why", () => {
  const reasons = Object.entries(loaded(fixture).other)
    .filter(([, member]) => member.__unread__)
    .map(([name, member]) => [name.replace(/^caf.*/, "café"), member.__unread__]);
  const saying = (text) => expect.stringContaining(text);
  expect(Object.fromEntries(reasons)).toEqual({
    café: saying("UTF-8"),
    circular: saying("not in this file"),
    dangling: saying("/nowhere/at/all"),
    external: saying("neighbour.h5"),
    indirect: saying("neighbour.h5"),
    outside: saying("another file"),
    ragged: saying("ragged"),
    type: saying("datatype"),
    vast: saying("over the limit"),
    virtual: saying("virtual"),
  });
  expect(warned).toHaveBeenCalledWith(saying('"/other/external" was not read'));
});

test("a large chunked dataset with ragged edges", () => {
  const shape = [3, 1100, 1001];
  const data = Int32Array.from({ length: 3 * 1100 * 1001 }, (_, index) => index);
  const { x } = read(written((file) => file.create_dataset({ name: "x", data, shape, chunks: [2, 30, 17] })));
  expect(x.shape).toEqual(shape);
  expect(Buffer.from(x.toTypedArray().buffer).equals(Buffer.from(data.buffer))).toBe(true);
});

test("a contiguous dataset is taken straight from the file, which maps it if the file is large", () => {
  const data = new Float64Array(10000).fill(3);
  truncateSync(
    written((file) => file.create_dataset({ name: "x", data })),
    SMALLEST_MAPPED,
  );
  const readTensor = vi.spyOn(Source.prototype, "readTensor");
  expect(read().x.toTypedArray()).toEqual(data);
  expect(readTensor).toHaveBeenCalledOnce();
  readTensor.mockRestore();

  writeFileSync(path, fixture);
  truncateSync(path, SMALLEST_MAPPED);
  const { long } = withNothingEager(read);
  expect(long.memory.isEncoded).toBe(true);
  expect(long.toTypedArray()).toEqual(Int16Array.from({ length: 40000 }, (_, index) => index % 7));
});

test("a damaged file gives its cause", () => {
  expect(() => loaded("not HDF5 at all")).toThrow("does not start as an HDF5 file does");
  expect(() => loaded(fixture.subarray(0, 5000))).toThrow(/cut short/);
  const file = written((file) =>
    file.create_dataset({ name: "x", data: new Int32Array(999), chunks: [999], compression: "gzip" }),
  );
  const bytes = readFileSync(file);
  expect(() => loaded(bytes.fill(255, bytes.lastIndexOf("TREE"), bytes.lastIndexOf("TREE") + 4))).toThrow(
    /at "\/x", it is damaged/,
  );
});

test("a heap that has lost a string is damage", () => {
  const bytes = readFileSync(written((file) => file.create_dataset({ name: "x", data: ["a"] })));
  const heap = bytes.indexOf("GCOL");
  bytes.fill(0, heap + 16, heap + 32);
  expect(() => loaded(bytes)).toThrow(/damaged/);
  expect(loaded(fixture).title).toBe("héllo");
});

test("mutated files load or give a clean error, and spoil nothing", () => {
  const bytes = readFileSync(
    written((file) => {
      const data = Float32Array.from({ length: 60 }, (_, index) => index);
      file.create_group("group").create_dataset({ name: "x", data, chunks: [25], compression: "gzip" });
      file.create_dataset({ name: "y", data }).create_attribute("unit", "metres");
    }),
  );
  // Most of an HDF5 file is padding.
  const used = [...bytes.keys()].filter((position) => bytes[position] !== 0);
  const edits = fc.array(fc.tuple(fc.nat(used.length - 1), fc.nat(255)), { minLength: 1, maxLength: 3 });
  for (const sample of fc.sample(edits, { seed: 1, numRuns: 30, unbiased: true })) {
    const mutated = Buffer.from(bytes);
    for (const [index, value] of sample) mutated[used[index]] = value;
    try {
      loaded(mutated);
    } catch (error) {
      expect(error.message).toMatch(/damaged|cut short|does not start/);
    }
  }
  expect(loaded(fixture).title).toBe("héllo");
});

// Last, because progress is printed once a stop flag is watched.
test("Stop ends a read, and the next one works", () => {
  const flags = new Int32Array(new SharedArrayBuffer(4));
  watchStopFlag(flags);
  writeFileSync(path, fixture);
  const { readBytes } = Source.prototype;
  let reads = 0;
  const stopMidway = vi.spyOn(Source.prototype, "readBytes").mockImplementation(function (...parameters) {
    flags[0] = ++reads > 20 ? 1 : 0;
    return readBytes.apply(this, parameters);
  });
  expect(read).toThrow(expect.objectContaining({ name: "Stopped" }));
  stopMidway.mockRestore();
  flags[0] = 0;
  expect(read().title).toBe("héllo");
});
