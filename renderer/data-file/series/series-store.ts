// What the window knows of each data tab's run, and how the user is looking at it.
import { create } from "zustand";
import type { Run, Step, Subject } from "../../../app/protocol/series.ts";
import type { DataTab } from "../../state/data-tab.ts";
import { findDataTab, useWindow } from "../../state/store.ts";

export interface SeriesState {
  readonly run?: Run;
  readonly isPlotted?: boolean;
  /** Whether each step has the colour range of its own values. */
  readonly isRangeFree?: boolean;
  /** The member or group last chosen, in the tree or above the plot. */
  readonly subject?: Subject;
}

const NOTHING: SeriesState = {};

const useAll = create<Partial<Record<number, SeriesState>>>(() => ({}));

useWindow.subscribe((state) => {
  const all = Object.entries(useAll.getState());
  const open = all.filter(([fileId]) => findDataTab(Number(fileId), state));
  if (open.length < all.length) useAll.setState(Object.fromEntries(open), true);
});

export function useSeries(fileId: number): SeriesState {
  return useAll((all) => all[fileId] ?? NOTHING);
}

export function updateSeries(fileId: number, change: SeriesState): void {
  useAll.setState((all) => ({ [fileId]: { ...all[fileId], ...change } }));
}

export function receiveRun(fileId: number, run: Run | undefined): void {
  updateSeries(fileId, { run });
}

/** The step that is being read, or could not be, while another is on show. */
export function useAwaitedStep({ file }: DataTab): Step | undefined {
  const { run } = useSeries(file.fileId);
  return run?.steps.find(({ stepId, path }) => stepId === run.wantedId && path !== file.path);
}
