import { readFileSync, writeFileSync } from "node:fs";
import { unzipSync } from "fflate";
import { beforeEach, expect, test, vi } from "vitest";
import { diffFiles } from "../../comparison/checkpoints.ts";
import { torch } from "../../library/torch.ts";
import { convert } from "../convert.ts";
import { ChunkTable, fromChunks } from "../encoded/chunks.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { inFolder, loaded, plainly } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";

const files = unzipSync(readFileSync(new URL("testing/files.zip", import.meta.url)));
const fileOf = (name) => Buffer.from(files[`${name}.parquet`]);

function pathOf(name) {
  writeFileSync(inFolder(`${name}.parquet`), fileOf(name));
  return inFolder(`${name}.parquet`);
}

const load = (name, options) => torch.load(pathOf(name), options);

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
beforeEach(() => void warnings.mockClear());
const warned = () => warnings.mock.calls.join("\n");

const PACKINGS = ["none", "snappy", "gzip", "lz4", "zstd", "delta", "split"];
const each = (formula) => Array.from({ length: 200 }, (_, row) => formula(row));
const exactly = (integer) => (Number.isSafeInteger(Number(integer)) ? Number(integer) : integer);
const SERIES = {
  id: ["int64", [200], each((i) => exactly(BigInt(i * i) * 2n ** 40n - 5n))],
  small: ["float64", [200], each((i) => (i % 7 === 3 ? NaN : (i % 11) - 5))],
  flag: ["bool", [200], each((i) => i % 3 === 0)],
  word: each((i) => (i % 5 === 4 ? null : `word${i % 13}`)),
  vector: ["float32", [200, 3], each((i) => (i % 9 < 2 ? [NaN, NaN, NaN] : [i, i / 2, -i]))],
};

test.each(PACKINGS)("rows that are packed as %s are read whole, and in any slice", (name) => {
  expect(plainly(load(name))).toEqual(SERIES);
  const table = withNothingEager(() => load(name));
  for (const key of ["id", "small", "vector"]) {
    expect(table[key].memory.isEncoded).toBe(true);
    for (const start of [190, 145, 0, 1, 2, 64, 73])
      expect(table[key].narrow(0, start, 10).tolist()).toEqual(SERIES[key][2].slice(start, start + 10));
  }
  expect(table.vector.select(1, 2).tolist()).toEqual(SERIES.vector[2].map((row) => row[2]));
  expect(torch.storedAs(table.id).type).toMatch(/, in 2 row groups$/);
});

test("each type keeps its values, and a null is NaN", () => {
  const table = load("types");
  const vector = (dtype, ...values) => [dtype, [2], values];
  expect(plainly(table)).toEqual({
    int8: vector("int8", -128, 127),
    uint16: vector("uint16", 0, 65535),
    uint32: vector("float64", NaN, 2 ** 32 - 1),
    uint64: vector("uint64", 1, 2n ** 64n - 1n),
    bool: vector("float64", 1, NaN),
    half: vector("float16", 1.5, NaN),
    nothing: vector("float64", NaN, NaN),
    price: vector("float64", -1.1, NaN),
    wide: vector("float64", 123.456, -1e20),
    key: vector("int64", 2n ** 60n + 1n, -3),
    exact: vector("float64", 2 ** 60, NaN),
    date: vector("int32", 2, -1),
    time: vector("int32", 1000, 3_600_000),
    instant: vector("int64", 1, 2),
    wait: vector("int64", 3, 4),
    bytes: [Uint8Array.of(255, 0), null],
    uuid: ["00000000-0000-0000-0000-0000000000ff", null],
  });
  expect(["date", "time", "instant", "wait"].map((name) => table[name].__attributes__)).toEqual([
    { units: "days since 1970-01-01" },
    { units: "milliseconds since midnight" },
    { units: "microseconds since 1970-01-01 00:00:00 UTC", timeZone: "Europe/Oslo" },
    { units: "seconds" },
  ]);
  expect(warned()).toBe("");
});

