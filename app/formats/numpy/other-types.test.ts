// Records, objects and ml_dtypes' floats, in files from testing/make-files.py.
import { unzipSync } from "fflate";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { withNothingEager } from "../encoded/lazy.ts";
import { npyFile } from "../testing/files.ts";
import { loaded, plainly, saved } from "../testing/folder.ts";
import { expectToSurviveDamage } from "../testing/mutation.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});

const pathOf = (name) => join(import.meta.dirname, "testing", name);
const load = (name, options?) => torch.load(pathOf(name), options);
const entriesOf = (archive) => unzipSync(new Uint8Array(archive));
const original = (name) => entriesOf(readFileSync(pathOf(name)));
/** NumPy leaves room in a header for the shape to grow. */
const withoutPadding = (bytes) => Buffer.from(bytes).toString("latin1", 10).replace(/ *\n/, "");
const contents = (entries) => Object.entries(entries).map(([name, bytes]) => [name, withoutPadding(bytes)]);

describe("records", () => {
  test.each([(body) => body(), withNothingEager])("load as their fields (%#)", (within) => {
    const { trials, grid, lone, none } = within(() => load("records.npz"));
    expect(trials.loss.memory.isEncoded).toBe(within === withNothingEager);
    const { wide, ...others } = trials;
    // prettier-ignore
    expect(plainly({ others, grid, lone, none })).toEqual({
      others: {
        step: ["uint8", [2], [1, 2]],
        loss: ["float64", [2], [0.5, -0.25]],
        grid: ["int16", [2, 2, 2], [[[1, 2], [3, 4]], [[5, 6], [7, 8]]]],
        at: { x: ["int16", [2], [5, -5]], y: ["float32", [2], [1.5, 4.5]] },
        path: { x: ["int16", [2, 2], [[6, 7], [8, 9]]], y: ["float32", [2, 2], [[2.5, 3.5], [5.5, 6.5]]] },
        name: ["é", "ab"],
        day: ["int64", [2], [2, 365]],
      },
      grid: {
        n: ["int32", [2, 3], [[1, 2, 3], [4, 5, 6]]],
        "it's": [["a", "b", "c"], ["d", "e", "f"]],
        pair: ["uint8", [2, 3, 2], [[[0, 1], [2, 3], [4, 5]], [[6, 7], [8, 9], [10, 11]]]],
      },
      lone: { n: ["int32", [], 2], "it's": "b", pair: ["uint8", [2], [2, 3]] },
      none: { step: ["uint8", [0], []] },
    });
    expect(wide.__unread__).toContain("<f16");
    expect(trials.step.__attributes__).toEqual({ title: "Step count" });
    expect(trials.day.__attributes__).toEqual({ units: "D since 1970-01-01" });
  });

  test("are saved as they came", () => {
    expect(contents(entriesOf(saved("b.npz", load("records.npz"))))).toEqual(
      contents(original("records.npz")),
    );
    const alone = original("records.npz")["trials.npy"];
    expect(withoutPadding(saved("b.npy", loaded("a.npy", alone)))).toBe(withoutPadding(alone));
  });

  test("are saved with their changes, and as separate arrays once a field no longer fits", () => {
    const data = load("records.npz");
    data.trials.path.x.set([1, 0], 300);
    data.trials.name[0] = "z";
    data.grid.n = data.grid.n.neg();
    data.lone["it's"] = "too long";
    const again = loaded("c.npz", saved("b.npz", data));
    expect(Object.keys(again)).toEqual(["trials", "grid", "none", "lone.n", "lone.it's", "lone.pair"]);
    expect(plainly([again.trials, again.grid])).toEqual(plainly([data.trials, data.grid]));
  });

  test.each([
    "[('a', '<i2'), ('a', '<i2')]",
    "[('a', 'what')]",
    "[('a',)]",
    "[os.system]",
    "[{'O', 'u1'}]",
    "[('a' 'u1')]",
  ])("%s is refused", (descr) => {
    const header = `{'descr': ${descr}, 'fortran_order': False, 'shape': (1,), }`;
    expect(() => loaded("a.npy", npyFile({ header, data: new Uint8Array(8) }))).toThrow('no valid "descr"');
  });

  test("take only their list from the header, whatever their names", () => {
    const descr = `[("'shape': (9,)", 'u1')]`;
    const header = `{'descr': ${descr}, 'descr': [('a', 'O')], 'fortran_order': False, 'shape': (1,), }`;
    const file = saved("b.npy", loaded("a.npy", npyFile({ header, data: Uint8Array.of(65) })));
    expect(withoutPadding(file)).toBe(`{'descr': ${descr}, 'fortran_order': False, 'shape': (1,), }A`);
  });
});

