import { type ReactNode, useCallback, useRef } from "react";
import { type Size, useInnerSize } from "../../ui/use-inner-size.ts";
import type { ColourScale } from "../../../app/drawing/colour-scale.ts";
import "./colours.css";
import { COLOUR_BAR_HEIGHT, drawColourBar, endLabels, MARK_LABELS, marksPresent } from "./draw-colour-bar.ts";
import { useDrawing } from "./use-drawing.ts";

function describe(scale: ColourScale): string {
  return [
    endLabels(scale).join(" to "),
    scale.kind,
    ...marksPresent(scale).map((mark) => MARK_LABELS[mark]),
    ...(scale.isProvisional ? ["range of a part"] : []),
  ].join(", ");
}

/** Without a scale it is blank, and as high, so that the picture above does not move. */
export function ColourBar({ scale }: { readonly scale: ColourScale | undefined }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const draw = useCallback(
    (context: CanvasRenderingContext2D, { width }: Size) => {
      if (scale) drawColourBar(context, scale, { x: 1, y: 0, width: width - 2 });
    },
    [scale],
  );
  useDrawing(canvas, useInnerSize(canvas), draw);
  return (
    <div className="colour-bar">
      <canvas
        ref={canvas}
        role="img"
        aria-label={`Colour bar${scale ? `: ${describe(scale)}` : ""}`}
        style={{ height: COLOUR_BAR_HEIGHT }}
      />
    </div>
  );
}
