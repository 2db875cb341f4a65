import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { watchStopFlag } from "../../torch/host.ts";
import { convert } from "../convert.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { bytesIn, chunked, unwritten } from "../encoded/testing/chunked.ts";
import { evenCoordinates, withLabels } from "../labels.ts";
import { withHidden } from "../members.ts";
import { withHeader } from "../numpy/arrays.ts";
import { folder, inFolder, plainly } from "../testing/folder.ts";
import { replaceStore } from "./replace-store.ts";
import { NUMPY_CODES } from "./types.ts";
import { unpack } from "./testing/stores.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
const sample = () => torch.arange(0, 210, 1, "float32").view(5, 6, 7);
const metadata = (path) => JSON.parse(readFileSync(inFolder(path), "utf8"));
const leftovers = () => readdirSync(folder).filter((name) => name.startsWith("."));

function again(value, options) {
  torch.save(value, "a.zarr", options);
  return torch.load("a.zarr");
}

describe.each([2, 3])("Zarr %i", (zarrFormat) => {
  test("keeps every type of NumPy's, and plain values", () => {
    const tensors = Object.fromEntries([...NUMPY_CODES.keys()].map((dtype) => [dtype, sample().to(dtype)]));
    const others = {
      empty: torch.zeros(0, 3),
      zeros: torch.zeros(2),
      note: "né",
      words: [["a"], [""]],
      none: {},
    };
    const value = { tensors, ...others };
    const back = again({ ...value, step: 3, list: [torch.ones(1), true] }, { zarrFormat });
    const extra = {
      step: torch.tensor(3, { dtype: "int64" }),
      list: { 0: torch.ones(1), 1: torch.tensor(true) },
    };
    expect(plainly(back)).toEqual(plainly({ ...value, ...extra }));
  });

  test.each(["zstd", "blosc", "gzip", null])("packs chunks of any view with %s", (compressor) => {
    const x = sample().permute(2, 0, 1);
    expect(again(x, { zarrFormat, compressor, chunks: [3, 2, -1] }).equal(x)).toBe(true);
    const noise = torch.randint(0, 256, [300_000], { dtype: "uint8" });
    expect(again(noise, { zarrFormat, compressor }).equal(noise)).toBe(true);
  });

  test.each(["xarray2.zarr", "xarray3.zarr", "ome3.zarr"])("keeps all that %s says", (name) => {
    convert(unpack(name, inFolder(name)), inFolder("b.zarr"), {});
    const [before, after] = [torch.load(name), again(torch.load("b.zarr"), { zarrFormat })];
    expect(plainly(after)).toEqual(plainly(before));
    for (const key of Object.keys(before))
      expect(after[key].__attributes__).toEqual(before[key].__attributes__);
    expect(after.__attributes__).toEqual(before.__attributes__);
  });

  test("keeps arrays of text that are empty or are not UTF-8", () => {
    const loadedAs = (description, shape, value) =>
      withHeader(value, { description, shape, fortranOrder: false });
    const value = {
      empty: loadedAs("<U3", [2, 0, 3], [[], []]),
      mixed: loadedAs("|S2", [2], ["ab", Uint8Array.of(233)]),
      blobs: loadedAs("|S3", [1, 1], [[Uint8Array.of(255, 0, 1)]]),
      lone: loadedAs("|S1", [], Uint8Array.of(255)),
    };
    expect({ ...again(again(value, { zarrFormat }), { zarrFormat }) }).toEqual(value);
    const file = zarrFormat === 2 ? ".zarray" : "zarr.json";
    const shapes = Object.keys(value).map((name) => metadata(`a.zarr/${name}/${file}`).shape);
    expect(shapes).toEqual([[2, 0, 3], [2], [1, 1], []]);
  });

  test("keeps dates", () => {
    const { dates } = torch.load(unpack("v2.zarr", inFolder("v2.zarr")));
    const { type, bytes } = again({ dates }, { zarrFormat }).dates.stored;
    expect([type, bytesIn(bytes)]).toEqual(["<M8[s]", bytesIn(dates.stored.bytes)]);
  });
});

