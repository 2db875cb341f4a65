// On files from testing/make-files.py.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inspect } from "node:util";
import { gunzipSync, gzipSync } from "node:zlib";
import { expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { fixture, loaded, plainly, saved } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";
import { membersInPython } from "../testing/pickles.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});

const bytesOf = (name) => readFileSync(join(import.meta.dirname, "testing", name));
const load = (name) => loaded(name, bytesOf(name));
const latin1 = (text) => Buffer.from(text, "latin1");

// prettier-ignore
const ARRAYS = {
  grid: ["int16", [2, 3], [[1, 10, 92], [39, 200, -1]]],
  scalar: 1.5,
  records: { n: ["uint8", [2], [1, 2]], x: ["float32", [2], [0.5, 1.5]] },
  masked: ["float32", [2], [1, NaN]],
  text: "é\n\\😀",
};
const PLAIN = ["2-protocol0", "2-protocol2", "3-protocol0", "3-protocol2", "3-protocol5"].map(
  (name) => `python${name}.pkl`,
);

test.each(PLAIN)("%s loads under any name, and from gzip", (name) => {
  for (const value of [load(name), loaded("batch_1", bytesOf(name)), loaded("a.gz", gzipSync(bytesOf(name)))])
    expect(plainly(value)).toEqual(ARRAYS);
});

test.each(["model.joblib", "zlib.joblib"])("%s has its arrays in line", (name) => {
  const { objects, tree, ...arrays } = withNothingEager(() => load(name));
  expect(arrays.records.x.memory.isEncoded).toBe(true);
  expect([plainly(arrays), objects]).toEqual([ARRAYS, ["a", null]]);
  expect(tree.__class__).toBe("sklearn.tree._classes.DecisionTreeRegressor");
  expect(tree.tree_.nodes.threshold.tolist()).toEqual([0.5, -2, -2]);
});

test("an object keeps the state that its __reduce__ gives to a state_setter", () => {
  const bytes = latin1("\x80\x02cm\nA\n)Rq\0cm\nsetter\nh\0}X\x01\0\0\0wK\x07s\x86R0.");
  expect(loaded("a.pkl", bytes)).toEqual({ __class__: "m.A", w: 7 });
});

test("masked elements are NaN, in a type that rounds no other", () => {
  // prettier-ignore
  expect(plainly(withNothingEager(() => load("numpy.pkl.gz")))).toEqual({
    short: ["float32", [2], [NaN, 2]],
    whole: ["int16", [2], [1, 2]],
    long: ["float64", [2], [2 ** 53, NaN]],
    longer: { data: ["int64", [2], [-(2n ** 53n) - 1n, 0]], mask: ["bool", [2], [false, true]] },
    fortran: ["float64", [2, 2], [[1, NaN], [3, 4]]],
    fields: { n: ["float32", [2], [NaN, 2]], x: ["float32", [2], [0.5, NaN]] },
    constant: NaN,
    matrix: ["float64", [1, 2], [[1, 2]]],
    recarray: ARRAYS.records,
    bfloat16: ["bfloat16", [2], [1.5, -2]],
    fnuz: ["float32", [2], [1.5, -2]],
  });
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining("float64 would round"));
});

test("NumPy's arrays are saved in a .pt file as they came, or with their changes", () => {
  const data = load("numpy.pkl.gz");
  const file = saved("a.pt", data);
  expect(plainly(loaded("b.pt", file))).toEqual(plainly(data));
  expect(membersInPython(file).short).toMatch(/_mareconstruct.*"i2".*b'01000200', b'0100'/);
  data.short.set(1, NaN);
  data.recarray.x.set(0, 9);
  const changed = saved("a.pt", data);
  expect(membersInPython(changed).short).toMatch(/_mareconstruct.*"f4".*b'0101'/);
  expect(membersInPython(changed).recarray).toContain("recarray");
  expect(plainly(loaded("b.pt", changed))).toEqual(plainly(data));
});

