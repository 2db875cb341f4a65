import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { MapName } from "../../../app/drawing/colour-maps.ts";
import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import type { Range } from "../../../app/drawing/value-axis.ts";
import type { DType } from "../../../app/protocol/dtype.ts";
import type { Axis, Placing, Position } from "../../../app/protocol/slicing.ts";
import type { Shown, Watched } from "../../state/shown.ts";

/** What a view draws. The slicing and the selection come from `useInspection`. */
export interface PictureProps {
  readonly tensor: Watched;
  /** Undefined until a range is known. */
  readonly scale: ColourScale | undefined;
  /** Laid over the focused cell, to edit it. */
  readonly overlay?: ReactNode;
}

/** What a view chooses its dimensions from, as the user switches to it. */
export interface Candidates {
  readonly tensor: Shown;
  /** The dimensions that were last on screen as rows and columns. */
  readonly plane: Placing;
  /** The others that have more than one index, with the likeliest to be wanted as layers last. */
  readonly others: readonly number[];
}

/** One way of drawing a tensor. The inspector knows nothing else of a view. */
export interface InspectorView {
  readonly label: string;
  readonly hint: string;
  readonly icon: LucideIcon;
  /** Whether the user can switch to it. */
  readonly suits: (tensor: Shown) => boolean;
  /** Whether a tensor opens in it, and not in the first view of the table. */
  readonly opensFor?: (tensor: Shown) => boolean;
  /** The axes that a dimension can be put along, with what the view calls them. */
  readonly axes: Partial<Record<Axis, string>>;
  readonly place: (candidates: Candidates) => Placing;
  /** Where the focus goes as the user switches to it, if not to the element that had it. */
  readonly firstFocus?: (size: Position, focus: Position) => Position | undefined;
  /** `layers` is undefined where no dimension is along that axis. When false, the first view that can takes over. */
  readonly canDraw: (layers: number | undefined) => boolean;
  /** Whether a dimension of `size`, one of `rank` that have more than one index, is offered as layers. */
  readonly offersLayers?: (size: number, rank: number) => boolean;
  /** What a PNG says besides its slice, from the index that has the focus. */
  readonly pictureDetail?: (focus: readonly number[]) => string;
  readonly hasColourBar: boolean;
  /** The colours that hold until the user chooses others. `extent` is from the least element to the greatest. */
  readonly defaultColours?: (dtype: DType, extent: Range) => { readonly map: MapName; readonly range: Range };
  /**
   * A plain function, without hooks, so that views which share a component keep its state and focus between them.
   * Of what it gives, the element with `tabIndex={0}` takes the keys, and a PNG is made of the canvas with
   * `data-picture` and the text with `data-caveat`.
   */
  readonly render: (props: PictureProps) => ReactNode;
}
