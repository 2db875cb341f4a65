import type { ReactNode } from "react";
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
          // canvas: <Heatmap>
          <p>{tensor.title}</p>
        )}
      </div>

      {mode !== "line" && <ColourBar scale={scale} />}
    </>
  );
}
