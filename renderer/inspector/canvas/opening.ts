// The zoom and the shape of cells that hold until the user chooses others.
import { columnsOf } from "../../../app/protocol/labels.ts";
import { dimensionAlong, indexOf, ORIGIN, sizeOf, type Slicing } from "../../../app/protocol/slicing.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import type { Axes } from "../../state/coordinates.ts";
import type { Shown } from "../../state/shown.ts";
import { FITTED, READING } from "./camera.ts";
import { type Layout, MAX_ASPECT } from "./geometry/layout.ts";
import { CLOSEST_NAME_PIXELS, hasNames, type Labelling, mayTurnNames } from "./headers.ts";

/** A slice of up to this many elements is read as numbers, even if that takes some scrolling. */
const MOST_READ_ELEMENTS = 400;
/** A matrix with no more columns than this is taken for a table. */
const MOST_UNNAMED_COLUMNS = 6;
/** To sample a larger slice that is compressed in larger chunks takes about as long as to read it, so it opens on numbers. */
const SLOW_ELEMENTS = 2 ** 28;
const SAMPLED_CHUNK_ELEMENTS = 2 ** 12;
/** Photographs and frames of video are less long than this for their width. */
const WIDE_ASPECT = 2;
/** A plane that is longer than this for its width would be a sliver, though its coordinates give that shape. */
const MAX_PHYSICAL_ASPECT = 8;

export function isSmall(slicing: Slicing): boolean {
  const { layer, row, column } = sizeOf(slicing);
  return layer * row * column <= MOST_READ_ELEMENTS;
}

/** People read a table like a spreadsheet. Its columns each have their own scale, so a picture of it says little. */
export function isTable({ operand: { shape }, labels }: Shown): boolean {
  if (shape.length !== 2 || labels?.dimensions[1].name) return false;
  return !!columnsOf(labels) || (shape[1] > 1 && shape[1] <= MOST_UNNAMED_COLUMNS);
}

export function openingZoom(layout: Layout, tensor: Shown, labelling: Labelling): number {
  const { style, size, reading, viewport, fitted } = layout;
  if (!style.suitsMatrices) return FITTED;
  const fits = size.column * reading.width <= viewport.width && size.row * reading.height <= viewport.height;
  const isSlow =
    size.row * size.column > SLOW_ELEMENTS && elementCount(tensor.chunks ?? []) > SAMPLED_CHUNK_ELEMENTS;
  if (fits || isTable(tensor) || isSlow) return READING;
  if (!mayTurnNames(labelling) || !hasNames(labelling, "row"))
    return isSmall(labelling.slicing) ? READING : FITTED;
  // Tokens are worth a little scrolling, where the whole would be too small to have them all.
  const isCrowded = Math.min(fitted.width, fitted.height) < CLOSEST_NAME_PIXELS;
  const panes = Math.max(size.row / viewport.height, size.column / viewport.width) * CLOSEST_NAME_PIXELS;
  return isCrowded && panes <= 2 ? (CLOSEST_NAME_PIXELS + 1) / reading.height : FITTED;
}

const METRES = new Map<RegExp, number>([
  [/^(km|kilomet(er|re)s?)$/, 1e3],
  [/^(m|met(er|re)s?)$/, 1],
  [/^(cm|centimet(er|re)s?)$/, 1e-2],
  [/^(mm|millimet(er|re)s?)$/, 1e-3],
  [/^([uµμ]m|microns?|micromet(er|re)s?)$/, 1e-6],
  [/^(nm|nanomet(er|re)s?)$/, 1e-9],
]);

/** How far apart the cells along an axis are, in units that another axis may share, if they are about evenly spaced. */
function spacingAlong(
  axes: Axes,
  slicing: Slicing,
  axis: "row" | "column",
): { step: number; units: string } | undefined {
  const dimension = dimensionAlong(slicing, axis);
  const last = sizeOf(slicing)[axis] - 1;
  const half = Math.ceil(last / 2);
  const [first, middle, end] = [0, half, last].map(
    (place) =>
      axes.coordinate(dimension, indexOf(slicing, { ...ORIGIN, [axis]: place })[dimension])?.value ?? NaN,
  );
  const step = (end - first) / last;
  if (!(Math.abs((middle - first) / half / step - 1) < 0.1)) return undefined;
  const units = axes.labels?.dimensions[dimension].units ?? "";
  const metres = [...METRES].find(([name]) => name.test(units))?.[1];
  if (metres) return { step: Math.abs(step) * metres, units: "m" };
  // Without units, only a file's spacing of voxels is known to measure one thing along both axes.
  if (!units && axes.labels?.dimensions[dimension].coordinates?.kind !== "even") return undefined;
  return { step: Math.abs(step), units: units.replace(/^degree.*/i, "degrees") };
}

/** A cell's width over its height, where the coordinates of both axes measure the same thing. */
export function physicalAspect(axes: Axes, slicing: Slicing): number | undefined {
  const [down, across] = (["row", "column"] as const).map((axis) => spacingAlong(axes, slicing, axis));
  return down && down.units === across?.units ? across.step / down.step : undefined;
}

/** A wide or tall matrix fills the pane. A plane or a projection of a volume does so only if it is a strip. */
export function opensStretched(
  shape: readonly number[],
  slicing: Slicing,
  aspect: number | undefined,
): boolean {
  const { row, column } = sizeOf(slicing);
  const width = column * (aspect ?? 1);
  const length = Math.max(row / width, width / row);
  if (aspect) return length > MAX_PHYSICAL_ASPECT;
  const isMatrix = shape.filter((size) => size > 1).length <= 2;
  return length > MAX_ASPECT || (isMatrix && length >= WIDE_ASPECT && !isSmall(slicing));
}
