import { Hash, Scan, ZoomIn, ZoomOut } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "../../ui/button.tsx";
import { READING } from "./camera.ts";
import { isFitted } from "./geometry/scene.ts";
import { toggleFit, zoomStep } from "./input/zooming.ts";
import type { Stage } from "./stage.ts";
import { useRestingFrame } from "./use-frames.ts";

export function ZoomButtons({ stage }: { readonly stage: Stage }): ReactNode {
  const frame = useRestingFrame(stage);
  const isWhole = frame && isFitted(frame.scene) && frame.scene.camera.zoom < READING;
  return (
    <div className="heatmap-zoom" role="group" aria-label="Zoom">
      <Button icon={ZoomOut} label="Zoom out" shortcut="_" onClick={() => zoomStep(stage, -1)} />
      <Button icon={ZoomIn} label="Zoom in" shortcut="+" onClick={() => zoomStep(stage, 1)} />
      <Button
        icon={isWhole ? Hash : Scan}
        label={isWhole ? "Zoom back in" : "Fit the whole"}
        shortcut="F"
        onClick={() => toggleFit(stage)}
      />
    </div>
  );
}
