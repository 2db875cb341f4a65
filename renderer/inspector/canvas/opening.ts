// The zoom and the shape of cells that hold until the user chooses others.
import { columnsOf } from "../../../app/protocol/labels.ts";
import { dimensionAlong, indexOf, ORIGIN, sizeOf, type Slicing } from "../../../app/protocol/slicing.ts";
import type { Axes } from "../../state/coordinates.ts";
import type { Shown } from "../../state/shown.ts";
import { FITTED, READING } from "./camera.ts";
import { type Layout, MAX_ASPECT } from "./geometry/layout.ts";

/** A slice of up to this many elements is read as numbers, even if that takes some scrolling. */
const MOST_READ_ELEMENTS = 400;
/** Photographs and frames of video are less long than this for their width. */
const WIDE_ASPECT = 2;
/** A plane that is longer than this for its width would be a sliver, though its coordinates give that shape. */
const MAX_PHYSICAL_ASPECT = 8;

export function isSmall(slicing: Slicing): boolean {
  const { layer, row, column } = sizeOf(slicing);
  return layer * row * column <= MOST_READ_ELEMENTS;
}

/** A table's columns each have their own scale, so a picture of it says little. */
function isTable({ operand, labels }: Shown): boolean {
  return operand.shape.length === 2 && !!columnsOf(labels) && !labels?.dimensions[0].coordinates;
}

export function openingZoom(
  { style, size, reading, viewport }: Layout,
  tensor: Shown,
  slicing: Slicing,
): number {
  const fits = size.column * reading.width <= viewport.width && size.row * reading.height <= viewport.height;
  return style.suitsMatrices && (fits || isSmall(slicing) || isTable(tensor)) ? READING : FITTED;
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

/** A wide or tall matrix fills the pane. A plane of a volume does so only if it is a strip. */
export function opensStretched({ operand }: Shown, slicing: Slicing, aspect: number | undefined): boolean {
  const { row, column } = sizeOf(slicing);
  const width = column * (aspect ?? 1);
  const length = Math.max(row / width, width / row);
  if (aspect) return length > MAX_PHYSICAL_ASPECT;
  const isMatrix = operand.shape.filter((size) => size > 1).length <= 2;
  return length > MAX_ASPECT || (isMatrix && length >= WIDE_ASPECT && !isSmall(slicing));
}
