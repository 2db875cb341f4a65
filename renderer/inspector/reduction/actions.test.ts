import { expect, test } from "vitest";
import { ORIGIN } from "../../../app/protocol/slicing.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { setAxis, setPicks, setView, stepIndex } from "../dimensions/actions.ts";
import { parsePicks } from "../dimensions/parse-picks.ts";
import { inspectionFor } from "../inspections.ts";
import { probeOf } from "../probe/probing.ts";
import { VIEWS } from "../views/views.ts";
import { reduceDimension, stopReducing } from "./actions.ts";
import { projectionTitle } from "./describe.ts";
import { projectionOf } from "./reductions.ts";

let keys = 0;
const tensorOf = (shape) => ({
  title: "x",
  operand: { shape, strides: shape.map((_, each) => elementCount(shape.slice(each + 1))) },
});
const opened = (shape, key = `test ${keys++} `) => inspectionFor(key, tensorOf(shape));
const titleOf = (store, projection = projectionOf(store.getState())) =>
  projectionTitle(tensorOf(store.getState().shape), projection);
const layout = (store) => [
  store.getState().view.label,
  ...store.getState().slicing.map((pick) => pick.axis ?? ""),
];
const select = (store, [top, left], [bottom, right]) =>
  store.setState({
    selection: {
      anchor: { ...ORIGIN, row: top, column: left },
      focus: { ...ORIGIN, row: bottom, column: right },
    },
  });

test("a region's mean over time is a line, and stopping brings the picture back", () => {
  const store = opened([12, 20, 30]);
  select(store, [2, 9], [5, 4]);
  reduceDimension(store, 1, "mean");
  expect(layout(store)).toEqual(["Grid", "row", "", "column"]);
  reduceDimension(store, 2, "mean");
  expect([titleOf(store), layout(store)]).toEqual([
    "x[:, 2:6, 4:10].mean([1, 2])",
    ["Line", "column", "", ""],
  ]);
  setView(store, VIEWS[0], tensorOf([12, 1, 1]));
  expect(layout(store)).toEqual(["Grid", "row", "", ""]);
  stopReducing(store);
  expect([titleOf(store), layout(store)]).toEqual(["x[0, :, :]", ["Grid", "", "row", "column"]]);
});

test("kinds follow in the order in which they were chosen, and one kind's dimensions go together", () => {
  const store = opened([2, 3, 4, 5, 6]);
  reduceDimension(store, 2, "std");
  reduceDimension(store, 1, "max");
  reduceDimension(store, 0, "std");
  expect(titleOf(store)).toBe("x[:, :, :, :, :].std([0, 2]).max(0)");
  reduceDimension(store, 2, "sum");
  expect(titleOf(store)).toBe("x[:, :, :, :, :].max(1).std(0).sum(0)");
  setAxis(store, 1, undefined);
  stepIndex(store, 1);
  expect(titleOf(store)).toBe("x[:, 1, :, :, :].std(0).sum(0)");
});

test("a typed slice gives a reduced dimension its span, which follows a tensor that grows", () => {
  const store = opened([8, 5, 6], "growing");
  reduceDimension(store, 0, "max");
  setPicks(store, parsePicks("2:, 1:3", [8, 5, 6]));
  const grown = opened([11, 5, 6], "growing");
  expect(titleOf(grown)).toBe("x[2:, 1:3, :].max(0)");
  setPicks(grown, parsePicks("4", [11, 5, 6]));
  expect(titleOf(grown)).toBe("x[4, :, :]");
});

test("the plot is of what the picture shows at the selection", () => {
  const store = opened([9, 4, 5, 6]);
  select(store, [1, 2], [1, 2]);
  expect(titleOf(store, probeOf(store.getState(), 0))).toBe("x[:, 0, 1, 2]");
  reduceDimension(store, 1, "max");
  select(store, [1, 2], [3, 2]);
  expect(titleOf(store, probeOf(store.getState(), 0))).toBe("x[:, :, 1:4, 2].max(1).mean(1)");
});
