import type { Point, Size } from "../../ui/use-inner-size.ts";
import type { Colouring } from "./drawing/colouring.ts";
import type { Scene } from "./geometry/scene.ts";
import type { Labelling } from "./headers.ts";
import type { CellFont, NumberCell } from "./numbers.ts";
import type { Cover } from "./tiles/cover.ts";
import type { Tile } from "./tiles/tile.ts";

/** Everything that one paint of the canvas needs. */
export interface Frame {
  readonly scene: Scene;
  /** Of the canvas. */
  readonly size: Size;
  /** Where the cells start on the canvas. */
  readonly origin: Point;
  readonly ratio: number;
  /** Its slicing is that of the tiles on show, which lags the inspection's while another slice is read. */
  readonly labelling: Labelling;
  readonly colouring: Colouring;
  readonly cover: Cover;
  readonly cellFont: CellFont | undefined;
  readonly numbers: readonly NumberCell[];
  /** The minimap's tile. */
  readonly whole: Tile | undefined;
}
