import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { counting, doubles, expectSame, floats, ints, longs } from "../testing/tensors.ts";

test("each constructor form", () => {
  const { FloatStorage, FloatTensor, LongStorage, LongTensor, Tensor } = torch;
  const storage = FloatStorage([0, 1, 2, 3]);
  expectSame(Tensor(), counting(0));
  expectSame(new FloatTensor(1, 2), floats([[0, 0]]));
  expectSame(LongTensor(LongStorage([2])), longs([0, 0]));
  expectSame(FloatTensor([new Set([1]), Int8Array.of(2)]), floats([[1], [2]]));
  expectSame(FloatTensor(storage), floats([0, 1, 2, 3]));
  expectSame(FloatTensor(storage, 3, LongStorage([2]), [-2]), floats([3, 1]));
  expect(
    Tensor(LongStorage([2, 3]), LongStorage([0, 2]))
      .storage()
      .size(),
  ).toBe(5);
});

test("a tensor, a storage and cdata give views", () => {
  const base = floats([1, 2, 3]);
  torch.FloatTensor(base).set([0], 7);
  torch.FloatTensor(base.storage(), 1).set([0], 8);
  torch.Tensor({ cdata: structuredClone(base.cdata) }).set([2], 9);
  expect(base.tolist()).toEqual([7, 8, 9]);
});

test.each([
  [() => torch.FloatTensor(counting(2)), "FloatTensor: cannot view float64 elements as float32"],
  [() => torch.IntTensor({ cdata: counting(2).cdata }), "cannot view float64"],
  [() => torch.Tensor({ cdata: { ...counting(2).cdata, shape: [3] } }), "out of bounds"],
  [() => torch.Tensor({ cdata: { ...counting(2).cdata, storageId: 2 ** 40 } }), "gone"],
  [() => torch.Tensor({ cdata: null }), "cdata"],
  [() => torch.Tensor(counting(2).storage(), -1, [1]), "out of bounds"],
  [() => torch.Tensor(2, "3"), "whole numbers"],
  [() => torch.Tensor("12"), 'the string "12"'],
])("a bad construction is refused: %#", (construct, message) => {
  expect(construct).toThrow(message);
});

test("instanceof goes by element type, and a subclass has its own instances", () => {
  class Image extends torch.FloatTensor {
    unit = "lux";
    get height() {
      return this.shape[0];
    }
  }
  const classesOf = (value) =>
    [torch.Tensor, torch.FloatTensor, torch.IntTensor, Image].map((Class) => value instanceof Class);
  const image = new Image(4, 5);
  expect([image.height, image.unit, image.add(1).get(3, 4)]).toEqual([4, "lux", 1]);
  expect(classesOf(image)).toEqual([true, true, false, true]);
  expect(classesOf(floats(1))).toEqual([true, true, false, false]);
  expect(classesOf(null)).toEqual([false, false, false, false]);
});

test("the default type decides what Tensor and the factories make", () => {
  torch.setDefaultTensorType(torch.IntTensor);
  const made = [torch.Tensor(1), torch.Storage(1), torch.zeros(1), torch.rand(1), counting(2).get([1])].map(
    ({ dtype }) => dtype,
  );
  torch.setDefaultDtype(torch.double);
  expect(made).toEqual(["int32", "int32", "int32", "float64", "float64"]);
  expect(() => torch.setDefaultTensorType("torch.BoolTensor")).toThrow("but got bool");
});

test("a tensor's type cannot be assigned, and JSON holds its values", () => {
  expect(() => (floats([1]).dtype = "float64")).toThrow(TypeError);
  expect(JSON.stringify({ loss: floats(2), row: ints([1]) })).toBe('{"loss":2,"row":[1]}');
});

test("a tensor's description cannot be changed from outside, even by a subclass", () => {
  class Patch extends torch.DoubleTensor {
    offset = 2;
  }
  expect(() => new Patch(2)).toThrow("offset");
  expect(() => (counting(2).offset = 1)).toThrow(TypeError);
  expect([Object.keys(counting(2)), isDeepStrictEqual(doubles([1]), doubles([2]))]).toEqual([
    ["__tensor__"],
    false,
  ]);
  expect(new (floats(1).constructor)(2).dtype).toBe("float32");
});

test("a 0-d tensor is its number to the classes' own members", () => {
  const one = longs(1);
  expect([
    counting(2, 3).size(one),
    counting(2, 3).stride({ dim: 0 }),
    torch.Storage([5, 6]).get(one),
  ]).toEqual([3, 3, 6]);
  expect(
    torch
      .Generator()
      .manualSeed(longs(2n ** 62n + 1n))
      .initialSeed(),
  ).toBe(2n ** 62n + 1n);
  expect(() => torch.manualSeed(2n ** 64n)).toThrow("64 bits");
  expect(() => torch.Generator(5)).toThrow("Generator: expected no arguments");
});
