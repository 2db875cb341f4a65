// Every way in which two files can differ, though the tensors that they load as are equal.
import { readFileSync, writeFileSync } from "node:fs";
import { unzipSync, zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { convert } from "../formats/convert.ts";
import { unread, withHidden } from "../formats/members.ts";
import { npz } from "../formats/numpy/format.ts";
import { pytorch } from "../formats/pytorch/format.ts";
import { fromPositions } from "../formats/sparse.ts";
import { withStoredAs } from "../formats/stored-as.ts";
import { npyFile, safetensorsFile } from "../formats/testing/files.ts";
import { inFolder, saved } from "../formats/testing/folder.ts";
import { readWholeFile, withLateExtras } from "../formats/whole-file.ts";
import { torch } from "../library/torch.ts";
import { doubles } from "../torch/testing/tensors.ts";
import { compareFiles } from "./checkpoints.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const opened = (name, options = {}) => withLateExtras(readWholeFile(name, options, { needsTensor: false }));

function fileOf(name, bytes, options = {}) {
  writeFileSync(inFolder(name), bytes);
  return opened(name, options);
}

const holding = (value, paths = []) => ({ paths, format: pytorch, isPyTorch: true, value, extras: [] });

async function differences(a, b) {
  const rows = await compareFiles(a, b);
  return rows
    .filter(({ verdicts }) => verdicts[0] !== "same")
    .map(({ name, verdicts }) => `${name}: ${verdicts}`);
}

const byte = (value) => Uint8Array.of(value);
const joined = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part)));
const vector = (value) => npyFile({ descr: "<f4", shape: [1], data: Float32Array.of(value) });
const dates = (unit, value) => npyFile({ descr: `<M8[${unit}]`, shape: [1], data: BigInt64Array.of(value) });
const records = (field) =>
  npyFile({
    header: `{'descr': [('${field}', '|u1')], 'fortran_order': False, 'shape': (1,), }`,
    data: byte(1),
  });
const text = (descr, data) => npyFile({ descr, shape: [], data });
const one = (dtype, value, edit) => safetensorsFile({ w: { dtype, shape: [1], data: byte(value) } }, edit);
const described = (metadata) => one("U8", 1, (header) => ({ __metadata__: metadata, ...header }));
const withGap = (value) =>
  safetensorsFile(
    { gap: { dtype: "U8", shape: [1], data: byte(value) }, w: { dtype: "U8", shape: [1], data: byte(1) } },
    ({ w }) => ({ w }),
  );
const cities = (last) => `city,x\n${"Lima,1.5\n".repeat(20_000)}${last},1.5\n`;
const archive = (entry, name = "x.npy") => zipSync({ "w.npy": vector(1), [name]: entry });

