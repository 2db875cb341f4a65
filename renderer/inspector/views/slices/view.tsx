import { Box } from "lucide-react";
import { byAxis } from "../../../../app/protocol/slicing.ts";
import { longDimensions } from "../../dimensions/arrange.ts";
import { depthRank } from "../../dimensions/opening.ts";
import type { InspectorView } from "../view.ts";
import { Slices } from "./slices.tsx";

export const SLICES: InspectorView = {
  label: "Volume",
  hint: "three slices at right angles",
  icon: Box,
  suits: ({ operand }) => longDimensions(operand.shape).length >= 3,
  axes: { layer: "Depth", row: "Rows", column: "Columns" },
  place: ({ tensor, plane, others }) => {
    const spare = others.toSorted((a, b) => depthRank(tensor, a) - depthRank(tensor, b));
    return { row: plane.row ?? spare.pop(), column: plane.column ?? spare.pop(), layer: spare.pop() };
  },
  // Until an element is picked, the slices cross in the middle, since the faces of a volume are often empty.
  firstFocus: (size, focus) =>
    focus.row + focus.column > 0 ? undefined : byAxis((axis) => focus[axis] || Math.floor(size[axis] / 2)),
  canDraw: (layers) => layers !== undefined,
  pictureDetail: (focus) => `slices through [${focus.join(", ")}]`,
  hasColourBar: true,
  render: (props) => <Slices {...props} />,
};
