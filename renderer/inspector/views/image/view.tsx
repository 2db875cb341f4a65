import { Image } from "lucide-react";
import type { Range } from "../../../../app/drawing/value-axis.ts";
import { type DType, isFloating } from "../../../../app/protocol/dtype.ts";
import { Heatmap } from "../../canvas/heatmap.tsx";
import { isChannelCount, longDimensions } from "../../dimensions/arrange.ts";
import type { InspectorView } from "../view.ts";
import { IMAGE_STYLE } from "./style.ts";

/** From black to white by the usual conventions, where the values keep to one. */
function pixelRange(dtype: DType, extent: Range): Range {
  if (dtype === "uint8") return { low: 0, high: 255 };
  const isUnit = dtype === "bool" || (isFloating(dtype) && extent.low >= 0 && extent.high <= 1);
  return isUnit ? { low: 0, high: 1 } : extent;
}

export const IMAGE: InspectorView = {
  label: "Image",
  hint: "grey, RGB or RGBA",
  icon: Image,
  suits: ({ operand }) => longDimensions(operand.shape).length >= 2,
  opensFor: ({ isImage }) => isImage === true,
  axes: { layer: "Channels", row: "Rows", column: "Columns" },
  place: ({ tensor, plane, others }) => ({
    ...plane,
    layer: others.findLast((dimension) => isChannelCount(tensor.operand.shape[dimension])),
  }),
  canDraw: (layers = 1) => isChannelCount(layers),
  offersLayers: isChannelCount,
  hasColourBar: true,
  defaultColours: (dtype, extent) => ({ map: "grey", range: pixelRange(dtype, extent) }),
  render: (props) => <Heatmap {...props} style={IMAGE_STYLE} />,
};
