// What the headers say, and where.
import { visible } from "../../../app/protocol/plain-text.ts";
import { type Axis, dimensionAlong, sizeOf, type Slicing, spanAlong } from "../../../app/protocol/slicing.ts";
import type { Point } from "../../ui/use-inner-size.ts";
import { ADVANCE } from "./geometry/layout.ts";
import { cellsInView, eachIn, panelsInView, pixelAt, type Track } from "./geometry/track.ts";
import type { CanvasStyle } from "./style.ts";

export const HEADER_FONT_PIXELS = 11;
export const HEADER_ADVANCE = HEADER_FONT_PIXELS * ADVANCE;
export const HEADER_PIXELS = 22;

export interface Labelling {
  readonly slicing: Slicing;
  /** A table's names for its last dimension. */
  readonly columns?: readonly string[];
}

/** The names along an axis, if it is a table's last dimension that runs along it. */
export function namesAlong({ slicing, columns }: Labelling, axis: Axis): readonly string[] | undefined {
  return dimensionAlong(slicing, axis) === slicing.length - 1 ? columns : undefined;
}

/** Empty where no dimension runs along the axis. */
export function headerText(labelling: Labelling, axis: Axis, place: number): string {
  const span = spanAlong(labelling.slicing, axis);
  if (!span) return "";
  const index = span.start + span.step * place;
  return visible(namesAlong(labelling, axis)?.[index] ?? String(index));
}

const longestNames = new WeakMap<readonly string[], number>();

/** The length of the longest header along an axis. A name counts up to `limit`. */
export function headerCharacters(labelling: Labelling, axis: Axis, limit: number): number {
  const names = namesAlong(labelling, axis);
  if (names) {
    const longest =
      longestNames.get(names) ?? names.reduce((most, name) => Math.max(most, visible(name).length), 0);
    longestNames.set(names, longest);
    return Math.min(limit, longest);
  }
  const last = sizeOf(labelling.slicing)[axis] - 1;
  return Math.max(headerText(labelling, axis, 0).length, headerText(labelling, axis, last).length);
}

/** Where the cells start, after the headers. */
export function originFor(labelling: Labelling, { labelPixels = 0 }: CanvasStyle): Point {
  const characters = Math.max(
    2,
    headerCharacters(labelling, "row", 16),
    headerCharacters(labelling, "layer", 16),
  );
  return {
    x: Math.ceil(characters * HEADER_ADVANCE) + 18,
    y: HEADER_PIXELS + labelPixels,
  };
}

/** 1, 2 or 5 times a power of ten. */
export function roundStepFrom(least: number): number {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(least)));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least)!;
}

/** The cells in view that get a header when each needs so many pixels, and the pixel at the middle of each. */
export function ticksAlong(track: Track, pixels: number): { place: number; middle: number }[] {
  const step = roundStepFrom(pixels / track.cell);
  // Keeps the last header of one panel clear of the first of the next.
  const limit = track.panels === 1 ? track.count : track.count - (pixels - track.gap) / track.cell + 1e-6;
  return eachIn(panelsInView(track)).flatMap((panel) => {
    const [first, end] = cellsInView(track, panel);
    return eachIn([Math.ceil(first / step) * step, end], step)
      .filter((place) => place <= limit)
      .map((place) => ({ place, middle: pixelAt(track, panel, place + 0.5) }));
  });
}
