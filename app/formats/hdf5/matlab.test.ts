import { expect, test, vi } from "vitest";
import { torch } from "../../library/torch.ts";
import { inFolder, loaded } from "../testing/folder.ts";
import { fixture } from "./testing/fixtures.ts";

vi.spyOn(console, "warn").mockImplementation(() => {});
const root = loaded("a.mat", fixture("fixture.mat"));
const described = (tensor) =>
  `${tensor.dtype} ${tensor.shape.join("x")}: ${tensor.flatten().tolist().join(" ")}`;

test.each([
  ["matrix", "float64 2x3: 1 2 3 4 5 6"],
  ["cube", `int16 2x3x4: ${[...Array(24).keys()].join(" ")}`],
  ["mask", "bool 1x2: true false"],
  ["none", "int8 5x0x7: "],
  ["from python", "float64 0x3: "],
  ["few", "float64 2x3: 0 0 6 5 0 7"],
  ["few flags", "bool 2x1: false true"],
  ["zeros", "float64 1x2: 0 0"],
])("%s has MATLAB's type, shape and order", (name, expected) => {
  expect(described(root[name])).toBe(expected);
});

test("complex numbers, of floats and of integers", () => {
  expect(root.wave.tolist()).toEqual([[{ real: 1, imag: 2 }], [{ real: 3, imag: 4 }]]);
  expect([root.samples.dtype, root.samples.tolist()]).toEqual(["complex64", [[{ real: 1, imag: -2 }]]]);
});

test("text is a string for each row", () => {
  expect([root.label, root.blank, root.rows]).toEqual(["größe 😀", "", ["ab", "cd", "e "]]);
  expect(root.__attributes__.__members__.label.MATLAB_global.item()).toBe(1);
});

test("cells are nested arrays, and structs are objects with their fields in order", () => {
  const [[one, word, empty], [four, five, inner]] = root.cells;
  expect([one, four, five, inner[0][0]].map((tensor) => tensor.item())).toEqual([1, 4, 5, 9]);
  expect([word, described(empty)]).toEqual(["hi", "float64 0x0: "]);
  expect([...root["no cells"]]).toEqual([]);
  expect(root["no cells"].__attributes__.__encoding__).toEqual({ class: "cell", shape: [0, 3] });
  expect(Object.keys(root.trial)).toEqual(["size", "label"]);
  expect([root.trial.size.tolist(), root.trial.label]).toEqual([[[1, 2]], "run"]);
  const fields = (struct) => Object.entries(struct).map(([name, value]) => name + value.item());
  expect(root.trials.map((row) => row.flatMap(fields).join(" "))).toEqual([
    "z1 age5 z2 age6",
    "z3 age7 z4 age8",
  ]);
});

test("a sparse matrix takes no room for its zeros, and has its parts", () => {
  expect([root.vast.shape.join(), root.vast.narrow(0, 6, 2).tolist()]).toEqual(["1000000000,1", [[0], [5]]]);
  expect(torch.storedAs(root.vast).parts.ir.tolist()).toEqual([7]);
});

test("what is not read says why, and MATLAB's own groups are no variables", () => {
  expect(root.when.__unread__).toMatch(/object of the class "datetime"/);
  expect(root.broken.__unread__).toMatch(/has the index 2 for a size of 2/);
  expect(Object.keys(root).filter((name) => name.startsWith("#"))).toEqual([]);
  const raw = torch.load(inFolder("a.mat"), { raw: true });
  expect([described(raw.matrix), "#refs#" in raw]).toEqual(["float64 3x2: 1 4 2 5 3 6", true]);
});

test("the first releases' header is recognised too", () => {
  const bytes = fixture("fixture.mat");
  bytes.write("MATLAB 7.0");
  expect(loaded("old.mat", bytes).label).toBe(root.label);
});
