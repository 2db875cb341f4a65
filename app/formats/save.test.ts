import { chmodSync, lstatSync, readFileSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { describe, expect, test, vi } from "vitest";
import { torch } from "../library/torch.ts";
import { DTYPES } from "../protocol/dtype.ts";
import { watchStopFlag } from "../torch/host.ts";
import { LAYOUTS, counting, doubles } from "../torch/testing/tensors.ts";
import { leavesOf, unread, withHidden } from "./members.ts";
import { fixture, folder, inFolder, loaded, plainly, saved } from "./testing/folder.ts";
import { membersInPython } from "./testing/pickles.ts";

const again = (name, value) => loaded(name, saved(name, value));
const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});

describe.each([".npz", ".safetensors", ".pt", ".t7"])("%s", (extension) => {
  const name = `a${extension}`;
  const lacks = { ".npz": /bfloat|float8/, ".safetensors": /complex128/ }[extension];

  test("every type comes back, from any layout", () => {
    for (const layout of Object.values(LAYOUTS)) {
      const types = DTYPES.filter((dtype) => !lacks?.test(dtype));
      const tensors = Object.fromEntries(types.map((dtype) => [dtype, layout(counting(2, 3, 2).to(dtype))]));
      const value = { ...tensors, ["__proto__"]: doubles([NaN, -0, Infinity]), "é/x": counting(0, 3) };
      expect(plainly(again(name, value))).toEqual(plainly(value));
    }
  });

  test("a slice takes only its own bytes, and a tensor larger than a piece is whole", () => {
    const large = counting(3, 700001);
    expect(saved(name, { row: large.get(1, torch.slice(0, 4)) }).length).toBeLessThan(1500);
    expect(again(name, { large: large.t() }).large.equal(large.t())).toBe(true);
  });

  test("a value that cannot be saved is named, and the old file stays", () => {
    const before = saved(name, { a: counting(2) });
    expect(() => torch.save({ a: counting(1e6), b: { c: Math.max } }, name)).toThrow(
      /^save: cannot write .*"b.c" is a function/,
    );
    expect(readFileSync(inFolder(name))).toEqual(before);
    expect(readdirSync(folder).filter((file) => file.endsWith(".tmp"))).toEqual([]);
  });
});

describe.each([".pt", ".t7"])("%s", (extension) => {
  test("keeps nesting, plain values, cycles and shared storage", () => {
    const base = counting(6);
    const value = {
      list: [1, -2.5, 2 ** 40, "é", true, null, { a: 1 }],
      map: new Map([[true, 2]]),
      base,
      odd: base.get(torch.slice(1, null, 2)),
    };
    value.self = value;
    const result = again(`a${extension}`, value);
    expect([result.list, result.map, result.self === result]).toEqual([value.list, value.map, true]);
    result.odd.zero_();
    expect(result.base.tolist()).toEqual([0, 0, 2, 0, 4, 0]);
  });

  test("views that overlap stay views of one storage, and a transposed one keeps its strides", () => {
    const base = counting(8);
    const parts = [
      [1, 4],
      [3, 6],
    ].map(([start, end]) => base.get(torch.slice(start, end)));
    const [first, second, turned] = again(`a${extension}`, [...parts, counting(2, 3).t()]);
    first.zero_();
    expect([second.tolist(), second.storage().size(), turned.stride()]).toEqual([[0, 4, 5], 5, [1, 3]]);
  });

  test("a member that was never read refuses the save", () => {
    expect(() => torch.save({ odd: unread("of a reason") }, `a${extension}`)).toThrow(
      /"odd" would be lost.* because of a reason/,
    );
  });

  test("an expanded tensor is saved once over", () => {
    expect(again(`a${extension}`, counting(2, 1).expand(2, 2 ** 40)).get(1, -1)).toBe(1);
  });
});

test("a flat format joins nested names, and stores numbers as 0-d tensors", () => {
  expect(plainly(again("a.safetensors", { layers: [{ bias: doubles([1]) }], step: 3 }))).toEqual({
    "layers.0.bias": ["float64", [1], [1]],
    step: ["int64", [], 3],
  });
  expect(() => torch.save({ "a.b": 1, a: { b: 2 } }, "a.npz")).toThrow('both be named "a.b"');
  expect(() => torch.save({ a: counting(1), b: counting(1) }, "a.npy")).toThrow("holds one tensor");
});

test("a container is saved under each of its names, and a list of numbers as a vector", () => {
  const weights = { w: doubles([1]) };
  expect(plainly(again("a.npz", { model: weights, ema: weights, loss: [1, 0.5] }))).toEqual(
    plainly({ "model.w": weights.w, "ema.w": weights.w, loss: doubles([1, 0.5]) }),
  );
  expect(again("a.npy", [[1, 2]]).tolist()).toEqual([[1, 2]]);
  weights.self = weights;
  expect(Object.keys(again("a.npz", weights))).toEqual(["w"]);
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining('left out "self"'));
});

test("containers that share containers do not multiply", () => {
  let graph = { leaf: counting(1) };
  for (let level = 0; level < 60; level++) graph = { left: graph, right: graph };
  expect(leavesOf(again("a.pt", graph))).toHaveLength(2);
});

test("what .pt cannot keep is named", () => {
  torch.save({ __class__: "argparse.Namespace" }, "a.pt");
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining("argparse.Namespace are saved as plain"));
});

