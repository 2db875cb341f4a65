import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { bytesIn } from "../encoded/testing/chunked.ts";
import { Unread } from "../members.ts";
import { inFolder } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { answers, files, unpack } from "./testing/stores.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
const store = (name, as = name.replace("/", "-")) => unpack(name, inFolder(as));
const lazily = (path) => withNothingEager(() => torch.load(path));

function edited(name, file, edit) {
  const path = store(name, "edited.zarr");
  writeFileSync(join(path, file), edit(readFileSync(join(path, file), "utf8")));
  return path;
}
const withKeys = (keys) => (text) => JSON.stringify({ ...JSON.parse(text), ...keys });

function asAnswer(value, name) {
  if (torch.isTensor(value))
    return { dtype: value.dtype, shape: value.shape, hex: bytesIn(value).toString("hex") };
  if (name !== "dates") return value instanceof Unread ? value.__unread__ : { texts: value };
  const { type, shape, bytes } = value.stored;
  return { dtype: type.replace("<M8", "datetime64"), shape, hex: bytesIn(bytes).toString("hex") };
}

describe.each([
  ["v2.zarr", "v2.zarr"],
  ["v3.zarr", "v3.zarr"],
  ["stored.zarr.zip", "stored.zarr.zip"],
  ["deflated.zip", "stored.zarr.zip"],
])("%s", (name, source) => {
  test.each([
    ["decoded as it loads", torch.load],
    ["decoded on demand", lazily],
  ])("has zarr-python's values, %s", (_, load) => {
    const root = load(store(name));
    const { records, ...expected } = answers[source];
    const found = Object.keys(expected).map((key) => {
      const value = key.split("/").reduce((group, part) => group[part], root);
      return [key, asAnswer(value, key)];
    });
    expect(Object.fromEntries(found)).toEqual(expected);
    if (records) expect(root.records.mass.tolist()).toEqual([0.5, 1.5, 2.5]);
    expect((root.x ?? root.inner.x).memory.isEncoded).toBe(load === lazily);
  });
});

test("opens by its folder or by any of its metadata files, and an array alone", () => {
  const [two, three] = [store("v2.zarr"), store("v3.zarr")];
  for (const file of [".zgroup", ".zattrs", ".zmetadata"])
    expect(torch.load(join(two, file)).scalar.item()).toBe(2.5);
  for (const path of [join(two, "scalar/.zarray"), join(three, "scalar/"), join(three, "scalar/zarr.json")])
    expect(torch.load(path).item()).toBe(2.5);
  expect(() => torch.load(join(two, "dates"))).toThrow("it holds dates");
});

test("an array is a view of the file's order, and says how it is stored", () => {
  const root = lazily(store("v3.zarr"));
  expect(root.transposed.stride()).toEqual([5, 1, 15]);
  expect(torch.storedAs(root.shards).type).toBe("zstd, in chunks of [2, 2, 1] and shards of [6, 4, 2]");
  expect(root.inner.__attributes__).toEqual({ big: 2n ** 63n, none: NaN });
  expect(root.__attributes__.__members__).toEqual({ text: { language: "en" } });
});

test("chunks in folders are found even if the metadata does not say so", () => {
  const path = edited("v2.zarr/nested", ".zarray", withKeys({ dimension_separator: undefined }));
  expect(asAnswer(torch.load(path))).toEqual(answers["v2.zarr"].nested);
});

test("consolidated metadata counts only where a folder has lost its own", () => {
  const path = edited("v2.zarr", "inner/x/.zarray", withKeys({ shape: [1, 5, 4] }));
  rmSync(join(path, "scalar"), { recursive: true });
  rmSync(join(path, "u1/.zarray"));
  unpack("v2.zarr/u2", join(path, "added"));
  const root = torch.load(join(path, ".zmetadata"));
  expect([root.inner.x.shape, root.scalar]).toEqual([[1, 5, 4], undefined]);
  expect([root.u1.dtype, root.added.dtype]).toEqual(["uint8", "uint16"]);
});

test.each([
  ["float32", '"0x3fc00000"', 1.5],
  ["bfloat16", '"0xc000"', -2],
  ["float64", "-Infinity", -Infinity],
  ["float32", '"NaN"', NaN],
  ["int32", "3.0", 3],
  ["int16", '"-4"', -4],
  ["bool", "true", true],
])("a %s may have the fill value %s", (type, spelling, expected) => {
  const edit = (text) => withKeys({ data_type: type, fill_value: "?" })(text).replace('"?"', spelling);
  expect(torch.load(edited("v3.zarr/unwritten-scalar", "zarr.json", edit)).item()).toBe(expected);
});

