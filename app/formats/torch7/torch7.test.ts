import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { counting } from "../../torch/testing/tensors.ts";
import { storedTypeOf } from "../stored-types.ts";
import { loaded, plainly } from "../testing/folder.ts";

/** An ascii file, with | for each line's end. */
const ascii = (text) => loaded("a.t7", `${text.replaceAll("|", "\n")}\n`);
const named = (text) => `${text.length}|${text}`;
const object = (index, name, version = 1) => `4|${index}|${named(`V ${version}`)}|${named(name)}`;

test("an ascii tensor from a GPU, with an offset", () => {
  const storage = `${object(2, "torch.CudaStorage")}|4|9 -inf -nan 1.5e+3`;
  expect(plainly(ascii(`${object(1, "torch.CudaTensor")}|1|3|1|2|${storage}`))).toEqual([
    "float32",
    [3],
    [-Infinity, NaN, 1500],
  ]);
  expect(ascii(`${object(1, "torch.LongStorage")}|1|9007199254740993`).tolist()).toEqual([2n ** 53n + 1n]);
  expect(ascii(`${object(1, "torch.CharStorage")}|3|a|b`).string()).toBe("a\nb");
});

test("a table is an array when its keys run from 1, and a function is data", () => {
  expect(ascii("3|1|2|1|2|5|1|1|1|1|7")).toEqual([7, true]);
  expect(ascii(`3|1|2|2|${named("f")}|8|2|${named("code")}|3|3|0|1|5|3|3`)).toEqual({
    f: { __class__: "function", code: new Uint8Array(Buffer.from("code")), upvalues: {} },
    5: {},
  });
});

test("functions, tds containers and a GPU's tensors are saved as they came", () => {
  const tensor = `${object(4, "torch.CudaTensor")}|1|1|1|2|${object(5, "torch.CudaStorage")}|2|7 8`;
  const members = [
    `8|2|${named("code")}|3|3|1|1|1|${tensor}`,
    `${object(6, "tds.Vec")}|1|1|9`,
    `${object(7, "tds.Hash")}|1|1|1|1|9`,
    `3|8|1|2|${named("__class__")}|2|${named("text")}`,
    `${object(9, "Box")}|3|10|1|2|${named("__class__")}|2|${named("text")}`,
  ];
  const bytes = torch.serialize(
    ascii(`3|1|5|${members.map((text, index) => `1|${index + 1}|${text}`).join("|")}`),
  );
  const result = torch.deserialize(bytes);
  const [{ __class__, upvalues }, ...others] = result;
  expect([__class__, upvalues[0].tolist(), upvalues[0].storage().tolist()]).toEqual([
    "function",
    [8],
    [7, 8],
  ]);
  expect(others).toEqual([
    [9],
    [9],
    { __class__: "text" },
    { __class__: "Box", __state__: { __class__: "text" } },
  ]);
  expect([storedTypeOf(upvalues, 0), ...[1, 2, 3].map((index) => storedTypeOf(result, index))]).toEqual([
    "torch.CudaTensor",
    "tds.Vec",
    "tds.Hash",
    "table",
  ]);
  expect(Buffer.from(bytes).toString("latin1")).toContain("\x08\0\0\0\x02\0\0\0\x04\0\0\0code");
});

test("a registered class is rebuilt without running its code, and any other stays data", () => {
  class Point {
    constructor() {
      throw new Error("constructed");
    }
    set x(_) {
      throw new Error("set");
    }
  }
  torch.newMetatable("test.Point", Point, { version: 3 });
  const fields = `3|2|1|2|${named("x")}|1|5`;
  const [point, other] = ["test.Point", "nn.Other"].map((name) => ascii(`${object(1, name, 2)}|${fields}`));
  expect([point instanceof Point, point.x, other]).toEqual([
    true,
    5,
    { __class__: "nn.Other", __version__: 2, x: 5 },
  ]);

  const bytes = torch.serialize([point, other]);
  expect(torch.deserialize(bytes)).toStrictEqual([point, other]);
  expect(Buffer.from(bytes).toString("latin1")).toMatch(/V 3.{4}test\.Point.*V 2.{4}nn\.Other/s);
});

test("a tensor is written as Torch7 lays it out", () => {
  const ints = (...values) => Buffer.from(Int32Array.from(values).buffer);
  const header = (index, name) => [
    ints(4, index, 3),
    Buffer.from("V 1"),
    ints(name.length),
    Buffer.from(name),
  ];
  const expected = [
    ...header(1, "torch.IntTensor"),
    ints(1, 2, 0, 1, 0, 1, 0),
    ...header(2, "torch.IntStorage"),
    ints(2, 0, 7, 8),
  ];
  expect(torch.serialize(torch.IntTensor([7, 8]))).toEqual(Buffer.concat(expected));
});

test("what Lua cannot hold is refused, and bytes may come as a storage", () => {
  expect(() => torch.serialize(torch.Generator())).toThrow("cannot be saved");
  expect(torch.deserialize(torch.ByteStorage(torch.serialize(counting(2)))).tolist()).toEqual([0, 1]);
  expect(() =>
    ascii(`${object(1, "torch.IntTensor")}|1|3|1|1|${object(2, "torch.IntStorage")}|2|1 2`),
  ).toThrow("out of bounds");
});

test("an object whose state is not a table keeps it, even if that is itself", () => {
  const result = ascii(`${object(1, "Loop")}|4|1`);
  expect(result.__state__).toBe(result);
});

test("an ascii file reads the same however its lines end", () => {
  const lines = `3|1|1|2|${named("a b")}|${object(2, "torch.IntTensor")}|1|2|1|1|${object(3, "torch.IntStorage")}|2|7 8`;
  for (const end of ["\n", "\r\n", " \n"]) {
    for (const last of ["", end])
      expect(loaded("a.t7", lines.replaceAll("|", end) + last)["a b"].tolist()).toEqual([7, 8]);
  }
});

test("a file that zeros have overwritten is refused", () => {
  expect(() => loaded("a.t7", Buffer.alloc(64))).toThrow("60 bytes follow its value");
  expect(() => loaded("a.t7", Buffer.from(torch.serialize({ a: 1, b: 2 })).fill(0, 33))).toThrow("nil key");
});
