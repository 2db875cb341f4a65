import type { ReactNode } from "react";
import type { ColourScale } from "../../app/drawing/colour-scale.ts";
import type { Watched } from "../state/shown.ts";

/** What each way of drawing a tensor is given. The rest comes from the inspection around it. */
export interface PictureProps {
  readonly tensor: Watched;
  /** Undefined until a range is known. */
  readonly scale: ColourScale | undefined;
  /** Laid over the focused cell, to edit it. */
  readonly overlay?: ReactNode;
}
