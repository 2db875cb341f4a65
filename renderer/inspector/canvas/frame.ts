import type { Position } from "../../../app/protocol/slicing.ts";
import type { Size } from "../../ui/use-inner-size.ts";
import type { Colouring } from "./drawing/colouring.ts";
import type { Point, Scene } from "./geometry/scene.ts";
import type { Naming } from "./headers.ts";
import type { Lettering, NumberCell } from "./numbers.ts";
import type { Cover } from "./tiles/cover.ts";
import type { Tile } from "./tiles/tile.ts";

/** All that one drawing shows. */
export interface Frame {
  readonly scene: Scene;
  /** Of the canvas. */
  readonly size: Size;
  /** Where the cells start on the canvas. */
  readonly origin: Point;
  readonly ratio: number;
  /** Has the slicing that the values are of, which may not yet be the one asked for. */
  readonly naming: Naming;
  readonly colouring: Colouring;
  readonly bin: Position;
  readonly cover: Cover;
  readonly lettering: Lettering | undefined;
  readonly numbers: readonly NumberCell[];
  /** The minimap's tile. */
  readonly whole: Tile | undefined;
}
