// Keeps the squiggles of the cells near the screen up to date, between bursts of typing.
import { editor, MarkerSeverity } from "monaco-editor/editor.js";
import { findTab, useWindow } from "../state/store.ts";
import type { Tab } from "../state/tab.ts";
import { type MountedCell, rangeIn } from "./models.ts";
import { ask, codeOf, isSameCode } from "./service-client.ts";
import { isWidgetOpen } from "./widgets.ts";

const PAUSE_MILLISECONDS = 500;

const watched = new Set<MountedCell>();
const stale = new Set<MountedCell>();
/** By notebook, its code when its cells were last marked stale. */
const seenCode = new Map<number, ReadonlyMap<string, string>>();
let timer: number | undefined;
/** Raised by each `checkSoon`, which makes any earlier loop of checks stop. */
let round = 0;

async function check(cell: MountedCell): Promise<void> {
  const model = cell.editor.getModel()!;
  const version = model.getVersionId();
  const problems = (await ask(cell, model.getValue(), "problems")) ?? [];
  if (model.isDisposed() || model.getVersionId() !== version) return;
  const live = new Set(findTab(cell.notebookId)?.kernel.variables.map(({ name }) => name));
  const markers = problems
    .filter(({ missingName }) => missingName === undefined || !live.has(missingName))
    .map((problem) => ({
      ...rangeIn(model, problem),
      message: problem.message,
      severity: MarkerSeverity.Error,
    }));
  editor.setModelMarkers(model, "kindling", markers);
}

/** One at a time, so that a completion never waits for more than one. */
async function checkStale(ownRound: number): Promise<void> {
  while (stale.size > 0 && round === ownRound) {
    // A half-typed name is not marked while its completions are open.
    if (isWidgetOpen("completions")) return checkSoon([]);
    const cell = [...stale].find(({ editor }) => editor.hasTextFocus()) ?? [...stale][0];
    stale.delete(cell);
    await check(cell);
  }
}

function checkSoon(cells: readonly MountedCell[]): void {
  for (const cell of cells) stale.add(cell);
  const ownRound = ++round;
  clearTimeout(timer);
  timer = window.setTimeout(() => void checkStale(ownRound), PAUSE_MILLISECONDS);
}

function hasChanged(tab: Tab, before: Tab | undefined): boolean {
  const { notebookId } = tab.file;
  if (tab.kernel.variables.length !== before?.kernel.variables.length) return true;
  if (tab.notebook.cells === before.notebook.cells) return false;
  const [code, seen] = [codeOf(notebookId), seenCode.get(notebookId)];
  seenCode.set(notebookId, code);
  return !isSameCode(code, seen);
}

useWindow.subscribe(({ tabs }, previous) => {
  for (const notebookId of seenCode.keys()) if (!findTab(notebookId)) seenCode.delete(notebookId);
  for (const tab of tabs) {
    const cells = [...watched].filter(({ notebookId }) => notebookId === tab.file.notebookId);
    if (cells.length > 0 && hasChanged(tab, findTab(tab.file.notebookId, previous))) checkSoon(cells);
  }
});

/** Checks the cell after each change, until the returned function is called. */
export function keepChecked(cell: MountedCell): () => void {
  watched.add(cell);
  checkSoon([cell]);
  return () => {
    watched.delete(cell);
    stale.delete(cell);
  };
}
