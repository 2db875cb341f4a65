import { unzipSync } from "fflate";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { unwritten } from "../encoded/testing/chunked.ts";
import { withExtras } from "../extras.ts";
import { storedAsOf, withStoredAs } from "../stored-as.ts";
import { inFolder, loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { Unpacker } from "./unpack.ts";

const warnings = [];
vi.spyOn(console, "warn").mockImplementation((message) => warnings.push(message));
const files = unzipSync(readFileSync(new URL("testing/files.zip", import.meta.url)));
const opened = (name) => loaded(name, files[name]);

describe.each(["classic.nc", "offset.nc", "cdf5.nc", "hdf5.nc"])("%s", (file) => {
  test("has netCDF4's values, whether or not they are decoded as it loads", () => {
    const lazy = withNothingEager(() => opened(file));
    expect(lazy.packed.memory.isEncoded).toBe(true);
    for (const root of [opened(file), lazy])
      expect(plainly(root)).toEqual({
        x: ["float32", [3], [10, 20, 30]],
        lone: ["int16", [], 7],
        unsigned: ["uint8", [3], [200, 0, 1]],
        markers: ["float64", [3], [NaN, NaN, 12]],
        time: ["float64", [2], [0.5, 1.5]],
        packed: [
          "float32",
          [2, 3],
          [
            [11, NaN, 12],
            [13, 14, 15],
          ],
        ],
        flags: [
          "int8",
          [2, 3],
          [
            [1, 2, 3],
            [4, 5, 6],
          ],
        ],
        partly: ["float64", [2], [5, NaN]],
        names: ["café", ""],
        word: "hello",
      });
  });

  test("labels each variable, and says how it is packed", () => {
    const root = opened(file);
    const { units, __dimensions__, __coordinates__, __encoding__ } = root.packed.__attributes__;
    expect([units, __dimensions__, __encoding__.dtype]).toEqual(["K", ["time", "x"], "int16"]);
    expect(Object.entries(__coordinates__).map(([name, values]) => [name, values === root[name]])).toEqual([
      ["time", true],
      ["x", true],
    ]);
    const { type, parts } = torch.storedAs(root.packed);
    expect([type, parts.packed.select(0, 0).tolist()]).toEqual(["scaled int16", [2, -1, 4]]);
    expect(plainly(root.__attributes__)).toMatchObject({
      title: "Größe",
      version: ["int32", [], 2],
      bounds: ["float64", [2], [0.5, 2]],
      blank: "",
      ___dimensions__: "own",
      __dimensions__: { time: 2, x: 3, letters: 5 },
      __encoding__: { unlimited_dims: ["time"] },
      __members__: { word: { note: "n", __dimensions__: ["letters"] } },
    });
  });
});

test("CDF-5 has unsigned and 64-bit integers", () => {
  const root = opened("wide.nc");
  expect(
    Object.values(root).map((each) => [each.dtype, each.tolist()[1], each.__attributes__.step.item()]),
  ).toEqual([
    ["uint8", 253, 3],
    ["uint16", 65533, 3],
    ["uint32", 2 ** 32 - 3, 3],
    ["int64", 2n ** 63n - 3n, 3],
    ["uint64", 2n ** 64n - 3n, 3],
  ]);
});

test("a lone variable's records are not padded", () => {
  expect(opened("lone.nc").v.flatten().tolist()).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
});

test.each([
  ["classic.nc", 8],
  ["cdf5.nc", 12],
])("a streamed %s has as many records as are whole", (file, end) => {
  const streamed = Buffer.from(files[file]).fill(255, 4, end);
  expect(loaded(file, streamed).time.tolist()).toEqual([0.5, 1.5]);
  expect(loaded(file, streamed.subarray(0, -9)).time.tolist()).toEqual([0.5]);
});

test("raw gives what is stored", () => {
  opened("classic.nc");
  const { packed, names } = torch.load("classic.nc", { raw: true });
  expect([packed.tolist()[0], packed.__attributes__.scale_factor.tolist()]).toEqual([[2, -1, 4], [0.5]]);
  expect(names.tolist()[0]).toEqual([99, 97, 102, 0xe9, 0]);
});

test("a large file's variables are left in it", () => {
  const bytes = Buffer.from(files["lone.nc"]);
  bytes.writeUInt32BE(1e8, 4);
  writeFileSync(inFolder("large.nc"), bytes);
  truncateSync(inFolder("large.nc"), bytes.length + 3e8);
  const { v } = torch.load("large.nc");
  expect([v.memory.isEncoded, v.dtype, v.shape.join()]).toEqual([true, "int8", "100000000,3"]);
  expect(v.select(0, 2).tolist()).toEqual([6, 7, 8]);
  expect(warnings.at(-1)).toMatch(/"\/v" is left as integers.*any -127 in it/);
});

test("a large file's small variables are read without the rest of each record", () => {
  const bytes = Buffer.from(files["classic.nc"]);
  // With more letters, "names" makes each record 100 KB long.
  bytes.writeUInt32BE(3000, 4);
  bytes.writeUInt32BE(100_000, bytes.indexOf("letters") + 8);
  writeFileSync(inFolder("spread.nc"), bytes);
  truncateSync(inFolder("spread.nc"), bytes.length + 3001 * 100_024);
  const { time, partly, names } = torch.load("spread.nc");
  expect([time.memory.isEncoded, time.sum().item(), partly.dtype, partly.sum().item()]).toEqual([
    true,
    0.5,
    "int32",
    5,
  ]);
  expect(warnings).not.toContainEqual(expect.stringContaining("partly"));
  expect(names.__unread__).toMatch(/limit of 128 MiB/);
});

describe("unpacking", () => {
  const unpack = (stored, attributes) =>
    new Unpacker().unpack(stored, {
      name: "x",
      attributes: new Map(Object.entries(attributes)),
      isFilled: true,
    }).value;
  const number = (value, dtype) => torch.tensor(value, { dtype });

  test.each([
    ["float32", {}, "float32", false],
    ["int16", { _FillValue: number(-1, "int16") }, "float32", false],
    ["uint32", { valid_max: number(9, "uint32") }, "float64", false],
    [
      "int64",
      { _FillValue: number(-(2n ** 63n), "int64"), scale_factor: number(2, "float64") },
      "float64",
      false,
    ],
    ["uint64", { missing_value: torch.arange(1, 30), add_offset: number(0.5, "float64") }, "float64", false],
    ["int32", {}, "int32", true],
    ["int64", { _FillValue: number(-1, "int64") }, "int64", true],
  ])("%s with %o becomes %s at any size, with no pass", (dtype, attributes, expected, warns) => {
    warnings.length = 0;
    const [small, vast] = [2, 1 << 20].map((length) =>
      unpack(unwritten([length, length], [2, 2 ** 10], dtype), attributes),
    );
    expect([small.dtype, vast.dtype, warnings.length]).toEqual([expected, expected, Number(warns)]);
    expect(vast.select(0, 5).narrow(0, 0, 2).tolist()).toEqual(small.tolist()[0]);
  });

  test("a 64-bit marker is told from its neighbours", () => {
    const values = unpack(number([2n ** 60n, 2n ** 60n + 1n], "int64"), {
      _FillValue: number(2n ** 60n + 1n, "int64"),
    });
    expect(values.tolist()).toEqual([2 ** 60, NaN]);
  });

  test("a comparison can tell a marker from a stored NaN", () => {
    const [, [[, stored]]] = withExtras(() =>
      unpack(number([1, NaN, -9], "float32"), { _FillValue: number(-9, "float32") }),
    );
    expect(stored.tolist()).toEqual([0, 0, -9]);
  });
});

test.each([
  [files["classic.nc"].subarray(0, -9), /cut short: the variable "\w+" needs/],
  [Buffer.from("\x0e\x03\x13\x01...."), /HDF4.*h4toh5/],
  ["something else", /does not start as a NetCDF file does/],
])("a refusal gives its cause: %#", (bytes, cause) => {
  expect(() => loaded("other.nc", bytes)).toThrow(cause);
});

test.each(["classic.nc", "cdf5.nc"])("%s survives damage", (name) => {
  expectToSurviveDamage(name, files[name]);
});

test("a packed variable's type, by which it is compared, is the same however it is compressed", () => {
  const stored = withStoredAs(torch.arange(3).to("int16"), { type: "gzip, in chunks of [3]", bytes: 5 });
  const attributes = new Map([["scale_factor", "0.5"]]);
  const { value } = new Unpacker().unpack(stored, { name: "/a", attributes, isFilled: true });
  expect(storedAsOf(value)).toMatchObject({ type: "scaled int16", bytes: 5 });
});
