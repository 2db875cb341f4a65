import { enableMapSet, produce } from "immer";
import { expect, test } from "vitest";
import { newCell } from "../../app/notebook/notebook.ts";
import { applyKernelEvent } from "./kernel-events.ts";
import { createTab, isModified, kernelState } from "./tab.ts";

enableMapSet();

const old = { kind: "value", text: "old" };
const cell = { ...newCell("code"), id: "a", outputs: [old] };
const output = (runId, text) => ({ kind: "output", runId, output: { kind: "value", text } });
const finished = (runId, outcome) => ({ kind: "finished", runId, outcome, milliseconds: 1 });

/** A tab whose one cell was queued as run 1 and then again as run 2. */
function after(events, onDisk = true) {
  const tab = {
    ...createTab({ notebookId: 1, name: "a.ipynb", onDisk }, { cells: [cell], metadata: {}, rest: {} }),
    runs: new Map([["a", { runId: 2, state: "queued" }]]),
    kernel: { phase: "ready", variables: [], pendingRuns: { 1: "a", 2: "a" } },
  };
  return events.reduce((state, event) => produce(state, (draft) => applyKernelEvent(draft, event)), tab);
}

test("only the newest run of a cell shows its output", () => {
  const first = [output(1, "stale"), finished(1, "ok")];
  expect(after(first).notebook.cells[0].outputs).toEqual([old]);
  expect(kernelState(after(first))).toBe("busy");
  const tab = after([
    ...first,
    { kind: "started", runId: 2, executionCount: 2 },
    output(2, "new"),
    finished(2, "ok"),
  ]);
  expect(tab.notebook.cells[0]).toMatchObject({ executionCount: 2, outputs: [{ text: "new" }] });
  expect(kernelState(tab)).toBe("idle");
});

test("a dropped run changes nothing in the notebook", () => {
  const tab = after([finished(2, "dropped")]);
  expect([tab.notebook.cells[0].outputs, isModified(tab)]).toEqual([[old], false]);
});

test("results are unsaved changes only in a notebook that has a file", () => {
  expect([true, false].map((onDisk) => isModified(after([output(2, "new")], onDisk)))).toEqual([true, false]);
});

test("a run that would not stop is no longer reported once it ends", () => {
  expect(kernelState(after([{ kind: "unstoppable" }]))).toBe("unstoppable");
  expect(kernelState(after([{ kind: "unstoppable" }, finished(1, "stopped"), finished(2, "dropped")]))).toBe(
    "idle",
  );
});
