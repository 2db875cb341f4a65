import { type Slicing, spanAlong } from "../../../app/protocol/slicing.ts";
import { GRID } from "./grid/view.tsx";
import { IMAGE } from "./image/view.tsx";
import { LINE } from "./line/view.tsx";
import { SHEET } from "./sheet/view.tsx";
import { SLICES } from "./slices/view.tsx";
import type { InspectorView } from "./view.ts";

/** In the order of their buttons. */
export const VIEWS: readonly InspectorView[] = [GRID, SHEET, SLICES, IMAGE, LINE];

/** The wanted view if it can draw the slicing, and otherwise the first that can. */
export function viewFitting(slicing: Slicing, wanted: InspectorView): InspectorView {
  return [wanted, ...VIEWS].find(({ canDraw }) => canDraw(spanAlong(slicing, "layer")?.count))!;
}
