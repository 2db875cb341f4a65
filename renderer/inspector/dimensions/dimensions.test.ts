import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { withColumns } from "../../../app/protocol/labels.ts";
import { picksText, stackOf } from "../../../app/protocol/slicing.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { createViewState } from "../inspection.ts";
import { inspectionFor } from "../inspections.ts";
import { goTo } from "../navigation.ts";
import { LINE } from "../views/line/view.tsx";
import { VIEWS } from "../views/views.ts";
import { setAxis, setIndex, setPicks, setView, stepIndex } from "./actions.ts";
import { parseIndex, parsePicks } from "./parse-picks.ts";

let keys = 0;
const tensorOf = (shape) => ({
  operand: { shape, strides: shape.map((_, each) => elementCount(shape.slice(each + 1))) },
});
const kept = (key, shape) => inspectionFor(key, tensorOf(shape));
const opened = (...shape) => kept(`test ${keys++}`, shape);
const viewName = (store) => store.getState().view.label.toLowerCase();
const choose = (store, name) =>
  setView(
    store,
    VIEWS.find(({ label }) => label.toLowerCase() === name),
    tensorOf(store.getState().shape),
  );
const axes = (store) => store.getState().slicing.map((pick) => pick.axis ?? pick);
const text = (store) => picksText(store.getState().slicing, store.getState().shape);
const type = (store, typed) => setPicks(store, parsePicks(typed, store.getState().shape));

test.each([
  [[], []],
  [
    [1, 1, 1],
    [0, 0, "row"],
  ],
  [
    [1, 384],
    ["row", "column"],
  ],
  [
    [1, 384, 1, 1],
    [0, "row", 0, 0],
  ],
  [
    [256, 64, 1, 1],
    ["row", "column", 0, 0],
  ],
  [
    [64, 3, 7, 7],
    [0, 0, "row", "column"],
  ],
  [
    [8, 480, 640, 3],
    [0, "row", "column", 0],
  ],
])("%j opens as %j", (shape, expected) => {
  expect(axes(opened(...shape))).toEqual(expected);
});

test.each([
  [[8, 16, 5, 5], "sheet", [0, "layer", "row", "column"]],
  [[3, 10, 32, 32], "image", ["layer", 0, "row", "column"]],
  [[480, 640, 4], "image", ["row", "column", "layer"]],
  [[5, 32, 32], "image", [0, "row", "column"]],
  [[1000, 3], "line", ["column", "layer"]],
  [[100, 100], "line", [0, "column"]],
  [[1, 384], "line", [0, "column"]],
  [[384, 1], "line", ["column", "layer"]],
  [[1, 384, 1, 1], "line", [0, "column", 0, 0]],
])("%j as a %s", (shape, name, expected) => {
  const store = opened(...shape);
  const before = axes(store);
  choose(store, name);
  expect([viewName(store), axes(store)]).toEqual([name, expected]);
  choose(store, "grid");
  expect(axes(store)).toEqual(before);
});

test("a dimension trades places with the one on its axis, and the focused element stays", () => {
  const store = opened(4, 5, 6);
  goTo(store, [1, 2, 3]);
  setAxis(store, 1, "column");
  expect(axes(store)).toEqual([1, "column", "row"]);
  setAxis(store, 0, "row");
  expect(axes(store)).toEqual(["row", "column", 3]);
  expect(store.getState().selection.focus).toEqual({ layer: 0, row: 1, column: 2 });
  setAxis(store, 2, "layer");
  expect(viewName(store)).toBe("sheet");
});

test("stepping moves the dimension last scrubbed, and goes round", () => {
  const store = opened(3, 2, 5, 5);
  stepIndex(store, -1);
  expect(text(store)).toBe("0, 1, :, :");
  setIndex(store, 0, 2);
  stepIndex(store, 1);
  expect(text(store)).toBe("0, 1, :, :");
});

test("a new shape keeps what still fits", () => {
  type(kept("resized", [8, 10, 10]), "7, 2:5, :");
  const store = kept("resized", [4, 4, 20]);
  expect(text(store)).toBe("3, 2:, :");
  expect(text(kept("resized", [9]))).toBe(":");
});

test("a reversed slice keeps to the newest rows, and a choice outlasts a shape that it does not fit", () => {
  type(kept("log", [4, 6]), "::-1, 1:3");
  expect(text(kept("log", [6, 6]))).toBe("::-1, 1:3");
  expect(text(kept("log", [2, 2]))).toBe("::-1, 1:");
  expect(text(kept("log", [9, 9]))).toBe("::-1, 1:3");
});