test.each([
  [
    "metadata",
    ".safetensors",
    described({ alpha: "1" }),
    described({ alpha: "2" }),
    "__metadata__.alpha: different",
  ],
  ["metadata in one", ".safetensors", described({ alpha: "1" }), one("U8", 1), "__metadata__.alpha: onlyInA"],
  ["an unread tensor's bytes", ".safetensors", one("F8_OTHER", 1), one("F8_OTHER", 2), "w: different"],
  ["an unread tensor's type", ".safetensors", one("F8_OTHER", 1), one("F8_NEWER", 1), "w: changed"],
  [
    "bytes after tensors",
    ".safetensors",
    one("U8", 1),
    joined(one("U8", 1), "x"),
    "(bytes after the data): onlyInB",
  ],
  ["bytes between tensors", ".safetensors", withGap(1), withGap(2), "(bytes between tensors): different"],
  ["a later array", ".npy", joined(vector(1), vector(2)), joined(vector(1), vector(3)), "1: different"],
  [
    "bytes after an array",
    ".npy",
    joined(vector(1), "a"),
    joined(vector(1), "bc"),
    "(bytes after the data): different",
  ],
  ["the sign of a zero", ".npy", vector(0), vector(-0), ": different"],
  ["dates", ".npy", dates("s", 1n), dates("s", 2n), ": different"],
  ["the unit of dates", ".npz", archive(dates("s", 1n)), archive(dates("D", 1n)), "x: changed"],
  ["the fields of records", ".npz", archive(records("a")), archive(records("b")), "x.a: onlyInA"],
  [
    "bytes that are not UTF-8",
    ".npz",
    archive(text("|S1", byte(0xe8))),
    archive(text("|S1", byte(0xe9))),
    "x: different",
  ],
  [
    "another file in an archive",
    ".npz",
    archive(byte(1), "notes"),
    archive(byte(2), "notes"),
    "notes: different",
  ],
  [
    "bytes against Unicode",
    ".npz",
    archive(text("|S1", byte(97))),
    archive(text("<U1", Uint32Array.of(97))),
    "x: changed",
  ],
  ["a text column", ".csv", "city,x\nOslo,1.5\n", "city,x\nRome,1.5\n", "(column 1, city): different"],
  ["the end of a long text column", ".csv", cities("Oslo"), cities("Rome"), "(column 1, city): different"],
  ["the zeros of a code", ".csv", "zip,x\n0501,1.5\n", "zip,x\n00501,1.5\n", "(column 1, zip): different"],
  ["a comment", ".csv", "a,b\n1.5,2\n# 1\n3,4\n", "a,b\n1.5,2\n# 2\n3,4\n", "(comments): different"],
  ["a title", ".csv", "Run 1\n\na,b\n1.5,2\n3,4\n", "Run 2\n\na,b\n1.5,2\n3,4\n", "(comments): different"],
  ["units", ".csv", "a,b\nkg,mm\n1.5,2\n3,4\n", "a,b\nkg,cm\n1.5,2\n3,4\n", "(units): different"],
  [
    "a footer",
    ".csv",
    "a,b\n1.5,2\n3,4\n\nSource: A\n",
    "a,b\n1.5,2\n3,4\n\nSource: B\n",
    "(footer): different",
  ],
  ["words alone", ".csv", "city\nOslo\nLima\n", "city\nOslo\nRome\n", "city.1: different"],
  ["a header in one", ".csv", "a,b\n1.5,2\n", "1.5,2\n", ": changed"],
])("%s", async (_, extension, first, second, difference) => {
  const a = fileOf(`a${extension}`, first);
  expect(await differences(a, fileOf(`b${extension}`, second))).toContain(difference);
  expect(await differences(a, fileOf(`copy${extension}`, first))).toEqual([]);
});

const attributed = (units) => withHidden(doubles([1]), "__attributes__", { units });

function sharing(target) {
  const inner = { x: 1 };
  const [p, q] = [1, 2].map((y) => ({ left: inner, right: inner, y }));
  return { p, q, again: { p, q }[target] };
}

test.each([
  ["an attribute", { w: attributed("K") }, { w: attributed("°C") }, ["w.__attributes__.units: different"]],
  ["an empty container", { a: 1, hooks: {} }, { a: 1 }, ["hooks: onlyInA"]],
  ["the kind of an empty container", { a: [] }, { a: {} }, ["a: changed"]],
  [
    "names that collide",
    { "a.b": 1, a: { b: 2 } },
    { a: { b: 1 }, "a.b": 2 },
    ["a.b: different", "a.b: different"],
  ],
  ["nesting", { "a.b": 1 }, { a: { b: 1 } }, ["a.b: changed"]],
  ["a name's hidden character", { "\x1b": 1 }, { "\\u{1b}": 1 }, ["\\u{1b}: changed"]],
  ["which container a name stands for", sharing("p"), sharing("q"), ["again: different"]],
  ["a key that is a tuple", new Map([[[1, 2], "x"]]), new Map([[[1, 3], "x"]]), ["0 (key): different"]],
  ["the sign of a plain zero", { a: 0, b: [0] }, { a: -0, b: [-0] }, ["a: different", "b: different"]],
  ["the end of a long text", ["x".repeat(500) + "\ud800"], ["x".repeat(500) + "\ud801"], ["0: different"]],
])("%s", async (_, a, b, expected) => {
  expect(await differences(holding(a), holding(b))).toEqual(expected);
  expect(await differences(holding(a), holding(a))).toEqual([]);
});