test("a 64-bit integer is rounded only on request, and a time only with a warning", () => {
  const { id, when } = load("inexact");
  expect(id.__unread__).toMatch(/would round.*roundIntegers: true/);
  expect([id.values.tolist(), id.isNull.tolist(), when.tolist()]).toEqual([
    [2n ** 60n + 1n, 0],
    [false, true],
    [2 ** 60, NaN],
  ]);
  expect(warned()).toMatch(/the times of "when" are rounded/);
  expect(load("inexact", { roundIntegers: true }).id.tolist()).toEqual([2 ** 60, NaN]);
});

test("an INT96 timestamp counts nanoseconds, and does not wrap around", () => {
  expect(plainly(load("int96"))).toEqual({
    near: ["int64", [2], [2001, 1960].map((year) => BigInt(Date.UTC(year)) * 1_000_000n)],
    far: ["float64", [2], [Date.UTC(9999, 11, 31) * 1e6, 0]],
  });
});

test("even lists are dimensions, other lists are arrays, and structs are objects", () => {
  const { image, ...others } = load("nested");
  const list = (dtype, ...values) => [dtype, [values.length], values];
  expect(plainly(others)).toEqual({
    fixed: [
      "int16",
      [3, 2],
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    ],
    cube: [
      "float64",
      [3, 2, 2],
      torch.tensor([1, 2, 3, 4, NaN, NaN, 5, NaN, NaN, NaN, NaN, NaN]).view(3, 2, 2).tolist(),
    ],
    uneven: [list("int64", 1, 2), list("int64", 3), list("int64", 4, 5, 6)],
    deep: [[list("float64", 1.5), list("float64"), null], null, []],
    point: { x: list("float64", 1, NaN, 3), tag: { name: ["a", null, null] } },
    turns: { role: [["user", null], [], null] },
    map: { key: [["a", "b"], [], ["c"]], value: [list("int8", 1, 2), list("int8"), list("int8", 3)] },
  });
  expect(image.tolist()).toEqual(torch.arange(18).view(3, 2, 3).transpose(1, 2).tolist());
  expect(image.__attributes__.__dimensions__).toEqual(["row", "x", "y"]);
  expect(plainly(load("empty"))).toEqual({ fixed: ["int16", [0, 2], []], turns: { role: [] } });
});

test("metadata becomes attributes, and pandas' index a column that labels the rows", () => {
  const table = load("labels");
  expect([Object.keys(table), table.__attributes__, table.a.__attributes__]).toEqual([
    ["a", "a_2"],
    { source: "bench" },
    { units: "V" },
  ]);
  const { step, e } = load("pandas");
  expect([step.tolist(), e.__attributes__.__dimensions__]).toEqual([
    [10, 20],
    ["step", "item"],
  ]);
  expect(e.__attributes__.__coordinates__.step).toBe(step);
});

test("the option columns picks columns and fields", () => {
  const table = load("nested", { columns: ["point.tag", "fixed"] });
  expect([Object.keys(table), Object.keys(table.point)]).toEqual([["fixed", "point"], ["tag"]]);
  expect(() => load("labels", { columns: ["b"] })).toThrow('it has no column "b", but "a", "a_2"');
  expect(() => load("labels", { columns: true })).toThrow("columns must be an array of names");
});

test("long text is left unread by load, and given by readTable", () => {
  expect(load("long-text").s.__unread__).toMatch(/too long.*inFull: true/);
  const { s, n } = torch.readTable(pathOf("long-text"));
  expect([s.length, s[999].length, n.shape]).toEqual([1000, 40_000, [1000]]);
  writeFileSync(inFolder("family.csv"), "PARENT,CHILD\n1,2\n");
  expect(torch.readTable("family.csv").CHILD.tolist()).toEqual([2]);
});

test("what a large column's first rows do not show is an error when it is met, with a remedy", () => {
  const [{ n }, { l }] = [load("late-null"), load("late-uneven")];
  expect([n.get(0), l.shape, l.get(5, 5)]).toEqual([2n ** 60n + 1n, [33_000, 1000], 1]);
  expect(() => n.get(-1)).toThrow(/"n" in .* has a null.*inFull: true/);
  expect(() => l.get(-1, 0)).toThrow(/"l" in .* has lists of different lengths.*inFull: true/);
  expect(load("late-null", { inFull: true }).n.isNull.get(-1)).toBe(true);
  expect(load("late-uneven", { inFull: true }).l.at(-1).shape).toEqual([999]);
});

