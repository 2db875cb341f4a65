import { ChartLine } from "lucide-react";
import { columnsOf } from "../../../../app/protocol/labels.ts";
import { longDimensions } from "../../dimensions/arrange.ts";
import type { InspectorView } from "../view.ts";
import { LinePlot } from "./line-plot.tsx";

/** A tall matrix with no more columns than this plots as a line for each. */
const FEW_LINES = 8;

export const LINE: InspectorView = {
  label: "Line",
  hint: "a plot along one dimension",
  icon: ChartLine,
  suits: ({ operand }) => longDimensions(operand.shape).length >= 1,
  axes: { layer: "Lines", column: "X axis" },
  place: ({ tensor: { operand, labels }, plane: { row = -1, column = -1 } }) => {
    if (row < 0 || column < 0) return { column: Math.max(row, column) };
    const isTall = operand.shape[column] <= FEW_LINES && operand.shape[row] > operand.shape[column];
    const isTable = columnsOf(labels) && !labels?.dimensions[row].coordinates;
    return isTable || isTall ? { layer: column, column: row } : { column };
  },
  canDraw: () => true,
  hasColourBar: false,
  render: (props) => <LinePlot {...props} />,
};
