import { clamp } from "../../ui/clamp.ts";

/** Chromium lays out nothing much larger than 33 million device pixels, and scrolls exactly only well below that. */
const MAX_SCROLL_PIXELS = 2_000_000;

/** One direction of a grid. It shows whole cells only, so its position is an index, whatever its length. */
export interface Axis {
  readonly length: number;
  readonly cellPixels: number;
  readonly visibleCount: number;
  /** The largest index that can be the first in view. */
  readonly lastStart: number;
  readonly scrollPixels: number;
  /** True when a pixel of the scroll bar stands for more than a pixel of cells. */
  readonly compressed: boolean;
}

export function layOutAxis(length: number, cellPixels: number, viewportPixels: number): Axis {
  const visibleCount = clamp(Math.floor(viewportPixels / cellPixels), 1, length);
  const lastStart = length - visibleCount;
  const scrollPixels = Math.min(lastStart * cellPixels, MAX_SCROLL_PIXELS);
  return {
    length,
    cellPixels,
    visibleCount,
    lastStart,
    scrollPixels,
    compressed: scrollPixels < lastStart * cellPixels,
  };
}

export function startAtScroll({ lastStart, scrollPixels }: Axis, scroll: number): number {
  // On a scaled display the scroll position can end a fraction of a pixel short.
  return scroll >= scrollPixels - 1 ? lastStart : Math.round((scroll / scrollPixels) * lastStart);
}

export function scrollAtStart({ lastStart, scrollPixels }: Axis, start: number): number {
  if (start === lastStart) return scrollPixels;
  // Kept off the ends, or the bar could not be dragged the last thousand cells of a compressed axis.
  return start === 0 ? 0 : clamp(Math.round((start / lastStart) * scrollPixels), 1, scrollPixels - 2);
}

/** The start nearest to the present one that has `index` in view. */
export function startShowing({ visibleCount }: Axis, start: number, index: number): number {
  return clamp(start, index - visibleCount + 1, index);
}
