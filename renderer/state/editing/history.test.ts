import fc from "fast-check";
import { expect, test } from "vitest";
import { newCell } from "../../../app/notebook/notebook.ts";
import { changeType, makeHeading, merge, NO_RESULTS, splitAt } from "./changes.ts";
import { EMPTY_HISTORY, applyChanges, restoreDeleted, takeFromFile, undoOrRedo } from "./history.ts";

const cell = (source, fields = {}) => ({ ...newCell("code"), source, ...fields });
const start = (...cells) => ({ cells, selection: { selectedCellId: cells[0].id }, history: EMPTY_HISTORY });
const sources = ({ cells }) => cells.map(({ source }) => source);
const set = (state, index, fields) => ({
  ...state,
  cells: state.cells.with(index, { ...state.cells[index], ...fields }),
});
const type = (state, index, source) => set(state, index, { source });
const undo = (state) => undoOrRedo(state, "undo");
const redo = (state) => undoOrRedo(state, "redo");
const remove = (state, index, count = 1) => applyChanges(state, [{ kind: "remove", index, count }]);
const results = (text, executionCount) => ({ executionCount, outputs: [{ kind: "value", text }] });

test("any run of changes is undone and redone exactly", () => {
  const operations = [
    (_cells, index) => [{ kind: "insert", index, cells: [cell("new\nlines")] }],
    (cells, index) => (cells.length > 1 ? [{ kind: "remove", index, count: 1 }] : []),
    (cells, from, number) => [{ kind: "move", from, count: 1, index: number % cells.length }],
    (cells, index, number) =>
      splitAt(cells[index], index, number % (cells[index].source.length + 1), cell("").id),
    (cells, index) => merge(cells.slice(index, index + 3), index),
    (cells, index, number) => changeType(cells[index], index, ["code", "markdown", "raw"][number % 3]),
    (cells, index, number) => makeHeading(cells[index], index, 1 + (number % 6)),
    (cells, index) => [{ kind: "replace", cells: [cell("theirs"), { ...cells[index], source: "edited" }] }],
    (_cells, index) => [{ kind: "results", index, results: NO_RESULTS }],
  ];
  fc.assert(
    fc.property(
      fc.array(fc.tuple(fc.constantFrom(...operations), fc.nat(), fc.nat()), { maxLength: 30, size: "max" }),
      (steps) => {
        const first = start(
          cell("a\n\nb", results("1", 1)),
          cell("## c", { type: "markdown" }),
          cell("d", results("2", 2)),
        );
        let state = first;
        for (const [operation, place, number] of steps)
          state = applyChanges(state, operation(state.cells, place % state.cells.length, number));
        const undone = steps.reduce(undo, state);
        expect(undone.cells).toEqual(first.cells);
        expect(steps.reduce(redo, undone).cells).toEqual(state.cells);
      },
    ),
    { seed: 1 },
  );
});

test("undoing a split or a merge keeps what was typed since", () => {
  const whole = start(cell("one\ntwo"));
  const split = applyChanges(whole, splitAt(whole.cells[0], 0, 4, "second"));
  expect(sources(split)).toEqual(["one", "two"]);
  expect(sources(undo(type(type(split, 0, "one!"), 1, "two?")))).toEqual(["one!\ntwo?"]);

  const merged = applyChanges(split, merge(split.cells, 0));
  expect(sources(undo(type(merged, 0, "zero\none\n\ntwo")))).toEqual(["zero\none", "two"]);
  expect(sources(undo(type(merged, 0, "one more\n\ntwo")))).toEqual(["one more", "two"]);
  expect(sources(undo(type(merged, 0, "1. one\n\ntwo 2")))).toEqual(["1. one", "two 2"]);
});

test("undoing a replacement goes round later typing", () => {
  const edits = [0, 4].map((at) => ({ start: at, end: at + 1, text: "long" }));
  const replaced = applyChanges(start(cell("x + x")), [{ kind: "edit", index: 0, base: "x + x", edits }]);
  expect(sources(undo(type(replaced, 0, "long * 2 + long")))).toEqual(["x * 2 + x"]);
  expect(sources(undo(type(replaced, 0, "lOng + long")))).toEqual(["lOng + x"]);
});

