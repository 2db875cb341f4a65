import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import type { Overview } from "../../../app/protocol/scans.ts";
import type { Position } from "../../../app/protocol/slicing.ts";
import type { Size } from "../../ui/use-inner-size.ts";
import type { Keys } from "../navigation.ts";
import type { Frame } from "./frame.ts";
import type { Scene } from "./geometry/scene.ts";

/** A cell's width over its height, or whatever fills the pane. */
export type Aspect = number | "stretched";

/** What a view that is drawn by `Heatmap` decides for itself. */
export interface CanvasStyle {
  /** Whether what is small opens as numbers, and what is wide opens stretched. Otherwise all opens fitted, in proportion. */
  readonly suitsMatrices?: boolean;
  /** `reading` is a cell that holds one number, and `pixel` is as in `Layout`. */
  readonly fit: (size: Position, viewport: Size, reading: Size, pixel: number, aspect: Aspect) => Fit;
  /** Draws all the layers in one panel, as channels. Without it, each layer is a panel in the scale's colours. */
  readonly mixChannels?: (bins: Overview, scale: ColourScale, pixels: Uint32Array) => void;
  /** The gaps to the left of a panel of this size, and above it. */
  readonly gaps?: (panel: Size, pixel: number) => Size;
  /** The height that `drawHeaders` needs under the column headers. */
  readonly labelPixels?: number;
  /** Takes the place of the plain row and column headers. */
  readonly drawHeaders?: (context: CanvasRenderingContext2D, frame: Frame) => void;
  /** Takes the place of `moveInPanel`. */
  readonly moveFocus?: (scene: Scene, focus: Position, keys: Keys) => Position | undefined;
}

export interface Fit {
  /** How many panels lie side by side. */
  readonly across: number;
  /** A cell when the whole is in view, and at zoom 1. */
  readonly fitted: Size;
  readonly reading: Size;
}
