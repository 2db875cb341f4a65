import { type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import { shapeText } from "../../ui/format.ts";
import { useIsDark } from "../../ui/theme.ts";
import { useInnerSize } from "../../ui/use-inner-size.ts";
import { useInspection, useInspectionStore } from "../inspection.ts";
import type { PictureProps } from "../views/view.ts";
import { AriaGrid } from "./aria-grid.tsx";
import { Painter } from "./drawing/painter.ts";
import { revealing, showing } from "./geometry/moves.ts";
import "./heatmap.css";
import { listen } from "./input/listen.ts";
import { focusOf, reveal } from "./input/zooming.ts";
import { Marks } from "./marks.tsx";
import { Minimap } from "./minimap.tsx";
import { Notes } from "./notes.tsx";
import { Readout } from "./readout.tsx";
import { ScrollBar } from "./scroll-bar.tsx";
import { Stage } from "./stage.ts";
import type { CanvasStyle } from "./style.ts";
import { ZoomButtons } from "./zoom-buttons.tsx";

/** Draws a slice's elements as cells, at any zoom from the whole slice to its numbers. */
export function Heatmap({
  tensor,
  scale,
  overlay,
  style,
}: PictureProps & { readonly style: CanvasStyle }): ReactNode {
  const store = useInspectionStore();
  const slicing = useInspection((state) => state.slicing);
  const revealCount = useInspection((state) => state.revealCount);
  const isDark = useIsDark();
  const colouring = useMemo(
    () => ({ scale, mixChannels: style.mixChannels, isDark }),
    [scale, style, isDark],
  );
  const [stage] = useState(() => new Stage());
  const view = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const grid = useRef<HTMLDivElement>(null);
  const size = useInnerSize(view);

  useLayoutEffect(() => {
    const painter = new Painter(canvas.current!);
    const stops = [
      stage.onFrame((frame) => painter.draw(frame)),
      listen(grid.current!, stage),
      () => stage.close(),
    ];
    return () => stops.forEach((stop) => stop());
  }, [stage]);
  useLayoutEffect(
    () => size && stage.update({ store, tensor, slicing, style, colouring, size }),
    [stage, store, tensor, slicing, style, colouring, size],
  );

  const revealed = useRef(revealCount);
  useLayoutEffect(() => {
    if (!size || revealed.current === revealCount) return;
    revealed.current = revealCount;
    stage.report.setState({ pointer: undefined });
    reveal(stage);
  }, [stage, size, revealCount]);

  const isEditing = Boolean(overlay);
  useLayoutEffect(() => {
    if (!isEditing || !stage.frame) return;
    const element = grid.current!;
    stage.move(
      stage.frame.lettering ? showing(stage.scene, focusOf(stage)) : revealing(stage.scene, focusOf(stage)),
    );
    return () => queueMicrotask(() => document.activeElement === document.body && element.focus());
  }, [stage, isEditing]);

  // The keys stay with the picture after a press on one of its controls.
  const keepFocus = (event: MouseEvent): void => {
    if ((event.target as Element).closest("p, .heatmap-overlay")) return;
    event.preventDefault();
    grid.current!.focus();
  };
  const { operand } = tensor;
  return (
    <div className="heatmap" onMouseDown={keepFocus}>
      <div ref={view} className="heatmap-view">
        <canvas ref={canvas} data-picture aria-hidden />
        <AriaGrid
          ref={grid}
          stage={stage}
          label={`Values of a ${shapeText(operand.shape)} ${valueTypeOf(operand)} tensor`}
          isReadOnly={tensor.notebookId === undefined}
        />
        <Marks stage={stage} overlay={overlay} />
        <ScrollBar stage={stage} side="x" />
        <ScrollBar stage={stage} side="y" />
      </div>
      <div className="heatmap-foot" onDoubleClick={(event) => event.stopPropagation()}>
        <div className="heatmap-lines">
          <Readout stage={stage} tensor={tensor} style={style} />
          <ZoomButtons stage={stage} />
          <Notes stage={stage} shape={operand.shape} />
        </div>
        <Minimap stage={stage} />
      </div>
    </div>
  );
}
