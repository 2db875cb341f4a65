import { clamp } from "../../ui/clamp.ts";
import { createViewState } from "../inspection.ts";

/** The positions that a plot shows. Element i lies from i to i + 1, with its point in the middle. */
export interface LineWindow {
  readonly start: number;
  readonly end: number;
}

/** Undefined while the whole line is shown. */
export const LINE_WINDOW = createViewState<LineWindow>();

const FEWEST_SHOWN = 4;

/** A window of this length, if the line allows it, that has `position` at a fraction of its width. */
export function windowAround(position: number, fraction: number, length: number, count: number): LineWindow {
  const kept = Math.min(Math.max(length, FEWEST_SHOWN), count);
  const start = clamp(position - fraction * kept, 0, count - kept);
  return { start, end: Math.min(count, start + kept) };
}

/** What a stored window shows of a line of `count` elements. Without one, all of it. */
export function windowWithin(stored: LineWindow | undefined, count: number): LineWindow {
  return windowAround(stored?.start ?? 0, 0, stored ? stored.end - stored.start : count, count);
}

export function positionInWindow({ start, end }: LineWindow, fraction: number): number {
  return start + fraction * (end - start);
}

/** Magnifies by `factor`, holding still what is at a fraction of the width. */
export function zoomedWindow(shown: LineWindow, fraction: number, factor: number, count: number): LineWindow {
  return windowAround(positionInWindow(shown, fraction), fraction, (shown.end - shown.start) / factor, count);
}

/** Moves along by a fraction of the width. */
export function pannedWindow(shown: LineWindow, fraction: number, count: number): LineWindow {
  return windowAround(positionInWindow(shown, fraction), 0, shown.end - shown.start, count);
}

/** Moves as little as will show all of an element. */
export function windowShowing(shown: LineWindow, element: number, count: number): LineWindow {
  const length = shown.end - shown.start;
  return windowAround(clamp(shown.start, element + 1 - length, element), 0, length, count);
}
