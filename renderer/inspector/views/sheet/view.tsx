import { LayoutGrid } from "lucide-react";
import { Heatmap } from "../../canvas/heatmap.tsx";
import { longDimensions } from "../../dimensions/arrange.ts";
import type { InspectorView } from "../view.ts";
import { SHEET_STYLE } from "./style.ts";

export const SHEET: InspectorView = {
  label: "Sheet",
  hint: "a third dimension as panels",
  icon: LayoutGrid,
  suits: ({ operand }) => longDimensions(operand.shape).length >= 3,
  axes: { layer: "Panels", row: "Rows", column: "Columns" },
  place: ({ plane, others }) => ({ ...plane, layer: others.at(-1) }),
  canDraw: (layers) => layers !== undefined,
  hasColourBar: true,
  render: (props) => <Heatmap {...props} style={SHEET_STYLE} />,
};
