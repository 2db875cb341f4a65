import h5wasm from "h5wasm/node";
import { expect, test, vi } from "vitest";
import { torch } from "../../../library/torch.ts";
import { inFolder, loaded } from "../../testing/folder.ts";
import { fixture } from "../testing/fixtures.ts";

await h5wasm.ready;
const warnings = [];
vi.spyOn(console, "warn").mockImplementation((message) => warnings.push(message));
// Its contents tell what it is, whatever its name.
const root = loaded("a.h5", fixture("fixture.nc"));

test.each([
  ["packed", "float32", [11, NaN, 12]],
  ["packed in double", "float64", [0.2, 3 * 0.1, 0.4]],
  ["packed int32", "float64", [2.5, 3.5, 2 ** 30 + 1.5]],
  ["neutral", "int16", [1, 2, 3]],
  ["whole", "float32", [1, 2, 3]],
  ["default fill", "float32", [1, 2, NaN]],
  ["filled byte", "float32", [1, NaN, 3]],
  ["unfilled byte", "uint8", [1, 255, 3]],
  ["markers", "float64", [NaN, 2, NaN]],
  ["range", "float32", [NaN, 50, NaN]],
  ["bounds", "float64", [NaN, 5, NaN]],
  ["unsigned", "uint8", [200, 129, 1]],
  ["unsigned with gaps", "float32", [200, NaN, NaN]],
  ["signed", "int8", [-56, 0, 1]],
  ["uint64", "float64", [NaN, 2 ** 63, NaN]],
  ["unfit marker", "int16", [1, 2, 3]],
  ["exact", "int64", [2n ** 60n + 1n, 2, 3]],
  ["weather", "float32", [0, 1, NaN]],
])("the variable %s is unpacked to %s", (name, dtype, values) => {
  expect([root[name].dtype, root[name].tolist()]).toEqual([dtype, values]);
});

test("integers are never rounded to make room for NaN, and an unused marker is reported", () => {
  expect(root.inexact.__unread__).toMatch(/would round.*raw: true/);
  expect(warnings).toContainEqual(expect.stringContaining('missing_value of "/unfit marker" is not used'));
});

test("an unlimited dimension is as long as its longest variable, in any group", () => {
  expect(root.time.tolist()).toEqual([10, NaN, NaN]);
  expect([root.short.shape.join(), ...root.short.flatten().tolist()]).toEqual([
    "3,2",
    1,
    2,
    NaN,
    NaN,
    NaN,
    NaN,
  ]);
  expect([root.y.shape.join(), ...root.y.flatten().tolist()]).toEqual(["2,3", 1, NaN, NaN, 2, NaN, NaN]);
  expect(root.strings).toEqual(["é", "", ""]);
});

test("dimensions and types are no members, and a variable may share a dimension's name", () => {
  expect(Object.keys(root).filter((name) => /letters|sky|_nc4/.test(name))).toEqual([]);
  expect(Object.keys(root.inner)).toEqual(["longest"]);
  expect([root.x.tolist(), root.x.__attributes__]).toEqual([[7, 8], { __dimensions__: ["y"] }]);
  expect(root.__attributes__.__dimensions__).toEqual({ time: 3, x: 3, y: 2, letters: 8 });
  expect(root.inner.__attributes__).toEqual({ __dimensions__: { x: 1 } });
  expect(root.y.__attributes__.__dimensions__).toEqual(["y", "time"]);
  expect(root.weather.__attributes__.__enum__).toEqual({ clear: 0, rain: 1, unknown: 9 });
});

test("characters are joined and decoded", () => {
  expect([root.names, root.latin]).toEqual([["größe", "", ""], "café"]);
  expect(root.__attributes__.__members__.latin.note).toBe("n");
});

test("attributes that were applied are set aside, so that nothing applies them again", () => {
  const { __encoding__: encoding, ...rest } = root.packed.__attributes__;
  expect(rest).toEqual({ units: "K", __dimensions__: ["x"] });
  const { dtype, scale_factor, add_offset, _FillValue } = encoding;
  expect([dtype, scale_factor.tolist(), add_offset.tolist(), _FillValue.tolist()]).toEqual([
    "int16",
    0.5,
    10,
    -1,
  ]);
  const { title, version, blank, none, __encoding__ } = root.__attributes__;
  expect([title, version.tolist(), blank, none]).toEqual(["Größe", 2, "", []]);
  expect(__encoding__).toMatchObject({ unlimited_dims: ["time"], _NCProperties: expect.any(String) });
});

test("raw gives what is stored", () => {
  const raw = torch.load(inFolder("a.h5"), { raw: true });
  expect([raw.packed.tolist(), raw.packed.__attributes__.scale_factor.tolist()]).toEqual([[2, -1, 4], [0.5]]);
  expect(raw.inexact.tolist()).toEqual([2n ** 60n + 1n, 2, -1]);
});

test("a file with none of NetCDF's marks is unpacked only if it is named as NetCDF", () => {
  const values = ["b.nc", "b.h5"].map((name) => {
    const file = new h5wasm.File(inFolder(name), "w");
    file.create_dataset({ name: "x", data: Int16Array.of(1, 2) }).create_attribute("scale_factor", 0.5);
    file.close();
    return torch.load(inFolder(name)).x.tolist();
  });
  expect(values).toEqual([
    [0.5, 1],
    [1, 2],
  ]);
});