test("a table of text gets a column for each element of a row, and its times as dates", () => {
  convert(pathOf("pandas"), inFolder("pandas.csv"), {});
  expect(readFileSync(inFolder("pandas.csv"), "utf8").split("\n")).toEqual([
    'step,"note",loss,e.0,e.1,tags,"when"',
    '10,"a,b",0.5,1,2,"[""x""]","2020-01-02 03:04:05.000000006"',
    '20,"",0.25,3,4,[],""',
    "",
  ]);
});

test("a time that lies outside a day keeps its hours and its sign in a table of text", () => {
  convert(pathOf("long-times"), inFolder("times.csv"), {});
  expect(readFileSync(inFolder("times.csv"), "utf8")).toBe(
    "t\n01:00:00\n24:00:00\n100:00:00.005\n'-00:00:01\n",
  );
});

test("a map's fields are its key and value, whatever the file calls them", () => {
  const renamed = fileOf("nested")
    .toString("latin1")
    .replaceAll("\x03key", "\x03str")
    .replaceAll("\x05value", "\x05count");
  const { map } = loaded("a.parquet", Buffer.from(renamed, "latin1"));
  expect([map.key, map.value.map((row) => row.tolist())]).toEqual([
    [["a", "b"], [], ["c"]],
    [[1, 2], [], [3]],
  ]);
});

test.each([
  ["none", "zstd", true],
  ["null", "nan", false],
  ["decimal", "decimal-zstd", true],
  ["decimal", "decimal-other", false],
  ["inexact", "inexact-other", false],
  ["null-struct", "null-field", false],
  ["null-list", "null-items", false],
  ["null-int8", "null-int64", false],
])("diff of %s and %s finds them the same: %s", async (first, second, isSame) => {
  const rows = await diffFiles([first, second].map(pathOf), [{}, {}]);
  expect(rows.every(({ verdicts }) => verdicts.every((verdict) => verdict === "same"))).toBe(isSame);
});

test("a page whose checksum is wrong is an error that names it, and the others are read", () => {
  const bytes = fileOf("checksums");
  bytes[bytes.indexOf(new Uint8Array(Float64Array.of(103).buffer))]++;
  const { x } = loaded("a.parquet", bytes);
  expect(x.narrow(0, 0, 2).tolist()).toEqual([100, 101]);
  expect(() => x.sum().item()).toThrow(
    /row group 1 of "x" in .*a.parquet is damaged: a page's checksum is wrong/,
  );
});

test.each([[[0, 0, 0, 2, 0, 0, 0, 3, 0x20, 7, 8, 0, 0, 0, 1, 0, 0, 0, 2, 0x10, 9]], [[0x30, 7, 8, 9]]])(
  "the older LZ4 codec is read with or without Hadoop's frames",
  (bytes) => {
    const table = new ChunkTable();
    table.add(0, 0, bytes.length);
    const layout = { name: "it", sizes: [3], dtype: "uint8", chunkSizes: [3], codecs: [["lz4Hadoop"]] };
    expect(fromChunks(torch.tensor(bytes, "uint8"), table, layout).tolist()).toEqual([7, 8, 9]);
  },
);

test("what cannot be read is refused with advice", () => {
  expect(() => load("brotli")).toThrow(/compressed with Brotli.*compression="zstd"/);
  const { x, y } = load("some-brotli");
  expect([x.__unread__, y.tolist()]).toEqual([expect.stringContaining("Brotli"), [2]]);
  expect(() => loaded("a.bin", Buffer.from("PARE\0\0\0\0\0\0\0\0PARE"))).toThrow(
    /encrypted.*decryption_properties/,
  );
  expect(() => loaded("a.parquet", fileOf("none").subarray(0, -9))).toThrow("its writer has not closed it");
});

test.each([...PACKINGS, "types", "nested", "pandas"])(
  "damage to %s gives values or an error of our own",
  (name) => expectToSurviveDamage("a.parquet", fileOf(name), { runs: 120 }),
);
