import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { zipSync } from "fflate";
import { beforeEach, expect, test, vi } from "vitest";
import { torch } from "../library/torch.ts";
import { counting, doubles } from "../torch/testing/tensors.ts";
import { withHidden } from "./members.ts";
import { npyFile, safetensorsFile } from "./testing/files.ts";
import { inFolder, plainly, saved } from "./testing/folder.ts";
import { convert } from "./convert.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
beforeEach(() => void warnings.mockClear());
const warned = () => warnings.mock.calls.join("\n");

/** Converts the file through each of the extensions in turn, and loads the last. */
function through(input, ...extensions) {
  for (const [step, extension] of extensions.entries()) {
    const output = `step${step}${extension}`;
    rmSync(inFolder(output), { force: true });
    convert(input, output, {});
    input = output;
  }
  return torch.load(input);
}

function written(name, bytes) {
  writeFileSync(inFolder(name), bytes);
  return name;
}

const holding = (value, name = "in.pt", options = {}) => written(name, saved(name, value, options));

test("a checkpoint's plain values become a safetensors file's metadata, which says that it came from PyTorch", () => {
  const checkpoint = {
    w: doubles([1]),
    epoch: 3,
    run: "é",
    classes: ["a", "b"],
    seed: 2n ** 70n,
    none: null,
    format: "v2",
  };
  const result = through(holding(checkpoint), ".safetensors");
  expect(plainly(result)).toEqual({ w: ["float64", [1], [1]], epoch: ["int64", [], 3] });
  expect(result.__metadata__).toEqual({
    format: "pt",
    format_: "v2",
    run: "é",
    classes: '["a","b"]',
    seed: "1180591620717411303424",
    none: "null",
  });
  expect(warned()).toBe("");
  expect(through(holding({ w: counting(1) }, "in.npz"), ".safetensors").__metadata__).toBeUndefined();
});

test("text goes into an .npz, and what has no place is named", () => {
  const result = through(holding({ w: counting(1), classes: ["a", "bc"], none: null }), ".npz");
  expect([Object.keys(result), result.classes]).toEqual([
    ["w", "classes"],
    ["a", "bc"],
  ]);
  expect(warned()).toContain('left out "none"');
});

test("a Python float stays a float, and the versions of modules stay behind", () => {
  const one = "G\x3f\xf0\0\0\0\0\0\0";
  const text = (word) => `U${String.fromCharCode(word.length)}${word}`;
  const versions = `}${text("_metadata")}}${text("")}}${text("version")}K\x01sss`;
  const pickle = `\x80\x02ccollections\nOrderedDict\n)R${text("lr")}${one}s${versions}b.`;
  for (const extension of [".safetensors", ".npz"])
    expect(plainly(through(written("in.pt", Buffer.from(pickle, "latin1")), extension))).toEqual({
      lr: ["float64", [], 1],
    });
  expect(through("in.pt", ".t7")).toEqual({ lr: 1 });
});

test.each([".pt", ".npz", ".t7", ".safetensors"])("metadata comes back from %s", (extension) => {
  const input = holding({ w: counting(2) }, "in.safetensors", { metadata: { format: "pt", alpha: "16" } });
  const result = through(input, extension, ".safetensors");
  expect([plainly(result), result.__metadata__]).toEqual([
    plainly({ w: counting(2) }),
    { format: "pt", alpha: "16" },
  ]);
});

test.each([".safetensors", ".npz", ".t7"])(
  "a tensor's attribute that is a tensor gets into %s",
  (extension) => {
    const input = holding({ w: withHidden(counting(2), "__attributes__", { scale: doubles([0.5]) }) });
    expect(plainly(through(input, extension, ".npz"))).toMatchObject(
      plainly({ w: counting(2), "w.__attributes__.scale": doubles([0.5]) }),
    );
    expect(() => through(input, ".npy")).toThrow('the tensor "w.__attributes__.scale" would be lost');
  },
);

test("a container goes under each of its names, and a cycle is no obstacle", () => {
  const block = { w: counting(1) };
  const model = { a: block, b: block };
  const root = { model, ema: model, note: "x" };
  root.self = root;
  expect(Object.keys(through(holding(root), ".safetensors"))).toEqual([
    "model.a.w",
    "model.b.w",
    "ema.a.w",
    "ema.b.w",
  ]);
});

const SCALES = safetensorsFile({
  w: { dtype: "U8", shape: [1], data: Uint8Array.of(1) },
  scales: { dtype: "F8_E8M0", shape: [2], data: Uint8Array.of(126, 127) },
  packed: { dtype: "F4", shape: [1, 4], data: Uint8Array.of(1, 2) },
});

const UNKNOWN = safetensorsFile({
  w: { dtype: "U8", shape: [1], data: Uint8Array.of(1) },
  scales: { dtype: "F3", shape: [2], data: Uint8Array.of(126) },
});

test("small floats keep their type where the format has it, and are float32 elsewhere", () => {
  const input = written("in.safetensors", SCALES);
  const { scales, packed } = through(input, ".pt", ".safetensors");
  expect([scales, packed].map((x) => [torch.storedAs(x).type, x.tolist()])).toEqual([
    ["float8_e8m0fnu", [0.5, 1]],
    ["float4_e2m1fn_x2", [[0.5, 0, 1, 0]]],
  ]);
  expect(plainly(through(input, ".npz").scales)).toEqual(["float32", [2], [0.5, 1]]);
});