test("chosen axes come back after a line", () => {
  const store = opened(40, 50, 60);
  setAxis(store, 0, "row");
  choose(store, "line");
  choose(store, "grid");
  expect(axes(store)).toEqual(["row", 0, "column"]);
});

describe("typed slices", () => {
  test.each([
    ["x[1, -1]", "1, 4, :, :", "grid"],
    ["[..., ::-2, 0]", ":, :, ::-2, 0", "sheet"],
    ["w[:, 1:99, 2, 3,]", ":, 1:, 2, 3", "grid"],
    ["", "0, :, :, :", "sheet"],
    ["0, 0, 0, 0", "0, 0, 0, 0", "grid"],
  ])("%j shows %j", (typed, shown, name) => {
    const store = opened(4, 5, 6, 7);
    type(store, typed);
    expect([text(store), viewName(store)]).toEqual([shown, name]);
  });

  test.each([
    ["4", "Index 4 is outside dimension 0, which has size 4."],
    ["0, 3:3", "3:3 selects nothing of dimension 1, which has size 5."],
    ["[0, 1], :", "Only indices, slices and “...” can be shown here."],
    ["::0", "A slice’s step cannot be zero."],
    ["0.5", "Expected a whole number, not “0.5”."],
    [", 1", "Expected a whole number, not “”."],
    ["0, 0, 0", "Too many indices: 3, for a tensor of rank 2."],
    ["..., ...", "Only one “...” is allowed."],
  ])("%j is refused", (typed, message) => {
    expect(() => parsePicks(typed, [4, 5])).toThrow(message);
  });

  test("the text of a span reads back as the same indices", () => {
    const indices = ({ start, count, step }) => Array.from({ length: count }, (_, at) => start + at * step);
    fc.assert(
      fc.property(
        fc.nat(11),
        fc.integer({ min: 1, max: 12 }),
        fc.constantFrom(-3, -1, 1, 2, 5),
        (start, count, step) => {
          const span = { start, count, step };
          fc.pre(indices(span).every((index) => index >= 0 && index < 12));
          expect(indices(parsePicks(picksText([span], [12]), [12])[0])).toEqual(indices(span));
        },
      ),
    );
  });

  test("the stack follows spans and axes", () => {
    const store = opened(4, 5, 6);
    type(store, "1, ::-2, 2:4");
    setAxis(store, 2, "row");
    const view = { storageId: 1, dtype: "int8", offset: 7, shape: [4, 5, 6], strides: [30, 6, 1] };
    expect(stackOf(view, store.getState().slicing)).toMatchObject({
      offset: 63,
      shape: [1, 2, 3],
      strides: [0, 1, -12],
    });
  });
});

test("going to an index takes all dimensions or those on screen, and widens a span that leaves it out", () => {
  const store = opened(4, 10, 1e9);
  type(store, "2, ::2, 5:9");
  const { shape, slicing } = store.getState();
  expect(parseIndex("[3, 4, -1]", shape, slicing)).toEqual([3, 4, 999_999_999]);
  expect(() => parseIndex("1", shape, slicing)).toThrow("Give 3 indices, or 2 for the dimensions on screen.");
  goTo(store, parseIndex("4 1e8", shape, slicing));
  expect([text(store), store.getState().selection.focus]).toEqual([
    "2, ::2, :",
    { layer: 0, row: 2, column: 1e8 },
  ]);
});

test("a view from outside the table gets its own axes and state, and hands over what it cannot draw", () => {
  const [store, angle] = [opened(4, 5, 6), createViewState()];
  const volume = {
    axes: { layer: "Depth", row: "Height", column: "Width" },
    place: ({ plane, others }) => ({ ...plane, layer: others[0] }),
    canDraw: (layers) => layers > 1,
  };
  setView(store, volume, tensorOf([4, 5, 6]));
  angle.set(store, 30);
  goTo(store, [1, 2, 3]);
  expect([store.getState().view, axes(store)]).toEqual([volume, ["layer", "row", "column"]]);
  expect([angle.of(store.getState()), angle.of(opened(4, 5, 6).getState())]).toEqual([30, undefined]);
  setAxis(store, 0, undefined);
  expect([viewName(store), angle.of(store.getState())]).toEqual(["grid", undefined]);
});

test("a picture's file opens as an image, and a table plots a line for each column", () => {
  expect(viewName(inspectionFor("png", { ...tensorOf([48, 64, 3]), isImage: true }))).toBe("image");
  const store = opened(5, 20);
  setView(store, LINE, { ...tensorOf([5, 20]), labels: withColumns(undefined, 2, Array(20).fill("a")) });
  expect(axes(store)).toEqual(["column", "layer"]);
});