test("each of SciPy's sparse formats is a matrix that knows its parts", () => {
  const matrices = load("sparse.pkl.gz");
  expect(Object.keys(matrices)).toHaveLength(7);
  for (const [format, matrix] of Object.entries(matrices)) {
    // prettier-ignore
    expect(plainly(matrix)).toEqual(["int16", [2, 4], [[1, 0, 2, 0], [0, 0, 3, 4]]]);
    expect(torch.storedAs(matrix).type).toBe(`sparse_${format}`);
  }
  expect(torch.storedAs(matrices.csr).parts.indptr.tolist()).toEqual([0, 2, 4]);
});

test("a frame is an object of its columns, and a series is one", () => {
  const { frame, series } = load("pandas.pkl.gz");
  expect(Object.entries(plainly(frame))).toEqual([
    ["a", ["float32", [2], [1, 2]]],
    ["city", ["Oslo", null]],
    ["b", ["float32", [2], [3, 4]]],
    ["kind", ["y", "x"]],
    ["count", ["float32", [2], [NaN, 7]]],
    ["day", ["int64", [2], [86400, 172800]]],
  ]);
  expect(plainly(frame.__attributes__)).toEqual({ index: ["int64", [2], [10, 20]], index_name: "id" });
  expect(frame.day.__attributes__.units).toBe("s since 1970-01-01");
  expect([series.tolist(), series.__attributes__]).toEqual([[5, 6], { name: "n" }]);
});

test("pandas' labels are right in a level that is a range, and are never made up", () => {
  const { stacked, keyed, binned } = load("variants.pkl.gz");
  expect(stacked.__attributes__.index.levels.map(String)).toEqual(["0,0,1,1", "a,b,a,b"]);
  expect(Object.keys(keyed)).toEqual(["k.0", "k.1"]);
  expect(binned.__attributes__.index.__args__[0]).toBe("pandas.IntervalIndex");
});

test("each of pandas' words for a missing item is null", () => {
  expect(load("variants.pkl.gz").missing).toEqual({
    string: ["pandas.NA", null],
    str: ["a", null],
    object: [null, null],
    codes: [6, null],
  });
});

test("categories that are too many to list stay codes", () => {
  const { codes, categories } = load("categories.pkl.gz");
  expect([codes.numel(), codes.get(-1), categories]).toEqual([1e7, 1, ["a", "b"]]);
});

test("SciPy's lists may hold complex numbers, and joblib's arrays StringDType", () => {
  expect(load("variants.pkl.gz").lil.get(0, 1)).toEqual({ real: 0, imag: 1 });
  expect(load("strings.joblib")).toEqual(["a", "bc"]);
});

test("protocol 5's arrays have their axes in order, and are still arrays in a .pt file", () => {
  const { turned } = load("variants.pkl.gz");
  for (const { numbers, text, records } of [turned, loaded("b.pt", saved("a.pt", turned))])
    for (const items of [numbers.tolist(), text, records.n.tolist()])
      expect(String(items)).toBe("0,0,2,2,1,1,3,3");
});

test.each(["T", "O", "u1,O", "u1', 'descr': 'O"])(
  "bytes of the type %s are not saved for NumPy to run",
  (code) => {
    const type = `cnumpy\ndtype\n(V${code}\nI0\nI1\ntR(I3\nV|\nNNNI-1\nI-1\nI0\ntb`;
    const array = `cnumpy.core.multiarray\n_reconstruct\n(cnumpy\nndarray\n(I0\ntC\x01btR(I1\n(I2\nt${type}I00\nC\x02N.tb`;
    const value = loaded("a.pkl", latin1(`(dp0\nVw\n${array}s.`));
    expect(() => saved("b.npz", value)).toThrow('"w" would be lost');
  },
);