test("spells names and markers as xarray needs them", () => {
  const x = withLabels(torch.zeros(2, 2, 2), {
    dimensions: ["t", null, null],
    attributes: [["_FillValue", -1]],
  });
  expect(again({ x }).x.__attributes__).toEqual(x.__attributes__);
  expect(metadata("a.zarr/x/zarr.json")).toMatchObject({
    dimension_names: ["t", "unnamed_2_2", "unnamed_2_3"],
    attributes: { _FillValue: "AAAAAAAA8L8=" },
  });
  again({ x, y: torch.zeros(1) }, { zarrFormat: 2 });
  expect(["x", "y"].map((name) => metadata(`a.zarr/${name}/.zarray`).fill_value)).toEqual([-1, null]);
  expect(readdirSync(inFolder("a.zarr/y"))).toContain("0");
});

test("a whole scale is written as a float, and NetCDF's texts keep their dimension", () => {
  const x = withLabels(torch.zeros(2, { dtype: "int16" }), { attributes: [["scale_factor", 2]] });
  again({ x, names: withLabels(["a", "bc"], { dimensions: ["station", "string2"] }) });
  expect(readFileSync(inFolder("a.zarr/x/zarr.json"), "utf8")).toContain('"scale_factor": 2.0');
  expect(metadata("a.zarr/names/zarr.json").dimension_names).toEqual(["station"]);
});

test("shards hold chunks, and what is all zeros is not written", () => {
  const x = sample();
  x.narrow(0, 2, 3).zero_();
  expect(again(x, { chunks: [1, 2, 3], shards: [4, 4, -1] }).equal(x)).toBe(true);
  expect(readdirSync(inFolder("a.zarr/c"), { recursive: true }).sort().join()).toBe("0,0/0,0/0/0,0/1,0/1/0");
  for (const options of [{ shards: true, chunks: [1, 1, 1] }, { shards: [2, 4, 4] }])
    expect(again(sample(), options).equal(sample())).toBe(true);
});

test("a tensor is written in pieces, and keeps the chunks that it came in", () => {
  const x = torch.arange(0, 10_000, 1, "int32").view(100, 100);
  expect(again(chunked(x, [30, 7]), { chunks: [1, 1], shards: [100, 50] }).equal(x)).toBe(true);
  torch.save(unwritten([64, 1024, 1024], [64, 128, 128], "uint8"), "a.zarr");
  expect(metadata("a.zarr/zarr.json").chunk_grid.configuration.chunk_shape).toEqual([64, 128, 256]);
});

test("coordinates become neighbours, and metadata stays metadata", () => {
  const x = withLabels(torch.zeros(3), {
    dimensions: ["t"],
    coordinates: [["t", evenCoordinates(3, 1, 2, "s")]],
  });
  const back = again(withHidden({ x }, "__metadata__", { format: "pt" }), { chunks: { t: 2 } });
  expect([back.t.tolist(), back.t.__attributes__.units]).toEqual([[1, 3, 5], "s"]);
  expect(back.__metadata__).toEqual({ format: "pt" });
  again(x);
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining('left out "t", the coordinates'));
});

test("no key leads out of the store or passes for metadata, and each comes back", () => {
  const keys = ["", ".", "..", "../out", "/a/b", "a\\b", "zarr.json", ".zattrs", "__proto__", "c"];
  const value = Object.fromEntries(keys.map((key, place) => [key, torch.full([1], place)]));
  for (const zarrFormat of [2, 3]) expect(plainly(again(value, { zarrFormat }))).toEqual(plainly(value));
  expect(existsSync(inFolder("out"))).toBe(false);
  expect(() => again({ "a/b": 1, "a%2Fb": 2 })).toThrow('two members would both be named "a%2Fb"');
});