test("text typed in a cell whose insertion is undone can be had back, even after another change", () => {
  const undone = undo(
    type(
      applyChanges(start(cell("a"), cell("")), [{ kind: "insert", index: 1, cells: [cell("")] }]),
      1,
      "typed",
    ),
  );
  expect(sources(undone)).toEqual(["a", ""]);
  expect(sources(redo(undone))).toEqual(["a", "typed", ""]);
  expect(sources(restoreDeleted(remove(undone, 1)))).toEqual(["a", "typed"]);
});

test("a restored cell comes back once, with its newest text", () => {
  const restored = restoreDeleted(remove(start(cell("a"), cell("b")), 1));
  expect(restoreDeleted(restored)).toBe(restored);
  expect(sources(undo(undo(type(restored, 1, "newer"))))).toEqual(["a", "newer"]);
  const twice = restoreDeleted(
    restoreDeleted(remove(start(cell("a"), cell("b"), cell("c"), cell("d")), 1, 2)),
  );
  expect(sources(twice)).toEqual(["a", "b", "c", "d"]);
});

test("undoing a clear leaves newer results", () => {
  const cleared = applyChanges(start(cell("a", results("old", 1))), [
    { kind: "results", index: 0, results: NO_RESULTS },
  ]);
  expect(undo(cleared).cells[0]).toMatchObject(results("old", 1));
  expect(undo(set(cleared, 0, results("new", 2))).cells[0]).toMatchObject(results("new", 2));
});

test("attachments follow their text, and no code cell has any", () => {
  const picture = (name) => cell(name, { type: "markdown", rest: { attachments: { [name]: {} } } });
  const state = start(picture("a"), picture("b"));
  expect(applyChanges(state, merge(state.cells, 0)).cells[0].rest).toEqual({ attachments: { a: {}, b: {} } });
  expect(applyChanges(state, changeType(state.cells[0], 0, "code")).cells[0].rest).toEqual({});
});

const named = (id, source = id) => cell(source, { id });
const follow = (state, ...cells) => takeFromFile(state, cells, { selectedCellId: cells[0].id });

test("following the file is undone, and so is what came before it", () => {
  const mine = remove(start(named("a"), named("b"), named("c")), 1);
  const followed = follow(mine, named("a", "theirs"), named("b"));
  expect(undo(followed).cells).toEqual(mine.cells);
  expect(sources(undo(undo(followed)))).toEqual(["a", "b", "c"]);
  expect(sources(redo(undo(followed)))).toEqual(["theirs", "b"]);
  expect(sources(restoreDeleted(restoreDeleted(followed)))).toEqual(["theirs", "c", "b"]);
});

test("a deleted cell that the file has in another form comes back under a new id", () => {
  const followed = follow(remove(start(named("a"), named("b", "mine")), 1), named("a"), named("b"));
  const { cells } = restoreDeleted(followed);
  expect(sources({ cells })).toEqual(["a", "mine", "b"]);
  expect(new Set(cells.map(({ id }) => id)).size).toBe(3);
});

test("what is typed or run after following the file outlasts an undo", () => {
  const followed = follow(start(named("a"), named("b")), named("a", "theirs"), named("b"));
  const undone = undo(set(type(followed, 0, "typed"), 1, results("new", 1)));
  expect(undone.cells).toMatchObject([{ source: "a" }, results("new", 1)]);
  expect(sources(restoreDeleted(undone))).toEqual(["typed", "a", "b"]);
});

test("changes to the file share one step until the notebook is touched", () => {
  const followed = ["b", "c", "d"].reduce((state, id) => follow(state, named(id)), start(named("a")));
  expect([followed.history.undo.length, followed.history.deleted.length]).toEqual([1, 1]);
  expect(sources(undo(followed))).toEqual(["a"]);
  expect(sources(undo(follow(type(followed, 0, "typed"), named("d"))))).toEqual(["typed"]);
});
