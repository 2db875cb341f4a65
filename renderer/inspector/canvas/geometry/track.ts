import { clamp } from "../../../ui/clamp.ts";

/** One direction of a picture: panels of cells, each after a gap. Pixels are CSS pixels from the view's edge. */
export interface Track {
  readonly panels: number;
  /** The cells of each panel. */
  readonly count: number;
  readonly cell: number;
  readonly gap: number;
  /** The length of the view. */
  readonly viewport: number;
  /** The pixels that are scrolled out of view. */
  readonly offset: number;
}

/** From `first` up to, and without, `end`. */
export type Interval = readonly [first: number, end: number];

type TrackSize = Pick<Track, "panels" | "count" | "cell" | "gap">;

export function pitchOf({ count, cell, gap }: TrackSize): number {
  return gap + count * cell;
}

export function lengthOf(track: TrackSize): number {
  return track.panels * pitchOf(track);
}

/** The pixels for each cell, with its share of the gaps: the unit of a camera's `top` and `left`. */
export function strideOf(track: TrackSize): number {
  return pitchOf(track) / track.count;
}

export function maxOffsetOf(track: Omit<Track, "offset">): number {
  const excess = lengthOf(track) - track.viewport;
  // A fitted picture can be too long by a rounding error.
  return excess < 0.01 ? 0 : excess;
}

/** Where a cell starts. */
export function pixelAt(track: Track, panel: number, index: number): number {
  return panel * pitchOf(track) + track.gap + index * track.cell - track.offset;
}

/** The place nearest to a pixel. The index has a fraction, and reaches `count` at a panel's far edge. */
export function placeAt(track: Track, pixel: number): { panel: number; index: number } {
  const panel = clamp(Math.floor((pixel + track.offset) / pitchOf(track)), 0, track.panels - 1);
  return { panel, index: clamp((pixel - pixelAt(track, panel, 0)) / track.cell, 0, track.count) };
}

export function panelsInView(track: Track): Interval {
  return [placeAt(track, 0).panel, placeAt(track, track.viewport).panel + 1];
}

/** The cells of a panel that are in view, or within `margin` pixels of it. */
export function cellsInView(track: Track, panel: number, margin = 0): Interval {
  const start = pixelAt(track, panel, 0);
  // A cell that is in view only through a rounding error does not count.
  const slack = Math.min(0.01, track.cell / 2) - margin;
  return [
    clamp(Math.floor((slack - start) / track.cell), 0, track.count),
    clamp(Math.ceil((track.viewport - slack - start) / track.cell), 0, track.count),
  ];
}

export function eachIn([first, end]: Interval, step = 1): number[] {
  return Array.from({ length: Math.ceil((end - first) / step) }, (_, order) => first + order * step);
}