test("nothing is lost quietly", () => {
  const x = withLabels(torch.ones(1, { dtype: "bfloat16" }), { attributes: [["table", torch.zeros(1e5)]] });
  const value = { x, nothing: null };
  value.self = value;
  expect(again(value).x.dtype).toBe("float32");
  expect(warnings.mock.calls.slice(-2).join()).toMatch(
    /NumPy has no bfloat16.*left out "x.__attributes__.table", "nothing", "self"/,
  );
  expect(() => again({ x, step() {} })).toThrow('"step" is');
  expect(() => again(torch.load(unpack("v2.zarr", inFolder("v2.zarr"))))).toThrow(
    '"unread-lzma" would be lost',
  );
});

test("the old store stays whole until the new one is, even if the tensors come from it", () => {
  torch.save({ x: sample(), y: sample() }, "a.zarr");
  const { x } = withNothingEager(() => torch.load("a.zarr"));
  const damaged = chunked(sample(), [1, 6, 7], { alter: (bytes, number) => (number < 4 ? bytes : null) });
  expect(() => again({ x, damaged })).toThrow("is missing");
  const flags = new Int32Array(new SharedArrayBuffer(4)).fill(1);
  watchStopFlag(flags);
  expect(() => again({ x })).toThrow(/^stopped$/);
  flags[0] = 0;
  expect(Object.keys(torch.load("a.zarr"))).toEqual(["x", "y"]);
  expect(plainly(again({ x }, { zarrFormat: 2 }))).toEqual(plainly({ x: sample() }));
  expect(leftovers()).toEqual([]);
});

test("a save whose temporary folder is swept away replaces nothing", () => {
  again({ x: sample() });
  const write = (store) => {
    store.append("zarr.json", "{}");
    rmSync(inFolder(leftovers()[0]), { recursive: true });
    store.append("x/c/1", "rest");
  };
  expect(() => replaceStore(inFolder("a.zarr"), write)).toThrow("its temporary folder was deleted");
  expect([plainly(torch.load("a.zarr")), leftovers()]).toEqual([plainly({ x: sample() }), []]);
});

test.each([2, 3])("in a group of Zarr %i, what is named like a chunk is not one", (zarrFormat) => {
  const name = `years${zarrFormat}.zarr`;
  torch.save({ x: sample() }, name, { zarrFormat });
  mkdirSync(inFolder(`${name}/2024`));
  expect(() => torch.save(sample(), name)).toThrow('"2024" in it is no part of the store');
});

test("what is no part of a store is never replaced", () => {
  mkdirSync(inFolder("own.zarr"));
  torch.save({ inner: { x: sample() } }, "own.zarr");
  writeFileSync(inFolder("own.zarr/inner/notes.txt"), "mine");
  expect(() => torch.save(sample(), "own.zarr")).toThrow('"inner/notes.txt" in it is no part of the store');
  mkdirSync(inFolder("other.zarr/1"), { recursive: true });
  expect(() => torch.save(sample(), "other.zarr")).toThrow("it is a folder that is not a Zarr store");
  writeFileSync(inFolder("file.zarr"), "mine");
  expect(() => torch.save(sample(), "file.zarr")).toThrow("it is a file");
});

test.each([
  [{ zarrFormat: 1 }, "zarrFormat must be 2 or 3"],
  [{ compressor: "lzma" }, "compressor must be"],
  [{ chunks: [0, 1, 1] }, "chunks must be sizes"],
  [{ chunks: [1] }, "no tensor has that many dimensions"],
  [{ chunks: { t: 1 } }, "no dimension has that name"],
  [{ chunks: [2, 2, 2], shards: [3, 2, 2] }, "do not hold whole chunks"],
  [{ shards: true, zarrFormat: 2 }, "only Zarr 3 has shards"],
])("refuses the options %j", (options, reason) => {
  expect(() => again(sample(), options)).toThrow(reason);
});
