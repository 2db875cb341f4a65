import { type Cell, type Notebook, readOnlyReason } from "../../app/notebook/notebook.ts";
import type { NotebookFile } from "../../app/protocol/ipc.ts";
import type { Gradients, RunOutcome, Variable } from "../../app/protocol/kernel.ts";
import type { PathKey, VariablePath } from "../../app/protocol/variable-path.ts";
import { EMPTY_HISTORY, type History } from "./editing/history.ts";

/** The state of a cell's run. If the cell is running and also queued again, this is the running one. */
export interface CellRun {
  /** The run that started last, which owns the cell's outputs. */
  readonly runId?: number;
  /** The run that was queued last. */
  readonly lastQueuedId?: number;
  readonly state: "queued" | "running" | RunOutcome;
  readonly milliseconds?: number;
  /** The code of that run, for as long as the kernel that ran it lives. */
  readonly source?: string;
  /** As from `Date.now()`. */
  readonly startedAt?: number;
  /** The cell was running when Kindling last ended. Goes with the state "stopped". */
  readonly interrupted?: boolean;
}

/** Where an error arose, which may be in a function from another cell than the one that ran. */
export interface Fault {
  readonly line: number;
  readonly column: number;
  readonly runCellId: string;
}

export interface KernelSnapshot {
  readonly phase: "starting" | "ready" | "unstoppable" | "exited";
  readonly exitReason?: string;
  readonly threads?: number;
  readonly variables: readonly Variable[];
  readonly gradients?: Gradients;
  /** The cell of each run that has not finished, by run id. */
  readonly pendingRuns: Readonly<Record<number, string>>;
  /** The code of each of those runs, which the cell may no longer hold when its turn comes. */
  readonly pendingSources: Readonly<Record<number, string>>;
}

/** The inspector follows a name or a cell, not a storage, so it shows the new tensor after each run. */
export type Subject =
  | { readonly kind: "variable"; readonly path: VariablePath }
  /** `index` counts the cell's tensors and trees, and `keys` lead into a tree. */
  | {
      readonly kind: "result";
      readonly cellId: string;
      readonly index: number;
      readonly keys: readonly PathKey[];
    };

/** A new object for each request, so that asking again for the same cell takes effect. */
export interface FocusRequest {
  readonly cellId: string;
  readonly target: "editor" | "cell";
  /** Puts this heading of the cell at the top of the screen, or the cell itself if it shows none. */
  readonly heading?: number;
}

/** What to scroll to: a cell's error, or its result and the caret. A new object for each request. */
export interface Reveal {
  readonly cellId: string;
  readonly kind: "result" | "error";
}

/** All that the window knows of one open notebook. */
export interface Tab {
  readonly file: NotebookFile;
  readonly notebook: Notebook;
  readonly readOnlyReason: string | undefined;
  /** Counts changes, so that one made while a save is under way stays unsaved. */
  readonly revision: number;
  readonly savedRevision: number;
  readonly selectedCellId: string | undefined;
  /** The other end of a selection of several cells. */
  readonly anchorCellId?: string;
  readonly focusRequest?: FocusRequest;
  readonly reveal?: Reveal;
  /** The Markdown cells that show their source. */
  readonly editingCellIds: readonly string[];
  readonly hiddenOutputs: ReadonlySet<string>;
  /** It holds indexes, so whatever replaces the cells in another way must start it afresh. */
  readonly history: History;
  /** By cell id. A file chooses those, and may choose "constructor", so these are not plain objects. */
  readonly runs: ReadonlyMap<string, CellRun>;
  readonly faults: ReadonlyMap<string, Fault>;
  readonly kernel: KernelSnapshot;
  readonly inspected?: Subject;
}

export const STARTING_KERNEL: KernelSnapshot = {
  phase: "starting",
  variables: [],
  pendingRuns: {},
  pendingSources: {},
};

export function createTab(file: NotebookFile, notebook: Notebook): Tab {
  const first = notebook.cells.at(0);
  return {
    file,
    notebook,
    readOnlyReason: readOnlyReason(notebook),
    revision: 0,
    savedRevision: 0,
    selectedCellId: first?.id,
    anchorCellId: undefined,
    focusRequest: first && { cellId: first.id, target: "editor" },
    editingCellIds: [],
    hiddenOutputs: new Set(),
    history: EMPTY_HISTORY,
    runs: new Map(),
    faults: new Map(),
    kernel: STARTING_KERNEL,
  };
}

export function hasEdits(tab: Tab): boolean {
  return tab.revision !== tab.savedRevision;
}

/** Whether closing it would lose something. */
export function isModified(tab: Tab): boolean {
  return hasEdits(tab) || tab.file.disk?.kind === "deleted";
}

/** Runs go in the order of their ids, so this is the first that has not finished, once it has started. */
export function runningCellId({ kernel, runs }: Tab): string | undefined {
  const cellId = Object.values(kernel.pendingRuns).at(0);
  return cellId !== undefined && runs.get(cellId)?.state === "running" ? cellId : undefined;
}

export function queuedCellIds(tab: Tab): string[] {
  return Object.values(tab.kernel.pendingRuns).slice(runningCellId(tab) === undefined ? 0 : 1);
}

/** Why a cell's outputs are out of date: its code has changed, or their kernel is gone. */
export type Staleness = "edited" | "orphaned";

export function staleness(cell: Cell, run: CellRun | undefined): Staleness | undefined {
  if (cell.executionCount === null && cell.outputs.length === 0) return undefined;
  if (run?.source === undefined) return "orphaned";
  return run.source === cell.source ? undefined : "edited";
}

export type KernelState = "none" | "starting" | "idle" | "busy" | "unstoppable" | "exited";

export function kernelState({ readOnlyReason, kernel }: Tab): KernelState {
  if (readOnlyReason) return "none";
  if (kernel.phase !== "ready") return kernel.phase;
  return Object.keys(kernel.pendingRuns).length > 0 ? "busy" : "idle";
}