test("Python's types and an OrderedDict's order count between two PyTorch files", async () => {
  const pickle = (name, value) => fileOf(name, Buffer.from(`\x80\x02}X\x01\0\0\0a${value}s.`, "latin1"));
  const between = (a, b) => differences(pickle("a.pt", a), pickle("b.pt", b));
  const [one, oneAsFloat] = ["K\x01", "G\x3f\xf0\0\0\0\0\0\0"];
  const ordered = (first, second) => `ccollections\nOrderedDict\n)R(K${first}NK${second}Nu`;
  expect(await between(one, oneAsFloat)).toEqual(["a: changed"]);
  expect(await between(`(${one}t`, `(${one}l`)).toEqual(["a: changed"]);
  expect(await between(`(${one}${one}l`, `(${one}${oneAsFloat}l`)).toEqual(["a: changed"]);
  expect(await between(`}${one}Ns`, "}X\x01\0\0\x001Ns")).toEqual(["a.1: changed"]);
  expect(await between(ordered("\x01", "\x02"), ordered("\x02", "\x01"))).toEqual(["a: changed"]);
  expect(await between(ordered("\x02", "\x01"), ordered("\x02", "\x01"))).toEqual([]);
});

test("a member with no bytes is not compared, unless the files are identical", async () => {
  const [a, copy, other] = ["same", "same", "else"].map((bytes, place) => {
    writeFileSync(inFolder(`${place}.pt`), bytes);
    return holding({ odd: unread("it is odd") }, [inFolder(`${place}.pt`)]);
  });
  expect(await differences(a, copy)).toEqual([]);
  expect(await differences(a, other)).toEqual(["odd: uncompared"]);
  expect(await differences(a, holding({ odd: doubles([1]) }))).toEqual(["odd: uncompared"]);
});

test("an unread member's bytes are compared in row-major order, whatever their strides", async () => {
  const member = (bytes) => holding([unread("it is odd", {}, { type: "odd", shape: [2, 2], bytes })]);
  const transposed = torch.tensor([1, 3, 2, 4], "uint8").view(2, 2).t();
  expect(await differences(member(transposed), member(torch.tensor([1, 2, 3, 4], "uint8")))).toEqual([]);
  expect(await differences(member(transposed), member(transposed.t()))).toEqual(["0: different"]);
});

test("how the data is packed is no difference", async () => {
  const entries = { "a.w.npy": vector(1) };
  const nested = fileOf("n.pt", saved("n.pt", { a: { w: torch.tensor([1], "float32") } }));
  expect(
    await differences(fileOf("a.npz", zipSync(entries, { level: 0 })), fileOf("b.npz", zipSync(entries))),
  ).toEqual([]);
  const table = fileOf("a.csv", "city,x\r\nOslo,1.50\r\n");
  expect(await differences(table, fileOf("a.tsv", "city\tx\nOslo\t1.5\n"))).toEqual([]);
  expect(await differences(fileOf("a.csv", "a,b\n1.5,2\n"), fileOf("a.txt", "# a b\n1.5 2\n"))).toEqual([]);
  expect(await differences(nested, fileOf("a.npz", zipSync(entries)))).toEqual([]);
});

test("a sharded set is compared with every shard's metadata, its index's, and tensors that it does not use", async () => {
  const set = (name, { second = "1", index = {}, spare = 5 }) => {
    const [a, b] = [doubles([1]), doubles([2])];
    torch.save({ a }, `${name}1.safetensors`, { metadata: { note: "0" } });
    torch.save({ b, a: doubles([spare]) }, `${name}2.safetensors`, { metadata: { more: second } });
    const map = { a: `${name}1.safetensors`, b: `${name}2.safetensors` };
    return fileOf(
      `${name}.json`,
      JSON.stringify({ metadata: { total_size: 16, ...index }, weight_map: map }),
    );
  };
  const base = set("base", {});
  expect(await differences(base, set("copy", {}))).toEqual([]);
  expect(await differences(base, set("x", { second: "2" }))).toEqual(["__metadata__.more: different"]);
  expect(await differences(base, set("y", { spare: 6 }))).toEqual(["(another a): different"]);
  expect(await differences(base, set("z", { index: { total_size: 8, step: 3 } }))).toEqual([
    "(total_size in the index): different",
    "__metadata__.step: onlyInB",
  ]);
});

const pairs = unzipSync(readFileSync(new URL("testing/pairs.zip", import.meta.url)));

