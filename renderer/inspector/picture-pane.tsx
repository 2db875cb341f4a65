import type { ReactNode } from "react";
import { Heatmap } from "./canvas/heatmap.tsx";
import { ColourBar } from "./colours/colour-bar.tsx";
import { useInspection } from "./inspection.ts";
import { LinePlot } from "./lines/line-plot.tsx";
import type { PictureProps } from "./picture.ts";

export function PicturePane({ tensor, scale }: PictureProps): ReactNode {
  const mode = useInspection((state) => state.mode);
  // editing: wrap the picture in <Editing>, and hand it the overlay.

  return (
    <>
      <div className="picture">
        {mode === "line" ? (
          <LinePlot tensor={tensor} scale={scale} />
        ) : (
          <Heatmap tensor={tensor} scale={scale} />
        )}
      </div>

      {mode !== "line" && <ColourBar scale={scale} />}
    </>
  );
}
