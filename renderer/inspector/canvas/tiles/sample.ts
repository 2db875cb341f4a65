// What stands in for a huge slice while all of it is read: the first element of each of a few thousand boxes.
import { AXES, byAxis, type Position } from "../../../../app/protocol/slicing.ts";
import { mapViews } from "../../../../app/protocol/view-geometry.ts";
import { scan } from "../../../scanning/scan.ts";
import type { readTile } from "./tile.ts";
import { type TilePlan, wholeTile } from "./tiling.ts";

/** A smaller slice is read whole almost as soon. */
const SLOW_ELEMENTS = 2 ** 26;
/** Each may take a read from the disk. */
const SAMPLED_ELEMENTS = 2 ** 14;

export function samplePlans(size: Position): TilePlan[] {
  return size.layer * size.row * size.column > SLOW_ELEMENTS ? [wholeTile(size, SAMPLED_ELEMENTS)] : [];
}

export const readSample: typeof readTile = async (stack, { first, bin }, options) => {
  const operand = mapViews(stack, (view) => ({
    ...view,
    shape: AXES.map((axis, dimension) => Math.ceil(view.shape[dimension] / bin[axis])),
    strides: AXES.map((axis, dimension) => view.strides[dimension] * bin[axis]),
  }));
  // As a scan it can be cancelled, which matters where each element lies in a compressed chunk of its own.
  const bins = await scan("tensor/overview", { operand, binShape: [1, 1, 1] }, options);
  return { first, size: byAxis((axis) => stack.shape[AXES.indexOf(axis)]), bin, bins, isSample: true };
};
