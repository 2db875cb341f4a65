import type { ReactNode } from "react";
import { Heatmap } from "./canvas/heatmap.tsx";
import { ColourBar } from "./colours/colour-bar.tsx";
import { Editing } from "./editing/editing.tsx";
import { useInspection } from "./inspection.ts";
import { LinePlot } from "./lines/line-plot.tsx";
import type { PictureProps } from "./picture.ts";

export function PicturePane({ tensor, scale }: PictureProps): ReactNode {
  const mode = useInspection((state) => state.mode);
  const Picture = mode === "line" ? LinePlot : Heatmap;

  return (
    <>
      <div className="picture">
        <Editing tensor={tensor} scale={scale}>
          {(overlay) => <Picture tensor={tensor} scale={scale} overlay={overlay} />}
        </Editing>
      </div>

      {mode !== "line" && <ColourBar scale={scale} />}
    </>
  );
}