describe("arrays of objects", () => {
  test.each([
    ["cos\ngetcwd\n)R0].", "os.getcwd"],
    ["cjoblib.numpy_pickle\nNumpyArrayWrapper\n0].", "joblib's arrays"],
  ])("are not saved with a call that their pickle drops (%#)", (pickle, cause) => {
    const value = loaded("a.npy", npyFile({ descr: "|O", shape: [0], data: Buffer.from(pickle) }));
    expect(() => saved("b.npy", value)).toThrow(cause);
  });

  test("load as plain data", () => {
    // prettier-ignore
    expect(plainly(load("objects.npz"))).toEqual({
      config: { w: ["float32", [2], [1, 2]], name: "run", inner: { rate: 0.5 } },
      nothing: null,
      ragged: [["int8", [1], [1]], ["int8", [2], [2, 3]]],
      table: [[1, "a"], [null, 2.5]],
      rows: { n: ["int16", [2], [1, 2]], o: ["a", null], pair: ["float32", [2, 2], [[1, 2], [3, 4]]] },
    });
    expect(loaded("a.npy", original("objects.npz")["config.npy"]).name).toBe("run");
  });

  test("are saved as they came, or with their changes", () => {
    const data = load("objects.npz");
    expect(contents(entriesOf(saved("b.npz", data)))).toEqual(contents(original("objects.npz")));
    data.config.w.set(0, 7);
    data.table.push([3, "c"]);
    expect(plainly(loaded("c.npz", saved("b.npz", data)))).toEqual(plainly(data));
  });

  test("are saved member by member once they hold a new tensor", () => {
    const { config } = load("objects.npz");
    config.extra = torch.ones(1);
    expect(Object.keys(loaded("c.npz", saved("b.npz", config)))).toEqual([
      "w",
      "name",
      "inner.rate",
      "extra",
    ]);
  });
});

describe("ml_dtypes' floats", () => {
  const options = { dtype: ["bfloat16", "float8_e4m3fn"] };

  test("need the option that the refusal names", () => {
    expect(() => loaded("a.npy", original("ml-dtypes.npz")["bfloat16.npy"])).toThrow(
      'pass { dtype: "bfloat16" }',
    );
    expect(torch.load("a.npy", { dtype: "bfloat16" }).tolist()).toEqual([1.5, -2]);
    expect(() => torch.load("a.npy", { dtype: "float16" })).toThrow("must be one of bfloat16");
    for (const [name, tensor] of Object.entries(load("ml-dtypes.npz", options)))
      expect(plainly(tensor)).toEqual([name, [2], [1.5, -2]]);
    expect(load("ml-dtypes.npz", { dtype: "float8_e4m3fnuz" }).float8_e4m3fn.tolist()).toEqual([0.75, -1]);
  });

  test.each([options, { dtype: "float8_e4m3fnuz" }])("are saved as they came (%#)", (given) => {
    const again = entriesOf(saved("b.npz", load("ml-dtypes.npz", given)));
    expect(contents(again)).toEqual(contents(original("ml-dtypes.npz")));
  });
});

test.each([
  ["records.npz", "trials.npy"],
  ["objects.npz", "rows.npy"],
])("damage to %s is survived", (name, entry) => expectToSurviveDamage(entry, original(name)[entry]));
