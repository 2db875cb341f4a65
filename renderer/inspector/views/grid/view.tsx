import { Grid3x3 } from "lucide-react";
import { fittedCell } from "../../canvas/geometry/layout.ts";
import { Heatmap, HeatmapFoot } from "../../canvas/heatmap.tsx";
import type { CanvasStyle } from "../../canvas/style.ts";
import { ProfileStrips } from "../../matrix/profile-strips.tsx";
import type { InspectorView } from "../view.ts";

/** The most that a row is stretched to, unless it is one of several that are far too long to read. */
const ROW_PIXELS = 40;
const LONG_ROW_PIXELS = 160;
const LONG_ROW_COLUMNS = 200;

export const GRID_STYLE: CanvasStyle = {
  suitsMatrices: true,
  fit: (size, viewport, reading, _pixel, aspect) => {
    const { width } = reading;
    const stretched = size.row > 1 && size.column > LONG_ROW_COLUMNS ? LONG_ROW_PIXELS : ROW_PIXELS;
    const largest = { width, height: aspect === "stretched" ? stretched : width };
    return { across: 1, fitted: fittedCell(size, viewport, aspect, largest), reading };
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
  render: (props) => (
    <Heatmap {...props} style={GRID_STYLE}>
      {(stage) => (
        <>
          <ProfileStrips stage={stage} tensor={props.tensor} />
          <HeatmapFoot stage={stage} tensor={props.tensor} style={GRID_STYLE} />
        </>
      )}
    </Heatmap>
  ),
};
