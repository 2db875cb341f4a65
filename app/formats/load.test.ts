import { describe, expect, test } from "vitest";
import { torch } from "../library/torch.ts";
import { npyFile, safetensorsFile } from "./testing/files.ts";
import { inFolder, loaded } from "./testing/folder.ts";

const six = { descr: "<f4", shape: [2, 3], data: Float32Array.of(0, 1, 2, 3, 4, 5) };

describe(".npy", () => {
  test.each([1, 2, 3])("version %i", (version) => {
    const tensor = loaded("a.NPY", npyFile({ ...six, version }));
    expect([tensor.dtype, tensor.tolist()]).toEqual([
      "float32",
      [
        [0, 1, 2],
        [3, 4, 5],
      ],
    ]);
  });

  test("Fortran order, either byte order, 0-d, empty, and Python 2", () => {
    expect(loaded("a.npy", npyFile({ ...six, fortranOrder: true })).tolist()).toEqual([
      [0, 2, 4],
      [1, 3, 5],
    ]);
    expect(loaded("a.npy", npyFile({ descr: ">i2", shape: [], data: Uint8Array.of(1, 2) })).item()).toBe(258);
    const complex = Buffer.from(Float32Array.of(1, 2).buffer).swap32();
    expect(loaded("a.npy", npyFile({ descr: ">c8", shape: [], data: complex })).item()).toEqual({
      real: 1,
      imag: 2,
    });
    expect(loaded("a.npy", npyFile({ ...six, shape: [0, 3] })).shape).toEqual([0, 3]);
    const header = "{'shape': (2L, 3L), 'fortran_order': False, 'descr': '<f4'}";
    expect(loaded("a.npy", npyFile({ ...six, header })).shape).toEqual([2, 3]);
  });

  test.each([
    [npyFile(six).subarray(0, -1), "cut short"],
    [npyFile({ ...six, shape: [2 ** 20, 2 ** 20] }), "cut short"],
    [npyFile({ ...six, shape: [2 ** 40, 2 ** 40] }), "overflows"],
    [npyFile({ ...six, shape: [-1] }), 'no valid "shape"'],
    [npyFile({ ...six, descr: "|O" }), "its pickle is damaged"],
    [npyFile({ ...six, descr: "<U3" }), "it holds text"],
    [npyFile({ ...six, version: 9 }), "format version 9"],
    [Buffer.alloc(0), "it is empty"],
  ])("a bad file is refused (%#)", (bytes, cause) => {
    expect(() => loaded("bad.npy", bytes)).toThrow(new RegExp(`^load: cannot read .*bad.npy: .*${cause}`));
  });
});

describe(".safetensors", () => {
  const tensors = {
    "fc.weight": { dtype: "F32", shape: [2, 3], data: six.data },
    flag: { dtype: "BOOL", shape: [], data: Uint8Array.of(1) },
    ["__proto__"]: { dtype: "BF16", shape: [1], data: Uint16Array.of(0x3fc0) },
  };

  test("every tensor comes under its name, at any alignment", () => {
    const result = loaded(
      "a.safetensors",
      safetensorsFile(tensors, (header) => ({ __metadata__: { format: "pt" }, ...header })),
    );
    expect(Object.entries(result).map(([name, tensor]) => [name, tensor.dtype, tensor.tolist()])).toEqual([
      [
        "fc.weight",
        "float32",
        [
          [0, 1, 2],
          [3, 4, 5],
        ],
      ],
      ["flag", "bool", true],
      ["__proto__", "bfloat16", [1.5]],
    ]);
  });

  const withFlag = (change) =>
    safetensorsFile(tensors, (header) => ({ ...header, flag: { ...header.flag, ...change } }));
  test.each([
    [safetensorsFile(tensors).subarray(0, -1), "cut short"],
    [withFlag({ shape: [2] }), '"flag" has 1 bytes'],
    [withFlag({ shape: "2" }), "no valid shape"],
    [withFlag({ data_offsets: [1, 2] }), "overlaps"],
    [safetensorsFile(tensors).fill("}", 9, 10), "not valid JSON"],
    [Buffer.from("<!doctype html>"), "a web page"],
  ])("a bad file is refused (%#)", (bytes, cause) => {
    expect(() => loaded("bad.safetensors", bytes)).toThrow(cause);
  });
});

test("a missing file or an unknown extension says so", () => {
  expect(() => torch.load("absent.npy")).toThrow(
    `load: cannot read ${inFolder("absent.npy")}: no such file or directory`,
  );
  expect(() => loaded("a.xyz", "?")).toThrow("its extension is not one of .npy, .npz");
});