test("in .t7 attributes become members, and the saved value stays as it was", () => {
  const value = { a: withHidden(counting(1), "__attributes__", { scale: doubles([2]) }) };
  expect(plainly(again("a.t7", value)["a.__attributes__"])).toEqual(plainly({ scale: doubles([2]) }));
  expect(Object.keys(value)).toEqual(["a"]);
  torch.save([value.a], "a.t7");
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining('left out "0.__attributes__.scale"'));
  const fromPyTorch = again("a.pt", [value.a]);
  expect(() => torch.save(fromPyTorch, "a.t7")).toThrow('the tensor "0.__attributes__.scale" would be lost');
});

test.each([".npz", ".safetensors", ".pt", ".t7"])("%s leaves out a member that is no array", (extension) => {
  const value = { w: counting(1), link: unread("it leads nowhere", {}, { type: "a link" }) };
  expect(Object.keys(again(`a${extension}`, value))).toEqual(["w"]);
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining('left out "link"'));
  expect(Object.keys(value)).toEqual(["w", "link"]);
});

describe("a checkpoint in a flat format", () => {
  const checkpoint = () => loaded("training.pt", fixture("training.pt"));

  test.each([".npz", ".safetensors"])("%s keeps Python's floats", (extension) => {
    const { model, epoch, hyperparameters, containers, scalars } = checkpoint();
    const result = again(`a${extension}`, { model, epoch, hyperparameters, list: containers[6] });
    const names = ["epoch", "hyperparameters.rate", "hyperparameters.layers", "list"];
    expect(names.map((name) => result[name].dtype)).toEqual(["int64", "float64", "int64", "float64"]);
    scalars.length = 2;
    expect(again(`a${extension}`, { scalars }).scalars.dtype).toBe("float64");
    expect(again("a.npy", containers[6]).dtype).toBe("float64");
  });

  test("safetensors says that it came from PyTorch, and has its text", () => {
    const { model, dtype } = checkpoint();
    expect(again("a.safetensors", model).__metadata__).toEqual({ format: "pt" });
    const file = saved("a.safetensors", { ...model, dtype }, { metadata: { alpha: "16" } });
    expect(loaded("a.safetensors", file).__metadata__).toEqual({
      alpha: "16",
      format: "pt",
      dtype: "torch.float16",
    });
  });
});

test("an object that shares tensors with a safetensors file has its metadata", () => {
  const file = saved("a.safetensors", { w: counting(1), b: counting(1) }, { metadata: { alpha: "16" } });
  const weights = loaded("a.safetensors", file);
  expect(again("b.safetensors", { ...weights, w: weights.w.mul(2) }).__metadata__).toEqual({ alpha: "16" });
  delete weights.__metadata__;
  expect(again("b.safetensors", weights).__metadata__).toBeUndefined();
});

test("numerals are text beside other text, or if their file had them so", () => {
  const names = again("a.safetensors", { 0: counting(1) });
  const members = membersInPython(saved("a.pt", { vocabulary: { 10: 1, a: 2 }, labels: { 0: "a" }, names }));
  expect([members.vocabulary, members.labels]).toEqual(['{"10": 1, "a": 2}', '{0: "a"}']);
  expect(members.names).toMatch(/^{"0": /);
});

test(".npy widens a type that NumPy lacks, and says so", () => {
  expect(plainly(again("a.npy", doubles(1.5).bfloat16()))).toEqual(["float32", [], 1.5]);
  expect(warnings).toHaveBeenLastCalledWith(expect.stringContaining("NumPy has no bfloat16"));
});

test("safetensors' metadata survives loading and saving", () => {
  const first = loaded("a.safetensors", saved("a.safetensors", counting(1), { metadata: { format: "pt" } }));
  expect([Object.keys(first), again("b.safetensors", first).__metadata__]).toEqual([
    ["tensor"],
    { format: "pt" },
  ]);
});

test("more entries than a plain zip can count", () => {
  const many = { ...Array.from({ length: 66000 }, (_, index) => index) };
  expect(again("many.npz", many)[65999].item()).toBe(65999);
});

test("saving follows a link, and keeps the file's permissions", () => {
  torch.save(counting(1), "real.npy");
  chmodSync(inFolder("real.npy"), 0o640);
  symlinkSync("real.npy", inFolder("link.npy"));
  torch.save(counting(2), "link.npy");
  expect([torch.load("real.npy").shape, lstatSync(inFolder("link.npy")).isSymbolicLink()]).toEqual([
    [2],
    true,
  ]);
  expect(statSync(inFolder("real.npy")).mode & 0o777).toBe(0o640);
});

test("Stop ends a save or a load, and the old file stays", () => {
  const [before, value] = [saved("stop.pt", counting(2)), counting(9)];
  const flags = new Int32Array(new SharedArrayBuffer(4)).fill(1);
  watchStopFlag(flags);
  expect(() => torch.save(value, "stop.pt")).toThrow(/^stopped$/);
  expect(() => torch.load("stop.pt")).toThrow(/^stopped$/);
  flags[0] = 0;
  expect(readFileSync(inFolder("stop.pt"))).toEqual(before);
});

test("a mistaken call says what to do", () => {
  expect(() => torch.save("a.pt", counting(1))).toThrow("the value comes first");
  expect(() => torch.save(counting(1), "a.xyz")).toThrow("its extension is not one of .npy");
  expect(() => torch.save(counting(1), "absent/a.pt")).toThrow("no such file or directory");
  expect(() => torch.save(counting(1), "a.pt", { level: 9 })).toThrow('unknown option "level"');
});