test.each([
  ["valid.nc", ['(stored values of "/v"): different', "(v as stored).packed: different"]],
  ["marker.nc", ['(stored values of "/v"): different', "(v as stored).packed: different"]],
  ["rounded.nc", ['(stored values of "/v"): different']],
  ["empty.h5", ['(type of "/x"): different']],
  ["empty-attribute.h5", ['(type of the attribute "x" of "/"): different']],
  ["empty-texts.h5", ['(shape of "/x"): different']],
  ["maxshape.h5", ['(maxshape of "/x"): different']],
  ["fillvalue.h5", ['(fillvalue of "/x"): different']],
  ["reference.h5", ["to: changed"]],
  [
    "scales.h5",
    [
      "x.__attributes__.__dimensions__.0: different",
      "x.__attributes__.__dimensions__.1: different",
      "a.__attributes__.REFERENCE_LIST: changed",
      "b.__attributes__.REFERENCE_LIST: changed",
      "x.__attributes__.DIMENSION_LIST: changed",
    ],
  ],
  ["moved-scales.h5", []],
  ["packing.h5", []],
  ["empty-char.mat", ['(shape of "/x"): different']],
  ["cmyk.jpg", ["(coded data): different"]],
  ["depth.png", ["(bits in a sample): onlyInA"]],
  ["empty-texts.pt", ["x: changed"]],
])("what decoding loses is compared as it is stored: %s", async (name, expected) => {
  const [a, b] = ["A", "B"].map((side) => fileOf(side + name, pairs[name.replace(".", `.${side}.`)]));
  expect(await differences(a, b)).toEqual(expected);
  expect(await differences(a, opened(`A${name}`))).toEqual([]);
});

const rows = (count) => "1.5,2\n".repeat(count);
const WORDS = "(words among the numbers): different";
const BREAKS = "(lines between the rows): different";

test.each([
  ["an error against NA", "1,#DIV/0!\n3,4\n", "1,NA\n3,4\n", [WORDS]],
  ["a dash far down", `${rows(5e4)}-,1\n${rows(5e4)}`, `${rows(5e4)}.,1\n${rows(5e4)}`, [WORDS]],
  ["markers that the user names", "1,-99\n3,4\n", "1,-999\n3,4\n", [WORDS], { missing: [-99, -999] }],
  ["a blank against NaN", "1,\n3,4\n", "1,nan\n3,4\n", []],
  ["a block break", `${rows(2)}\n${rows(1)}`, `${rows(1)}\n${rows(2)}`, [BREAKS]],
  ["a break far down", `${rows(5e4)}\n${rows(5e4)}`, `${rows(5e4 + 1)}\n${rows(5e4 - 1)}`, [BREAKS]],
  [
    "a break after other digits",
    `${rows(5e4)}\n${rows(9)}`,
    `${"1.500,2\r\n".repeat(5e4)}\n${rows(9)}\n`,
    [],
  ],
  ["a repeated header", `${rows(2)}a,b\n${rows(1)}`, `${rows(1)}a,b\n${rows(2)}`, [BREAKS]],
  [
    "a comment's row",
    `${rows(2)}# on\n${rows(1)}`,
    `${rows(1)}# on\n${rows(2)}`,
    [BREAKS, "(places of the comments): different"],
  ],
])("in a table, %s", async (_, first, second, expected, options = {}) => {
  const [a, b] = [first, second].map((body, side) => fileOf(`${side}.csv`, `a,b\n${body}`, options));
  expect(await differences(a, b)).toEqual(expected);
});

test("pandas' index counts, though it is not loaded", async () => {
  const [a, b] = ["2", "0"].map((last) => fileOf(`${last}.csv`, `,v\n0,1.5\n1,2.5\n${last},3.5\n`));
  expect(await differences(a, b)).toEqual(["(index): different"]);
});

function converted(name, extension) {
  convert(name, name + extension, {});
  return opened(name + extension);
}

test.each([".npz", ".safetensors", ".pt"])(
  "a table is the same as its conversion to %s, and no other's",
  async (extension) => {
    const tables = {
      numbers: (last) => `# run 1\na,b\nkg,mm\n1.5,NA\n3,${last}\n`,
      mixed: (last) => `city,x,x\n${"Lima,1.5,2\n".repeat(500)}Oslo,3,${last}\n`,
      text: (last) => cities(`District ${last}`),
    };
    const found = [];
    for (const [name, table] of Object.entries(tables)) {
      const own = fileOf(`${name}.csv`, table(4));
      const result = converted(`${name}.csv`, extension);
      expect([await differences(own, result), await differences(result, own)]).toEqual([[], []]);
      found.push(await differences(fileOf("other.csv", table(5)), result));
    }
    expect(found).toEqual([[expect.stringMatching(/: different$/)], ["x_2: different"], ["city: different"]]);
  },
);