test("a tensor that is not read goes by its bytes, where the format has its type", () => {
  const { scales } = through(written("in.safetensors", UNKNOWN), ".safetensors");
  expect([scales.__unread__.split(" ").at(-1), scales.shape, scales.bytes.tolist()]).toEqual([
    "F3",
    [2],
    [126],
  ]);
});

const DATES = zipSync({
  "w.npy": npyFile({ descr: "|u1", shape: [1], data: Uint8Array.of(1) }),
  "dates.npy": npyFile({ descr: "<M8[s]", shape: [1], data: BigInt64Array.of(1n) }),
});

test.each([
  ...[".npz", ".t7", ".npy", ".csv", ".png"].map((extension) => [
    "in.safetensors",
    extension,
    UNKNOWN,
    "scales",
  ]),
  ...[".safetensors", ".pt", ".t7", ".npy"].map((extension) => ["in.npz", extension, DATES, "dates"]),
])("from %s to %s a tensor would be lost, so nothing is written", (input, extension, bytes, name) => {
  expect(() => through(written(input, bytes), extension)).toThrow(`"${name}" would be lost`);
  expect(existsSync(inFolder(`step0${extension}`))).toBe(false);
});

test("a table keeps its text columns, its column names, its units and its comments", () => {
  const columns = { city: ["Oslo", "Lima"], x: doubles([1.5, 2]) };
  const cities = written("in.csv", "city,x\nOslo,1.5\nLima,2\n");
  for (const extension of [".pt", ".npz", ".t7"])
    expect(plainly(through(cities, extension))).toEqual(plainly(columns));
  through(cities, ".pt", ".tsv");
  expect(plainly(torch.readTable("step1.tsv"))).toEqual(plainly(columns));

  const measured = written("in.csv", "# Run 7\nmass,length\nkg,mm\n1.5,2\n3,4\n");
  expect(through(measured, ".pt").__attributes__).toEqual({
    columns: ["mass", "length"],
    comments: ["# Run 7"],
    units: ["kg", "mm"],
  });
  expect(through(measured, ".npz", ".csv").columns).toEqual(["mass", "length"]);
  expect(warned()).toContain('left out "__attributes__.comments", "__attributes__.units"');
});

test("a table that stays in its format loses nothing, and so has no warning", () => {
  const text = "# Run 7\nmass,length\nkg,mm\n1.5,2\n3,4\n";
  convert(written("in.csv", text), "out.csv", {});
  expect([readFileSync(inFolder("out.csv"), "utf8"), warned()]).toEqual([text, ""]);
});

test.each([
  ["x,y\n[mm],°C\n1.5,2\n3,4\n", "\ufeffx\ty\n[mm]\t°C\n1.5\t2\n3\t4\n"],
  ["city,y\n,[s]\nOslo,2\nLima,4\n", "city\ty\n\t[s]\nOslo\t2\nLima\t4\n"],
])("a table keeps its units in a .tsv, and is read once", (text, expected) => {
  convert(written("in.csv", text), "out.tsv", {});
  expect([readFileSync(inFolder("out.tsv"), "utf8"), warnings.mock.calls.length]).toEqual([expected, 1]);
});

test("what Lua cannot hold is no obstacle, unless it is a tensor", () => {
  const value = {
    w: counting(1),
    state: 2n ** 127n + 1n,
    keys: new Map([
      [null, 2],
      [true, 3],
    ]),
  };
  const { state, keys } = through(holding(value), ".t7");
  expect([state, keys]).toEqual([String(value.state), new Map([[true, 3]])]);
  expect(warned()).toMatch(/left out "keys.null".*\n.*digits of "state"/);
  value.keys.set(null, { w: counting(1) });
  expect(() => through(holding(value), ".t7")).toThrow('the tensor "keys.null" would be lost');
});

test("a PNG keeps its chunks in another PNG, and its later frames are never dropped", () => {
  const image = saved("in.png", torch.ones(1, 1).to("uint8"));
  const body = Buffer.from("fdAT\0\0\0\x01");
  const chunk = Buffer.concat([
    Buffer.of(0, 0, 0, 4),
    body,
    Buffer.from(Uint32Array.of(crc32(body)).buffer).reverse(),
  ]);
  const animated = Buffer.concat([image.subarray(0, -12), chunk, image.subarray(-12)]);
  through(written("in.png", animated), ".png");
  expect(readFileSync(inFolder("step0.png"))).toEqual(animated);
  expect(() => through("in.png", ".npy")).toThrow(/would be lost.* later frame of an animation/);
});

test("a store is not replaced by one of its own arrays", () => {
  torch.save({ a: torch.ones(2), b: torch.ones(3) }, "own.zarr");
  expect(() => convert(inFolder("own.zarr/a"), inFolder("own.zarr"), {})).toThrow("into itself");
  expect(Object.keys(torch.load("own.zarr"))).toEqual(["a", "b"]);
});
