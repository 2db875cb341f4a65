import { enableMapSet, produce } from "immer";
import { expect, test } from "vitest";
import { newCell } from "../../app/notebook/notebook.ts";
import { applyKernelEvent, queueRun } from "./kernel-events.ts";
import { createTab, isModified, kernelState, queuedCellIds, runningCellId, staleness } from "./tab.ts";

enableMapSet();

const old = { kind: "value", text: "old" };
const cell = { ...newCell("code"), id: "a", outputs: [old] };
const output = (runId, text) => ({ kind: "output", runId, output: { kind: "value", text } });
const started = (runId) => ({ kind: "started", runId, executionCount: runId });
const finished = (runId, outcome) => ({ kind: "finished", runId, outcome, milliseconds: 1 });

/** A tab whose one cell was queued as run 1 and then again as run 2. */
function after(events, onDisk = true) {
  const tab = {
    ...createTab({ notebookId: 1, name: "a.ipynb", onDisk }, { cells: [cell], metadata: {}, rest: {} }),
    runs: new Map([["a", { state: "queued", lastQueuedId: 2 }]]),
    kernel: {
      phase: "ready",
      variables: [],
      pendingRuns: { 1: "a", 2: "a" },
      pendingSources: { 1: "", 2: "" },
    },
  };
  return events.reduce((state, event) => produce(state, (draft) => applyKernelEvent(draft, event)), tab);
}

test("a run shows its output until the cell's next run starts", () => {
  const first = [started(1), output(1, "first"), finished(1, "ok")];
  expect(after(first).notebook.cells[0].outputs).toMatchObject([{ text: "first" }]);
  expect(after(first).runs.get("a").state).toBe("queued");
  expect(kernelState(after(first))).toBe("busy");
  const tab = after([...first, started(2), output(1, "stale"), output(2, "new"), finished(2, "ok")]);
  expect(tab.notebook.cells[0]).toMatchObject({ executionCount: 2, outputs: [{ text: "new" }] });
  expect(kernelState(tab)).toBe("idle");
});

test.each(["error", "stopped"])("a run that ends as %s keeps that over the run that it drops", (outcome) => {
  const tab = after([started(1), output(1, "first"), finished(1, outcome), finished(2, "dropped")]);
  expect([tab.runs.get("a").state, tab.notebook.cells[0].outputs[0].text]).toEqual([outcome, "first"]);
});

test("queueing a running cell leaves it running", () => {
  const tab = produce(after([started(1)]), (draft) => queueRun(draft, { runId: 3, cellId: "a", source: "" }));
  expect(tab.runs.get("a")).toMatchObject({ runId: 1, state: "running" });
});

test("a timer's output goes to its cell after the run has finished", () => {
  const tab = after([started(1), finished(1, "ok"), finished(2, "dropped"), output(1, "late")]);
  expect(tab.notebook.cells[0].outputs).toMatchObject([{ text: "late" }]);
});

test("the queue holds what waits behind the running cell", () => {
  expect([runningCellId(after([])), queuedCellIds(after([]))]).toEqual([undefined, ["a", "a"]]);
  expect([runningCellId(after([started(1)])), queuedCellIds(after([started(1)]))]).toEqual(["a", ["a"]]);
});

test("results are stale while the code differs from what ran, and once their kernel is gone", () => {
  const stale = (tab, source = "") => staleness({ ...tab.notebook.cells[0], source }, tab.runs.get("a"));
  const ran = [started(1), finished(1, "ok"), finished(2, "dropped")];
  expect(stale(after([]))).toBe("orphaned");
  expect([stale(after(ran), "changed"), stale(after(ran))]).toEqual(["edited", undefined]);
  expect(stale(after([...ran, { kind: "exited", reason: "" }]))).toBe("orphaned");
});

test("a dropped run changes nothing in the notebook", () => {
  const tab = after([finished(2, "dropped")]);
  expect([tab.notebook.cells[0].outputs, isModified(tab)]).toEqual([[old], false]);
});

test("results are unsaved changes only in a notebook that has a file", () => {
  expect([true, false].map((onDisk) => isModified(after([started(1), output(1, "new")], onDisk)))).toEqual([
    true,
    false,
  ]);
});

test("a run that would not stop is no longer reported once it ends", () => {
  expect(kernelState(after([{ kind: "unstoppable" }]))).toBe("unstoppable");
  expect(kernelState(after([{ kind: "unstoppable" }, finished(1, "stopped"), finished(2, "dropped")]))).toBe(
    "idle",
  );
});
