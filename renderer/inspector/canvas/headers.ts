// What the headers say, and where.
import type { DimensionLabels } from "../../../app/protocol/labels.ts";
import { type Axis, dimensionAlong, sizeOf, type Slicing, spanAlong } from "../../../app/protocol/slicing.ts";
import { axisTitle } from "../../../app/text/coordinates.ts";
import type { Axes } from "../../state/coordinates.ts";
import { clamp } from "../../ui/clamp.ts";
import type { Point, Size } from "../../ui/use-inner-size.ts";
import { ADVANCE } from "./geometry/layout.ts";
import { eachIn } from "./geometry/track.ts";
import type { CanvasStyle } from "./style.ts";

export const HEADER_FONT_PIXELS = 11;
export const HEADER_ADVANCE = HEADER_FONT_PIXELS * ADVANCE;
export const HEADER_PIXELS = 22;
export const TITLE_PIXELS = 16;
/** A longer name is cut short. */
export const NAME_CHARACTERS = 16;
const SHORT_CHARACTERS = 11;
/** Names are set as close as this, in a smaller font, before any is left out. */
export const CLOSEST_NAME_PIXELS = 9;
/** The names of so few columns are never turned. */
const FEW_COLUMNS = 6;
/** The length of the headers of a longer axis is judged by those at a few places. */
const MOST_MEASURED = 128;

export interface Labelling {
  readonly slicing: Slicing;
  readonly axes: Axes;
}

export function labelsAlong({ slicing, axes }: Labelling, axis: Axis): DimensionLabels | undefined {
  return axes.labels?.dimensions[dimensionAlong(slicing, axis)];
}

/** Whether the headers along an axis are coordinates, and not indices. */
export function hasCoordinates(labelling: Labelling, axis: Axis): boolean {
  return labelsAlong(labelling, axis)?.coordinates !== undefined;
}

/** Whether they are texts, which may be cut short and tell nothing of their neighbours. */
export function hasNames(labelling: Labelling, axis: Axis): boolean {
  const kind = labelsAlong(labelling, axis)?.coordinates?.kind;
  return kind === "texts" || kind === "text-rows";
}

export function titleAlong(labelling: Labelling, axis: Axis): string {
  return axisTitle(labelsAlong(labelling, axis));
}

/** Empty where no dimension runs along the axis, and until its coordinate has been read. */
export function headerText(labelling: Labelling, axis: Axis, place: number): string {
  const { slicing, axes } = labelling;
  const span = spanAlong(slicing, axis);
  if (!span) return "";
  const index = span.start + span.step * place;
  if (!hasCoordinates(labelling, axis)) return String(index);
  return axes.coordinate(dimensionAlong(slicing, axis), index)?.brief ?? "";
}

function longestHeader(labelling: Labelling, axis: Axis): number {
  const coordinates = labelsAlong(labelling, axis)?.coordinates;
  const count = sizeOf(labelling.slicing)[axis];
  if (coordinates?.kind === "text-rows") return coordinates.view.shape[1] + 1;
  const places =
    coordinates && (coordinates.kind === "texts" || count <= MOST_MEASURED)
      ? eachIn([0, count])
      : [0, Math.floor(count / 2), count - 4].flatMap((first) =>
          eachIn([Math.max(0, first), Math.min(count, first + 4)]),
        );
  const sorted = places.map((place) => headerText(labelling, axis, place).length).sort((a, b) => b - a);
  const isTokens = hasNames(labelling, axis) && !!titleAlong(labelling, axis);
  // A few long tokens do not take the room of the picture. The readout has them whole.
  return isTokens
    ? Math.min(sorted[0], Math.max(SHORT_CHARACTERS, sorted[Math.floor(count / 10)]))
    : sorted[0];
}

const lengths = new WeakMap<Axes, Map<string, number>>();

/** The length of the longest header along an axis. A name counts up to `limit`. */
export function headerCharacters(labelling: Labelling, axis: Axis, limit = NAME_CHARACTERS): number {
  const { slicing, axes } = labelling;
  const known = lengths.get(axes) ?? new Map<string, number>();
  const key = JSON.stringify([dimensionAlong(slicing, axis), spanAlong(slicing, axis)]);
  const longest = known.get(key) ?? longestHeader(labelling, axis);
  lengths.set(axes, known.set(key, longest));
  return hasNames(labelling, axis) ? Math.min(limit, longest) : longest;
}

/** Whether the names of columns have the room to stand upright when cells are narrow. A table's widen its columns instead. */
export function mayTurnNames(labelling: Labelling): boolean {
  const isTable = !labelsAlong(labelling, "column")?.name;
  return hasNames(labelling, "column") && !isTable && sizeOf(labelling.slicing).column > FEW_COLUMNS;
}

/** What is written above the column headers. */
export function topTitle(labelling: Labelling, { mixChannels }: CanvasStyle): string {
  const panels = !mixChannels && titleAlong(labelling, "layer");
  return [titleAlong(labelling, "column"), panels && `a panel for each ${panels}`].filter(Boolean).join(", ");
}

/** Where the cells start on a canvas of that size, after the titles and the headers. */
export function originFor(labelling: Labelling, style: CanvasStyle, canvas: Size): Point {
  const fitting = (pixels: number): number =>
    clamp(Math.floor(pixels / 4 / HEADER_ADVANCE), 6, NAME_CHARACTERS);
  const characters = Math.max(
    2,
    headerCharacters(labelling, "row", fitting(canvas.width)),
    style.mixChannels ? 0 : headerCharacters(labelling, "layer", fitting(canvas.width)),
  );
  const turned = mayTurnNames(labelling) ? headerCharacters(labelling, "column", fitting(canvas.height)) : 0;
  return {
    x: Math.ceil(characters * HEADER_ADVANCE) + 18 + (titleAlong(labelling, "row") ? TITLE_PIXELS : 0),
    y:
      Math.max(HEADER_PIXELS, Math.ceil(turned * HEADER_ADVANCE) + 10) +
      (style.labelPixels ?? 0) +
      (topTitle(labelling, style) ? TITLE_PIXELS : 0),
  };
}