test("JAX's array is the NumPy array that it wraps", () => {
  const type = "cnumpy\ndtype\n(Vu1\nI0\nI1\ntR(I3\nV|\nNNNI-1\nI-1\nI0\ntb";
  const array = `cnumpy.core.multiarray\n_reconstruct\n(cnumpy\nndarray\n(I0\ntC\x01bt(I1\n(I2\nt${type}I00\nC\x02abt`;
  const value = loaded("a.pkl", latin1(`cjax._src.array\n_reconstruct_array\n(${array}}tR.`));
  expect([value.tolist(), loaded("b.pt", saved("a.pt", value)).tolist()]).toEqual([
    [97, 98],
    [97, 98],
  ]);
});

test("a call is only described", () => {
  expect(loaded("a.pkl", latin1("cos\ngetcwd\n(Vx\ntR."))).toEqual({
    __class__: "os.getcwd",
    __args__: ["x"],
  });
});

test("Python 2's strings lose no byte, however long they are", () => {
  expect(loaded("a.pkl", latin1("(U\x02\xc3\xa9U\x01\xe8t."))).toEqual(["é", "è"]);
  expect(loaded("a.pkl", latin1(`S'${"\\x41b".repeat(1 << 19)}'\n.`))).toBe("Ab".repeat(1 << 19));
  expect(loaded("a.pkl", latin1(`T\0\0\x20\0${"\xff".repeat(1 << 21)}.`))).toHaveLength(1 << 21);
});

test("a long stream of several gzip members is read to its end", () => {
  const noise = Buffer.from(
    torch
      .randint(0, 16, [3 << 20])
      .to("uint8")
      .toTypedArray(),
  );
  const type = "cnumpy\ndtype\n(Vi2\nI0\nI1\ntR(I3\nV<\nNNNI-1\nI-1\nI0\ntb";
  const [start, end] = [
    "\x80\x05cnumpy.core.numeric\n_frombuffer\n(B\0\0\x30\0",
    `${type}(I${3 << 19}\ntVC\ntR.`,
  ];
  const file = Buffer.concat([latin1(start), noise, latin1(end)].map((part) => gzipSync(part, { level: 1 })));
  const array = withNothingEager(() => loaded("a.pkl.gz", file));
  expect(array.get(-1)).toBe(noise.readInt16LE(noise.length - 2));
});

test("pickles that follow each other load as a list", () => {
  expect(loaded("a.pkl", latin1("\x80\x04K\x01\x94.\x80\x04K\x02\x94h\0\x86."))).toEqual([1, [2, 2]]);
  expect(() => loaded("a.pkl", latin1("\x80\x04K\x01.rest"))).toThrow("4 bytes follow");
});

test.each(["legacy.pt", "zip.pt"])("PyTorch's %s stays PyTorch's under a pickle's name", (name) => {
  const expected = inspect(loaded(name, fixture(name)));
  expect(inspect(loaded("a.pkl", fixture(name)))).toEqual(expected);
  expect(inspect(loaded("a.pkl.gz", gzipSync(fixture(name))))).toEqual(expected);
});

test.each([
  ["xz.joblib", bytesOf("xz.joblib"), "compressed with xz"],
  ["a.pkl.xz", bytesOf("xz.joblib"), "joblib.dump"],
  ["a.joblib", bytesOf("zlib.joblib").subarray(0, -9), "damaged"],
  ["a.pkl", latin1("\x80\x05\x97."), "out of band"],
  ["data.pkl", latin1("\x80\x02K\x01Q."), "open that file"],
])("%s is refused (%#)", (name, bytes, cause) => expect(() => loaded(name, bytes)).toThrow(cause));

test.each([
  "python2-protocol0.pkl",
  "model.joblib",
  "zlib.joblib",
  "numpy.pkl.gz",
  "sparse.pkl.gz",
  "pandas.pkl.gz",
  "variants.pkl.gz",
])("damage to %s is survived", (name) =>
  expectToSurviveDamage("a.pkl", name.endsWith(".gz") ? gunzipSync(bytesOf(name)) : bytesOf(name)),
);
