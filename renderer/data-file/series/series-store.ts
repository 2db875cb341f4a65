// What the window knows of each data tab's run, and how the user is looking at it.
import { create } from "zustand";
import type { Run, RunUpdate, Step, Subject } from "../../../app/protocol/series.ts";
import { keepTab } from "../../documents/preview.ts";
import type { DataTab } from "../../state/data-tab.ts";
import { findDataTab, useWindow } from "../../state/store.ts";

/** What a plot is of. */
export interface Plotted {
  readonly subject: Subject;
  readonly name: string;
  /** A plain number or a 0-d tensor, which has a value and no statistics. */
  readonly isNumber?: boolean;
}

export interface SeriesState {
  readonly run?: Run;
  /** The step that the user has asked for, until the engine has heard of it. */
  readonly askedId?: number;
  readonly isPlotted?: boolean;
  /** Whether each step has the colour range of its own values. */
  readonly isRangeFree?: boolean;
  /** The member or group last chosen, in the tree or above the plot. */
  readonly chosen?: Plotted;
}

const NOTHING: SeriesState = {};

const useAll = create<Partial<Record<number, SeriesState>>>(() => ({}));

useWindow.subscribe((state) => {
  const all = Object.entries(useAll.getState());
  const open = all.filter(([fileId]) => findDataTab(Number(fileId), state));
  if (open.length < all.length) useAll.setState(Object.fromEntries(open), true);
});

export function seriesOf(fileId: number): SeriesState {
  return useAll.getState()[fileId] ?? NOTHING;
}

export function useSeries(fileId: number | undefined): SeriesState {
  return useAll((all) => all[fileId ?? -1] ?? NOTHING);
}

export function updateSeries(fileId: number, change: SeriesState): void {
  useAll.setState((all) => ({ [fileId]: { ...all[fileId], ...change } }));
  // A preview tab would take its plot with it, or stop following.
  if (change.isPlotted || change.run?.isFollowing) keepTab(fileId);
}

export function receiveRun(fileId: number, update: RunUpdate | undefined): void {
  const before = seriesOf(fileId).run;
  const steps = update?.steps ?? before?.steps;
  // It takes two steps to make a run. It then stays one, since training may delete all but one before the next joins.
  const isRun = update && steps && (before !== undefined || steps.length > 1);
  updateSeries(fileId, { run: isRun ? { ...update, steps } : undefined });
}

/** The step that is being read, or could not be, while another is on show. */
export function useAwaitedStep({ file }: DataTab): Step | undefined {
  const { run } = useSeries(file.fileId);
  return run?.steps.find(({ stepId, path }) => stepId === run.wantedId && path !== file.path);
}
