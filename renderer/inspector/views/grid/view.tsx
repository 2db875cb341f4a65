import { Grid3x3 } from "lucide-react";
import { READING } from "../../canvas/camera.ts";
import { MAX_ASPECT } from "../../canvas/geometry/layout.ts";
import { Heatmap } from "../../canvas/heatmap.tsx";
import type { CanvasStyle } from "../../canvas/style.ts";
import type { InspectorView } from "../view.ts";

/** The most that the few rows of a long strip are stretched to. */
const STRETCHED_ROW_PIXELS = 40;

export const GRID_STYLE: CanvasStyle = {
  zoom: READING,
  fit: ({ row, column }, viewport, reading) => {
    const [width, height] = [Math.min(viewport.width / column, reading.width), viewport.height / row];
    const side = Math.min(width, height);
    const isStrip = Math.max(row / column, column / row) > MAX_ASPECT;
    const fitted = isStrip
      ? { width, height: Math.min(height, STRETCHED_ROW_PIXELS) }
      : { width: side, height: side };
    return { across: 1, fitted, reading };
  },
};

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
