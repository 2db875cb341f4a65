// Which cells get a header, where there is no room for all.
import { dimensionAlong, spanAlong } from "../../../app/protocol/slicing.ts";
import { cellsInView, eachIn, panelsInView, pixelAt, type Track } from "./geometry/track.ts";
import { hasCoordinates, type Labelling, labelsAlong } from "./headers.ts";

const ROUND = [1, 2, 5];
const ROUND_DEGREES = [1, 2, 3, 5, 6, 9];
/** For coordinates that no step makes round. */
const CLOSE = [1, 1.5, 2, 3, 4, 5, 6, 8];

/** The factors times powers of ten, from `least` up to ten times that. */
function multiplesFrom(least: number, factors: readonly number[]): number[] {
  const power = 10 ** Math.floor(Math.log10(least));
  return [power, 10 * power]
    .flatMap((each) => factors.map((factor) => factor * each))
    .filter((each) => each >= least);
}

/** 1, 2 or 5 times a power of ten. */
export function roundStepFrom(least: number): number {
  return multiplesFrom(Math.max(1, least), ROUND)[0];
}

/** At least so many cells, and such that the headers are round numbers apart if that can be: a second of sound, or 30°. */
export function stepAlong(labelling: Labelling, axis: "row" | "column", least: number): number {
  if (least <= 1 || !hasCoordinates(labelling, axis)) return roundStepFrom(least);
  const { slicing, axes } = labelling;
  const { start, step } = spanAlong(slicing, axis)!;
  const [first, second] = [start, start + step].map(
    (index) => axes.coordinate(dimensionAlong(slicing, axis), index)?.value ?? NaN,
  );
  const spacing = Math.abs(second - first);
  const isAngle = /^degree/i.test(labelsAlong(labelling, axis)?.units ?? "");
  const round = multiplesFrom(least * spacing, isAngle ? ROUND_DEGREES : ROUND)
    .map((distance) => distance / spacing)
    .find((cells) => cells <= 2.5 * least && Math.abs(cells - Math.round(cells)) < 1e-3);
  return round ? Math.round(round) : multiplesFrom(least, CLOSE).find(Number.isInteger)!;
}

/** The cells in view that get a header when each needs so many pixels, and the pixel at the middle of each. */
export function ticksAlong(
  track: Track,
  pixels: number,
  stepFrom = roundStepFrom,
): { place: number; middle: number }[] {
  const step = stepFrom(pixels / track.cell);
  // Keeps the last header of one panel clear of the first of the next.
  const limit = track.panels === 1 ? track.count : track.count - (pixels - track.gap) / track.cell + 1e-6;
  return eachIn(panelsInView(track)).flatMap((panel) => {
    const [first, end] = cellsInView(track, panel);
    return eachIn([Math.ceil(first / step) * step, end], step)
      .filter((place) => place <= limit)
      .map((place) => ({ place, middle: pixelAt(track, panel, place + 0.5) }));
  });
}
