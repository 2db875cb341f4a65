// What is loaded from NumPy's files and from safetensors, changed and saved, keeps all the rest.
import { unzipSync, zipSync } from "fflate";
import { expect, test, vi } from "vitest";
import { npyFile, safetensorsFile } from "../testing/files.ts";
import { loaded, plainly, saved } from "../testing/folder.ts";

const warnings = vi.spyOn(console, "warn").mockImplementation(() => {});
const vector = (...values) =>
  npyFile({ descr: "<i2", shape: [values.length], data: Int16Array.from(values) });
const bytes = (text) => Buffer.from(text, "latin1");
const entriesOf = (archive) =>
  Object.entries(unzipSync(archive)).map(([name, entry]) => [name, Buffer.from(entry)]);

const ENTRIES = {
  "2.npy": vector(1),
  "1.npy": npyFile({
    descr: ">f4",
    fortranOrder: true,
    shape: [2, 3],
    data: Buffer.from(Float32Array.of(1, 2, 3, 4, 5, 6).buffer).swap32(),
  }),
  "complex.npy": npyFile({ descr: ">c8", shape: [1], data: bytes("\x3f\x80\0\0\x40\0\0\0") }),
  "title.npy": npyFile({ descr: "|S8", shape: [], data: bytes("run\0\0\0\0\0") }),
  "latin.npy": npyFile({ descr: "|S2", shape: [2], data: bytes("\xe9\0ok") }),
  "grid.npy": npyFile({
    descr: "<U2",
    fortranOrder: true,
    shape: [2, 2],
    data: Uint32Array.of(97, 0, 98, 0, 0x1f600, 0, 0, 100),
  }),
  "none.npy": npyFile({ descr: "<U4", shape: [0, 3], data: bytes("") }),
  "dates.npy": npyFile({ descr: "<M8[ns]", shape: [1], data: BigInt64Array.of(7n) }),
  "records.npy": npyFile({
    version: 3,
    header: "{'descr': [('??', '|u1', (2,))], 'fortran_order': False, 'shape': (1,), }",
    data: bytes("ab"),
  }),
  "notes.txt": bytes("hello"),
  notes: bytes("a file"),
  "notes.npy": vector(3),
};

ENTRIES["records.npy"].write("λ", ENTRIES["records.npy"].indexOf("??"));

test("an .npz is saved with only the changed element different", () => {
  const data = loaded("a.npz", zipSync(ENTRIES));
  data[2].set(0, 9);
  expect(Object.fromEntries(entriesOf(saved("b.npz", data)))).toEqual({ ...ENTRIES, "2.npy": vector(9) });
  expect(entriesOf(saved("b.npz", data)).map(([name]) => name)).toEqual(Object.keys(ENTRIES));
});

test("text is widened for a longer item, and new text is Unicode", () => {
  const data = loaded("a.npz", zipSync({ "title.npy": ENTRIES["title.npy"] }));
  Object.assign(data, { title: "a longer title", labels: ["é", "ab"] });
  expect(entriesOf(saved("b.npz", data))).toEqual([
    ["title.npy", npyFile({ descr: "|S14", shape: [], data: bytes("a longer title") })],
    ["labels.npy", npyFile({ descr: "<U2", shape: [2], data: Uint32Array.of(0xe9, 0, 97, 98) })],
  ]);
});

test("a list of texts with a null is still one array", () => {
  expect(loaded("a.npz", saved("b.npz", { city: ["Oslo", null] }))).toEqual({ city: ["Oslo", ""] });
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining("saved as empty text"));
});

test("an array of objects is saved again, unless its pickle calls a function", () => {
  const objects = (pickle) => npyFile({ descr: "|O", shape: [1], data: bytes(`\x80\x02${pickle}.`) });
  const again = (entry) => entriesOf(saved("b.npz", loaded("a.npz", zipSync({ "config.npy": entry }))));
  expect(again(objects("]K\x01a"))).toEqual([["config.npy", objects("]K\x01a")]]);
  expect(() => again(objects("cos\ngetcwd\n)R"))).toThrow('"config" holds a pickled call of os.getcwd');
});

test("an appended .npy loads as a list of all its arrays, and is saved as it came", () => {
  const file = Buffer.concat([vector(1, 2), ENTRIES["dates.npy"], ENTRIES["title.npy"], vector(3)]);
  const arrays = loaded("a.npy", file);
  expect(plainly(arrays.with(1, null))).toEqual([["int16", [2], [1, 2]], null, "run", ["int16", [1], [3]]]);
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining("holds 4 arrays"));
  arrays.splice(2, 1);
  expect(saved("b.npy", arrays)).toEqual(Buffer.concat([vector(1, 2), ENTRIES["dates.npy"], vector(3)]));
  expect(() => loaded("a.npy", file.subarray(0, -1))).toThrow("in its array 4: it is cut short");
});

test("a safetensors file is saved with its metadata and its small floats", () => {
  const file = (value) =>
    safetensorsFile(
      {
        w: { dtype: "U8", shape: [1], data: Uint8Array.of(value) },
        scales: { dtype: "F8_E8M0", shape: [2], data: bytes("ab") },
        packed: { dtype: "F4", shape: [1, 4], data: bytes("cd") },
        six: { dtype: "F6_E2M3", shape: [4], data: bytes("efg") },
      },
      (header) => ({ __metadata__: { alpha: "16" }, ...header }),
    );
  const withoutPadding = (buffer) => buffer.toString("latin1", 8).replace(/ /g, "");
  const data = loaded("a.safetensors", file(1));
  data.w.set(0, 2);
  expect(withoutPadding(saved("b.safetensors", data))).toBe(withoutPadding(file(2)));
  expect(loaded("c.npz", saved("b.npz", data)).scales.tolist()).toEqual([2 ** -30, 2 ** -29]);
});
