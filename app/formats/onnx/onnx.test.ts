import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test, vi } from "vitest";
import { compareFiles } from "../../comparison/checkpoints.ts";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { withOpenFile } from "../io/open-file.ts";
import { inFolder, loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { readWholeFile } from "../whole-file.ts";
import { readOnnx } from "./read.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const pathOf = (name) => join(import.meta.dirname, "testing", name);
const fixture = (name) => readFileSync(pathOf(name));
const asLarge = (name) => withOpenFile(pathOf(name), readOnnx, Infinity);
const VALUES = JSON.parse(fixture("types.json").toString());

function replaced(name, before, after) {
  const text = fixture(name).toString("latin1");
  expect(text).toContain(before);
  return Buffer.from(text.replaceAll(before, after), "latin1");
}

// For messages that the onnx package does not write.
const varint = (value) => (value < 128 ? [value] : [(value % 128) + 128, ...varint(Math.floor(value / 128))]);
const number = (field, value) => [...varint(field * 8), ...varint(value)];
const delimited = (field, bytes) => [...varint(field * 8 + 2), ...varint(bytes.length)].concat(bytes);
const tensorOf = (...fields) => loaded("made.pb", Uint8Array.from(fields.flat()));
const modelOf = (...graph) =>
  loaded("made.onnx", Uint8Array.from([...number(1, 10), ...delimited(7, graph.flat())]));

describe("data types", () => {
  const textOf = (tensor) =>
    (tensor.dtype.startsWith("complex") ? torch.stack([tensor.real, tensor.imag], -1) : tensor)
      .tolist()
      .flat(2)
      .map((item) => (item === true ? 1 : item || 0))
      .join(" ");

  test("each has the values that the onnx package gives, raw or typed, in a small file or a large one", () => {
    const [small, large] = [torch.load(pathOf("types.onnx")), asLarge("types.onnx")];
    expect(Object.keys(small)).toHaveLength(50);
    for (const name of Object.keys(small)) {
      expect([name, large[name].memory.isEncoded, large[name].shape]).toEqual([name, true, [3, 3]]);
      for (const model of [small, large]) expect(textOf(model[name]), name).toBe(VALUES[name.split(" ")[0]]);
    }
  });

  test("those that Kindling lacks are widened, and say how they are stored", () => {
    const { BFLOAT16, FLOAT8E5M2, INT4, UINT2, FLOAT4E2M1 } = torch.load(pathOf("types.onnx"));
    const told = [BFLOAT16, FLOAT8E5M2, INT4, UINT2, FLOAT4E2M1].map((x) => [
      x.dtype,
      torch.storedAs(x)?.bytes,
    ]);
    expect(told).toEqual([
      ["bfloat16", undefined],
      ["float8_e5m2", undefined],
      ["int8", 5],
      ["uint8", 3],
      ["float32", 5],
    ]);
  });

  test("varints are found across chunks, and a wrong count is an error that names the tensor", () => {
    const values = Array.from({ length: 140_000 }, (_, index) => (index * index) % 70_001);
    const withCount = (count) =>
      withNothingEager(() =>
        tensorOf(number(1, count), number(2, 6), delimited(5, values.flatMap(varint)), delimited(8, [119])),
      );
    const tensor = withCount(values.length);
    expect(tensor.narrow(0, 131_070, 4).tolist()).toEqual(values.slice(131_070, 131_074));
    expect(tensor.equal(torch.tensor(values, { dtype: "int32" }))).toBe(true);
    expect(() => withCount(values.length - 1).clone()).toThrow(
      /"w" in .* is damaged: it has 140000 whole numbers/,
    );
  });

  test("numbers may be packed or not, and in pieces", () => {
    const one = [0, 0, 128, 63];
    const floats = tensorOf(
      delimited(1, [2, 2]),
      number(2, 1),
      [37, ...one, 37, 0, 0, 0, 64],
      delimited(4, [...one, ...one]),
    );
    expect(floats.tolist()).toEqual([
      [1, 2],
      [1, 1],
    ]);
    expect(tensorOf(number(7, 300), number(1, 2), number(2, 7), number(7, 5)).tolist()).toEqual([300, 5]);
  });

  test("a tensor that is unknown or damaged is unread, and the others are read", () => {
    const initializer = (letter, type, bytes) =>
      delimited(5, [...number(2, type), ...delimited(8, [letter]), ...delimited(9, bytes)]);
    const { a, b, c } = modelOf(initializer(97, 99, [1]), initializer(98, 1, [1]), initializer(99, 2, [7]));
    expect([a.__unread__, a.stored.bytes.tolist()]).toEqual([expect.stringContaining("data type 99"), [1]]);
    expect(b.__unread__).toContain("it has 1 bytes, but its shape [] needs 4");
    expect(c.item()).toBe(7);
  });
});

test("initializers and constants go by their names, wherever they are", () => {
  const model = torch.load(pathOf("nested.onnx"));
  const float = (shape, values) => ["float32", shape, values];
  const sparse = float(
    [2, 3],
    [
      [0, 5, 0],
      [0, 0, 6],
    ],
  );
  expect(plainly(model)).toEqual({
    weight: float(
      [2, 3],
      [
        [0, 1, 2],
        [3, 4, 5],
      ],
    ),
    empty: float([0, 2], []),
    words: [["ok"], [Uint8Array.of(255)]],
    sparse,
    "sparse constant": sparse,
    dense: float([1, 2], [[1, 2]]),
    float: float([], 0.5),
    floats: float([2], [0.5, -1]),
    int: ["int64", [], -3],
    ints: ["int64", [3], [1, -1, 300]],
    string: "é",
    strings: ["a", "b"],
    shared: float([], 0),
    "choose/then_branch/shared": float([], 1),
    "choose/else_branch/shared": float([], 2),
    inner: float([1], [7]),
    local: float([1], [8]),
  });
  expect(torch.storedAs(model.sparse).parts.indices.tolist()).toEqual([1, 5]);
  expect(model.__metadata__).toEqual({
    ir_version: 10,
    producer_name: "test",
    "opset_import.ai.onnx": 21,
    author: "someone",
  });
  expect(plainly(asLarge("nested.onnx"))).toEqual(plainly(model));
});

describe("external data", () => {
  beforeEach(() => {
    rmSync(inFolder("external.data"), { force: true });
    writeFileSync(inFolder("external.data"), fixture("external.data"));
  });

  test("gives the same tensors", () => {
    expect(plainly(torch.load(pathOf("external.onnx")))).toEqual(plainly(torch.load(pathOf("nested.onnx"))));
  });

  test("must be in the model's folder", () => {
    mkdirSync(inFolder("inner"));
    const load = (location) => () =>
      loaded("inner/model.onnx", replaced("external.onnx", "external.data", location));
    writeFileSync(inFolder("outer.data"), fixture("external.data"));
    expect(load("../outer.data")).toThrow("not a file in its own folder");
    symlinkSync(inFolder("outer.data"), inFolder("inner/external.data"));
    expect(load("external.data")).toThrow("a link that leads out of it");
  });

  test("is named if it is short or missing", () => {
    writeFileSync(inFolder("external.data"), fixture("external.data").subarray(0, 10));
    expect(() => loaded("model.onnx", fixture("external.onnx"))).toThrow(
      '"external.data": it is cut short: the tensor "weight"',
    );
    rmSync(inFolder("external.data"));
    expect(() => torch.load("model.onnx")).toThrow('its data file "external.data" is missing');
  });

  test("survives damage to the model", () =>
    expectToSurviveDamage("external.onnx", fixture("external.onnx")));
});

test("a comparison sees the graph, but not how the tensors are packed", async () => {
  const differences = async (bytes) => {
    writeFileSync(inFolder("external.data"), fixture("external.data"));
    writeFileSync(inFolder("other.onnx"), bytes);
    const [a, b] = [pathOf("nested.onnx"), "other.onnx"].map((path) =>
      readWholeFile(path, {}, { needsTensor: false }),
    );
    return (await compareFiles(a, b)).flatMap(({ name, verdicts }) => (verdicts[0] === "same" ? [] : name));
  };
  expect(await differences(fixture("external.onnx"))).toEqual([]);
  expect(await differences(replaced("nested.onnx", "OfShape", "OfShade"))).toEqual(["(nodes)"]);
  expect(await differences(replaced("nested.onnx", "\0\0\x10\x41", "\0\0\x20\x41"))).toEqual(["(z/value)"]);
});

test("a lone tensor loads as itself, and other messages are refused with advice", () => {
  const tensor = torch.load(pathOf("tensor.pb"));
  expect([plainly(tensor), tensor.__attributes__]).toEqual([
    [
      "int16",
      [2, 2],
      [
        [1, 2],
        [3, 4],
      ],
    ],
    { name: "input" },
  ]);
  expect(Object.keys(loaded("model.pb", fixture("nested.onnx")))).toContain("weight");
  expect(() => torch.load(pathOf("sequence.pb"))).toThrow("to_list");
  const node = delimited(1, [...delimited(1, [120]), ...delimited(2, [...Buffer.from("Const")])]);
  expect(() => tensorOf(node)).toThrow("tf2onnx");
  expect(() => tensorOf(number(1, 1), delimited(2, delimited(2, node)))).toThrow("tf2onnx");
  expect(() => loaded("short.onnx", fixture("nested.onnx").subarray(0, 300))).toThrow("it is cut short");
  let graph = [];
  for (let depth = 0; depth < 70; depth++) graph = delimited(1, delimited(5, delimited(6, graph)));
  expect(() => modelOf(graph)).toThrow("nested deeper than the limit");
});

test.each(["types.onnx", "nested.onnx", "tensor.pb"])("damage to %s is survived", (name) => {
  expectToSurviveDamage(name, fixture(name), { runs: 150 });
});
