import type { TileValues } from "../../../app/protocol/tiles.ts";
import { type DimensionMapping, narrow, planeOf } from "../../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import { request } from "../../state/bridge.ts";
import { type Latest, useLatest } from "../../ui/use-latest.ts";
import type { Position } from "./navigation.ts";

/** The part of a tensor that is in view. */
export interface Region {
  readonly mapping: DimensionMapping;
  readonly start: Position;
  readonly rowCount: number;
  readonly columnCount: number;
}

/** Values come with their region, so a header can never stand beside another index's value. */
export interface Tile extends Region {
  readonly values: TileValues;
}

async function fetchTile(view: ViewMetadata, region: Region): Promise<Tile> {
  const { mapping, start, rowCount, columnCount } = region;
  const rows = narrow(planeOf(view, mapping), 0, start.row, rowCount);
  return {
    ...region,
    values: await request("tensor/tile", { view: narrow(rows, 1, start.column, columnCount) }),
  };
}

export function useTile(
  view: ViewMetadata,
  version: number | undefined,
  region: Region | undefined,
): Latest<Tile> {
  const key = region && version !== undefined ? JSON.stringify([view, version, region]) : undefined;
  return useLatest(key, () => fetchTile(view, region!));
}

/** Where a position's value is in a tile, or undefined when it is out of view. */
export function indexInTile({ start, rowCount, columnCount }: Tile, position: Position): number | undefined {
  const row = position.row - start.row;
  const column = position.column - start.column;
  return row >= 0 && row < rowCount && column >= 0 && column < columnCount
    ? row * columnCount + column
    : undefined;
}
