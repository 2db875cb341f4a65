import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { counting } from "../testing/tensors.ts";

test("a registered class has a name, a version and an ancestry", () => {
  class Shape {
    sides = 0;
  }
  class Square extends Shape {}
  class Tile extends Square {}
  torch.newMetatable("test.Shape", Shape);
  torch.newMetatable("test.Square", Square, { version: 3 });
  expect(
    [new Tile(), new Shape(), {}, 5, null].map((value) => [torch.typename(value), torch.version(value)]),
  ).toEqual([
    ["test.Square", 3],
    ["test.Shape", 1],
    [undefined, undefined],
    [undefined, undefined],
    [undefined, undefined],
  ]);
  expect(
    ["test.Shape", "torch.Tensor", "test.Unknown"].map((name) => torch.isTypeOf(new Tile(), name)),
  ).toEqual([true, false, false]);
  expect(Object.keys(torch.factory("test.Shape")())).toEqual([]);
  expect(torch.setMetatable({}, "test.Square")).toBeInstanceOf(Shape);

  expect(torch.newMetatable("test.Shape", Shape)).toBe(Shape);
  expect(() => torch.newMetatable("test.Shape", Tile)).toThrow("another class is already registered");
  expect(() => torch.newMetatable("test.Other", Shape)).toThrow('already registered as "test.Shape"');
  expect(() => torch.newMetatable("torch.IntTensor", torch.IntTensor)).toThrow("already registered");
  expect(() => torch.setMetatable({}, "test.Unknown")).toThrow("no class is registered");
  expect(() => torch.setMetatable({}, "torch.IntTensor")).toThrow("cannot become");
});

test("a registered tensor class makes blanks that work", () => {
  class Mask extends torch.ByteTensor {}
  torch.newMetatable("test.Mask", Mask);
  const blank = torch.factory("test.Mask")();
  expect([torch.typename(blank), blank.shape, torch.checkType(blank, "torch.ByteTensor")]).toEqual([
    "test.Mask",
    [0],
    true,
  ]);
  expect([torch.Timer(), torch.ones(1, "uint16").storage()].map(torch.typename)).toEqual([
    "torch.Timer",
    "torch.UInt16Storage",
  ]);
});

test("torch.class runs the nearest __init once", () => {
  const Base = torch.class("test.Base");
  const Derived = torch.class("test.Derived", "test.Base");
  Base.prototype.__init = function (...values) {
    this.calls = [...(this.calls ?? []), values];
  };
  expect([Derived(1, 2).calls, new Derived(3).calls]).toEqual([[[1, 2]], [[3]]]);
  expect([torch.typename(Derived()), Derived() instanceof Base]).toEqual(["test.Derived", true]);
});

test("a storage has one identity through every view of it", () => {
  const tensor = counting(3);
  const storages = [
    tensor,
    tensor.narrow(0, 1, 1),
    torch.Tensor({ cdata: tensor.cdata }),
    tensor.clone(),
  ].map((view) => view.storage());
  expect(storages.map((storage) => torch.isEqual(storage, storages[0]))).toEqual([true, true, true, false]);
  expect(new Set([...storages, tensor, tensor].map(torch.pointer)).size).toBe(3);
  expect(() => torch.pointer(5)).toThrow("expected an object");
});
