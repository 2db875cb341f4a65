import type { ReactNode } from "react";
import { useInspection } from "./inspection.ts";
import type { PictureProps } from "./picture.ts";

export function PicturePane({ tensor }: PictureProps): ReactNode {
  const mode = useInspection((state) => state.mode);
  // editing: wrap the picture in <Editing>, and hand it the overlay.

  return (
    <>
      <div className="picture">
        {mode === "line" ? (
          // colours: <LinePlot>
          <p>{tensor.title}</p>
        ) : (
          // canvas: <Heatmap>
          <p>{tensor.title}</p>
        )}
      </div>

      {/* colours: <ColourBar> */}
    </>
  );
}
