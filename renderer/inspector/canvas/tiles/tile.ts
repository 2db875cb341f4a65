import type { Overview } from "../../../../app/protocol/scans.ts";
import { AXES, byAxis, type Position } from "../../../../app/protocol/slicing.ts";
import type { TileValues } from "../../../../app/protocol/tiles.ts";
import { narrow } from "../../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../../app/protocol/view.ts";
import { scan, type ScanOptions } from "../../../scanning/scan.ts";
import { request } from "../../../state/bridge.ts";
import { binsOf } from "./bins.ts";
import { isExact, type TilePlan } from "./tiling.ts";

/** Part of a slice, as it was when read. */
export interface Tile {
  readonly first: Position;
  readonly size: Position;
  readonly bin: Position;
  readonly bins: Overview;
  /** Where each bin is one element. */
  readonly values?: TileValues;
  /** Whether each bin has only the first element of its box. */
  readonly isSample?: boolean;
}

export async function readTile(
  stack: Operand,
  plan: Omit<TilePlan, "key">,
  options?: ScanOptions,
): Promise<Tile> {
  const { first, reach, bin } = plan;
  const size = byAxis((axis) => Math.min(reach[axis], stack.shape[AXES.indexOf(axis)] - first[axis]));
  const operand = AXES.reduce(
    (part, axis, dimension) => narrow(part, dimension, first[axis], size[axis]),
    stack,
  );
  if (isExact(bin)) {
    const values = await request("tensor/tile", { view: operand });
    return { first, size, bin, values, bins: binsOf(values, operand.shape) };
  }
  const binShape = AXES.map((axis) => Math.min(bin[axis], size[axis]));
  return { first, size, bin, bins: await scan("tensor/overview", { operand, binShape }, options) };
}

/** The bin that holds a position, or -1. */
export function binAt({ first, size, bin, bins }: Tile, position: Position): number {
  let index = 0;
  for (let dimension = 0; dimension < AXES.length; dimension++) {
    const axis = AXES[dimension];
    const along = position[axis] - first[axis];
    if (along < 0 || along >= size[axis]) return -1;
    index = index * bins.shape[dimension] + Math.floor(along / bin[axis]);
  }
  return index;
}
