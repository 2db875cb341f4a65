// Which tiles to paint: those that were asked for, over tiles of other zooms where any is missing.
import { AXES, byAxis, type Position } from "../../../../app/protocol/slicing.ts";
import { coarsen } from "./bins.ts";
import type { TileStore } from "./tile-store.ts";
import type { Tile } from "./tile.ts";
import type { TilePlan } from "./tiling.ts";

/** How many times finer or coarser than the wanted bins a placeholder's may be, along an axis. */
const FINEST = 4;
const COARSEST = 32;

export interface Cover {
  readonly tiles: readonly Tile[];
  /** Coarsest first. */
  readonly placeholders: readonly Tile[];
  readonly isComplete: boolean;
  readonly isStale: boolean;
}

const coarsened = new WeakMap<Tile, Tile>();

/** Bins that are finer than pixels are merged, since painting them as they are would hide some. */
function noFinerThan(tile: Tile, least: Position): Tile {
  const bin = byAxis((axis) => Math.max(tile.bin[axis], least[axis]));
  const hasBin = (other: Tile): boolean => AXES.every((axis) => other.bin[axis] === bin[axis]);
  const known = [tile, coarsened.get(tile) ?? tile].find(hasBin);
  if (known) return known;
  const bins = coarsen(tile.bins, bin.row / tile.bin.row, bin.column / tile.bin.column);
  const merged = { first: tile.first, size: tile.size, bin, bins };
  coarsened.set(tile, merged);
  return merged;
}

function overlaps({ first, size }: Tile, plan: TilePlan): boolean {
  return AXES.every(
    (axis) =>
      first[axis] < plan.first[axis] + plan.reach[axis] && plan.first[axis] < first[axis] + size[axis],
  );
}

/** `whole` is the minimap's tile or else a sample, if it is of the same slice. */
export function coverOf(store: TileStore, plans: readonly TilePlan[], whole: Tile | undefined): Cover {
  const tiles = plans.flatMap(({ key }) => store.get(key) ?? []);
  const missing = plans.filter(({ key }) => !store.get(key));
  const isStale = plans.some(({ key }) => store.isStale(key));
  if (missing.length === 0) return { tiles, placeholders: [], isComplete: true, isStale };

  const { bin } = missing[0];
  const suits = (tile: Tile): boolean =>
    tile.bin.layer === 1 &&
    AXES.every((axis) => tile.bin[axis] * FINEST >= bin[axis] && tile.bin[axis] <= bin[axis] * COARSEST) &&
    missing.some((plan) => overlaps(tile, plan));
  const placeholders = [...(whole ? [whole] : []), ...store.all()]
    .filter(suits)
    .map((tile) => noFinerThan(tile, bin))
    .sort((a, b) => b.bin.row * b.bin.column - a.bin.row * a.bin.column);
  return { tiles, placeholders, isComplete: false, isStale };
}