test.each([
  ["string", "vlen-utf8", "YWI=", "YWI="],
  ["variable_length_bytes", "vlen-bytes", "YWI=", "ab"],
  ["bytes", "vlen-bytes", [97, 98], "ab"],
])("a text of the type %s with %s may have the fill value %j", (type, codec, fill, expected) => {
  const edit = withKeys({ data_type: type, codecs: [codec], fill_value: fill });
  expect(torch.load(edited("v3.zarr/unwritten-scalar", "zarr.json", edit))).toBe(expected);
});

test("of several OME-NGFF images that share a level, the first labels it", () => {
  const edit = (text) => {
    const { multiscales } = JSON.parse(text);
    return JSON.stringify({ multiscales: [...multiscales, { ...multiscales[0], axes: ["a", "b", "c"] }] });
  };
  const { __dimensions__ } = torch.load(edited("ome2.zarr", ".zattrs", edit))[0].__attributes__;
  expect(__dimensions__).toEqual(["c", "y", "x"]);
});

test.each([
  [{ fill_value: 2 ** 31 }, "its fill value 2147483648 does not suit its type"],
  [{ data_type: "int4" }, 'its type "int4" is not supported'],
  [{ codecs: ["bytes", "zfpy"] }, 'its codec "zfpy" is not supported; in Python'],
  [{ codecs: ["zstd"] }, "none of its codecs turns elements into bytes"],
  [{ offsets: [1] }, 'its extension "offsets" is not supported'],
  [{ chunk_grid: { name: "rectilinear" } }, 'its grid "rectilinear" is not supported'],
  [{ chunk_key_encoding: { name: "v2", configuration: { separator: "/../" } } }, "separator is not valid"],
  [{ zarr_format: 4 }, "its zarr_format is 4"],
])("an array with %j is unread, and its group is read", (keys, reason) => {
  const root = torch.load(edited("v3.zarr/inner", "x/zarr.json", withKeys({ data_type: "int32", ...keys })));
  expect(root.x.__unread__).toContain(reason);
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining(reason));
});

test("what zarr-python can write and this cannot read says so", () => {
  expect(() => torch.load(store("v2.zarr/unread-lzma"))).toThrow('its codec "lzma" is not supported');
  expect(() => torch.load(store("v3.zarr/unread-packed-shards"))).toThrow("a codec that packs whole shards");
});

test.each(["xarray2.zarr", "xarray3.zarr"])("%s has its dimensions, coordinates and markers", (name) => {
  const { heat, rain, time, town, __attributes__ } = torch.load(store(name));
  expect(heat.__attributes__).toEqual({ units: "K", _FillValue: NaN, __dimensions__: ["time", "town"] });
  expect(heat.__attributes__.__coordinates__.time).toBe(time);
  expect([heat.__attributes__.__coordinates__.town, town]).toEqual([town, ["Oslo", "Bodø"]]);
  expect(time.__attributes__.units).toMatch(/^days since 2020-01-01/);
  expect([rain.tolist(), rain.__attributes__._FillValue]).toEqual([[-99, 4], -99]);
  expect(__attributes__).toEqual({ title: "Weather" });
});

test.each(["ome2.zarr", "ome3.zarr"])("%s has its axes and their scales", (name) => {
  const { __dimensions__, __coordinates__ } = torch.load(store(name))[0].__attributes__;
  expect([__dimensions__, Object.keys(__coordinates__)].join(" ")).toBe("c,y,x y,x");
  expect(__coordinates__.y.tolist()).toEqual([10, 10.5, 11, 11.5, 12]);
  expect(__coordinates__.x.__attributes__.units).toBe("micrometer");
});

test.each([
  ["v2.zarr/scaled", ".zarray"],
  ["v2.zarr/records", ".zarray"],
  ["v2.zarr/lz4", "0.0"],
  ["v3.zarr/shards-nested", "zarr.json"],
  ["v3.zarr/shards-unchecked", "c/0/0/0"],
  ["v3.zarr/sharded-texts", "c/0"],
  ["ome3.zarr", "zarr.json"],
])("%s survives damage to its %s", (name, file) => {
  const path = store(name, "damaged.zarr");
  const load = (bytes) => {
    writeFileSync(join(path, file), bytes);
    return torch.load(path);
  };
  expectToSurviveDamage(name, readFileSync(join(path, file)), { load, runs: 60 });
});

test.each(["stored.zarr.zip", "deflated.zip"])("%s survives damage", (name) => {
  expectToSurviveDamage(name, Buffer.from(files[name], "hex"), { runs: 100 });
});
