import { Grid3x3 } from "lucide-react";
import { Heatmap } from "../../canvas/heatmap.tsx";
import type { InspectorView } from "../view.ts";
import { GRID_STYLE } from "./style.ts";

export const GRID: InspectorView = {
  label: "Grid",
  hint: "numbers and heatmap",
  icon: Grid3x3,
  suits: () => true,
  // A grid cannot draw layers, so choosing them switches to a view that can.
  axes: { layer: "Panels", row: "Rows", column: "Columns" },
  place: ({ plane }) => plane,
  canDraw: (layers) => layers === undefined,
  offersLayers: (_size, rank) => rank > 2,
  hasColourBar: true,
  render: (props) => <Heatmap {...props} style={GRID_STYLE} />,
};