test("across formats, a plain value is compared with the tensor or the text that stands for it", async () => {
  const state = {
    w: doubles([1]),
    lr: 0.01,
    step: 3,
    on: true,
    betas: [0.9, 0.99],
    none: null,
    hooks: {},
    names: [["a"], ["b"]],
    seed: 2n ** 100n,
  };
  const checkpoint = (changes) => fileOf("a.pt", saved("a.pt", { ...state, ...changes }));
  const own = checkpoint({});
  const flat = converted("a.pt", ".safetensors");
  expect([await differences(own, flat), await differences(flat, own)]).toEqual([[], []]);
  const changes = {
    lr: 0.02,
    step: -3,
    on: 1,
    betas: [0.9, 0.9],
    none: "nil",
    names: [["a"], ["c"]],
    seed: 2n ** 99n,
  };
  for (const [name, value] of Object.entries(changes))
    expect(await differences(checkpoint({ [name]: value }), flat)).toEqual([`${name}: different`]);
  const rounded = fileOf("a.npz", saved("a.npz", { lr: torch.tensor(0.01, "float32") }));
  expect(await differences(holding({ lr: 0.01 }), rounded)).toEqual(["lr: different"]);
});

test("how a member is stored does not count across formats", async () => {
  const packed = fileOf("a.nc", pairs["valid.A.nc"]);
  expect(await differences(packed, converted("a.nc", ".npz"))).toEqual([]);
});

test("a lone array goes with the other file's only array", async () => {
  const lone = fileOf("a.npy", vector(1));
  expect(await differences(lone, fileOf("a.npz", zipSync({ "w.npy": vector(1) })))).toEqual([]);
  expect(await differences(lone, fileOf("a.npz", zipSync({ "w.npy": vector(2) })))).toEqual(["w: different"]);
  expect(await differences(lone, fileOf("a.npz", archive(vector(1))))).toContain("x: onlyInB");
});

test("a long list is one member, in which every item still counts", async () => {
  const long = (last) => holding({ list: [...Array(300).fill("a"), null, last] });
  const lasts = ["b", null, byte(1), byte(2), ["b"], [[[["b"]]]], [[[["c"]]]]];
  for (const [place, last] of lasts.entries()) {
    expect(await compareFiles(long(last), long(structuredClone(last)))).toMatchObject([
      { verdicts: ["same"] },
    ]);
    expect(await differences(long(last), long(lasts.at(place - 1)))).toEqual(["list: different"]);
  }
  const deep = (last) => holding([[[[[...Array(300).fill("a"), last]]]]]);
  expect(await differences(deep("b"), deep("c"))).toEqual([": different"]);
});

test("a long list of uneven rows is the same as the members that a flat format makes of it", async () => {
  const value = {
    w: torch.ones(1),
    rows: Array.from({ length: 60 }, (_, row) => Array((row % 2) + 1).fill("a")),
  };
  const [whole, flat] = ["rows.pt", "rows.npz"].map((name) => fileOf(name, saved(name, value)));
  expect(await differences(whole, flat)).toEqual([]);
  value.rows[59][1] = "b";
  expect(await differences(fileOf("other.pt", saved("other.pt", value)), flat)).toEqual([
    "rows.59: different",
  ]);
});

test("a sparse tensor that is too large to scan is compared by its parts", async () => {
  const vast = (place) => {
    const [indices, values] = [torch.tensor([place], { dtype: "int64" }), torch.ones(1)];
    const tensor = fromPositions([1e6, 1e6], indices, values);
    return holding({ w: withStoredAs(tensor, { type: "sparse", parts: () => ({ indices, values }) }) });
  };
  expect(await differences(vast(5), vast(5))).toEqual([]);
  expect(await differences(vast(5), vast(6))).toEqual(["(w as stored).indices: different"]);
  expect(await differences(vast(5), { ...vast(5), format: npz })).toEqual(["w: uncompared"]);
});
