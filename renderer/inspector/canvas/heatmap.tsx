import { Expand, Hash, Proportions, Scan, ZoomIn, ZoomOut } from "lucide-react";
import { type MouseEvent, type ReactNode, useLayoutEffect, useMemo, useRef, useState } from "react";
import { picksText } from "../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { isStorageGone } from "../../scanning/scan.ts";
import { useAxes } from "../../state/coordinates.ts";
import { Button } from "../../ui/button.tsx";
import { shapeText } from "../../ui/format.ts";
import { useIsDark } from "../../ui/theme.ts";
import { useInnerSize } from "../../ui/use-inner-size.ts";
import { useInspection, useInspectionStore } from "../inspection.ts";
import type { PictureProps } from "../views/view.ts";
import { readOnlyReason } from "../editing/edits.ts";
import { AriaGrid } from "./aria-grid.tsx";
import { READING } from "./camera.ts";
import { Painter } from "./drawing/painter.ts";
import type { Frame } from "./frame.ts";
import { revealing, showing } from "./geometry/moves.ts";
import { isFitted } from "./geometry/scene.ts";
import "./heatmap.css";
import { bindInput } from "./input/bind-input.ts";
import { focusOf, reveal, toggleFit, toggleStretch, zoomStep } from "./input/zooming.ts";
import { Minimap } from "./minimap.tsx";
import { Overlays } from "./overlays.tsx";
import { Readout } from "./readout.tsx";
import { ScrollBar } from "./scroll-bar.tsx";
import { Stage, useRestingFrame } from "./stage.ts";
import type { CanvasStyle } from "./style.ts";
import type { TileStore } from "./tiles/tile-store.ts";

function caveatOf(
  { cover, labelling }: Frame,
  { tiles }: Stage,
  shape: readonly number[],
): string | undefined {
  if (tiles.error && !isStorageGone(tiles.error)) return tiles.error.message;
  if (tiles.isOtherSlice) return `Still showing [${picksText(labelling.slicing, shape)}]`;
  if (cover.placeholders.some(({ isSample }) => isSample)) return "Partly from a sample of the elements";
  if (!cover.isComplete)
    return cover.placeholders.length > 0 ? "Partly a coarser picture" : "Striped parts are not yet read";
  return cover.isStale ? "Showing earlier values" : undefined;
}

function Progress({ tiles, label }: { readonly tiles: TileStore; readonly label: string }): ReactNode {
  const { progress, isCancelled: cancelled } = tiles;
  const scan = { progress, cancelled, cancel: () => tiles.cancel(), restart: () => tiles.resume() };
  return <ScanProgress scan={scan} label={label} />;
}

/** Says when the picture is partial or out of date, and shows the progress of reading. */
export function Notes({
  stage,
  shape,
}: {
  readonly stage: Stage;
  readonly shape: readonly number[];
}): ReactNode {
  const frame = useRestingFrame(stage);
  const caveat = frame && caveatOf(frame, stage, shape);
  return (
    <div className="heatmap-notes">
      {caveat ? (
        <div className="heatmap-caveat" role="note">
          <p data-caveat>{caveat}</p>
          <Progress tiles={stage.tiles} label="Picture" />
        </div>
      ) : (
        <Progress tiles={stage.wholeTiles} label="Minimap" />
      )}
    </div>
  );
}

function ZoomButtons({ stage }: { readonly stage: Stage }): ReactNode {
  const frame = useRestingFrame(stage);
  const isWhole = frame && isFitted(frame.scene) && frame.scene.camera.zoom < READING;
  const { aspect, size } = frame?.scene.layout ?? {};
  const isStretched = aspect === "stretched";
  return (
    <div className="heatmap-zoom" role="group" aria-label="Zoom">
      {isWhole && size && size.row > 1 && size.column > 1 && (
        <Button
          icon={isStretched ? Proportions : Expand}
          label={isStretched ? "Keep proportions" : "Fill the pane"}
          shortcut="Shift+F"
          onClick={() => toggleStretch(stage)}
        />
      )}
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

interface FootProps extends Pick<PictureProps, "tensor"> {
  readonly stage: Stage;
  readonly style: CanvasStyle;
}

export function HeatmapFoot({ stage, tensor, style }: FootProps): ReactNode {
  return (
    <div className="heatmap-foot" onDoubleClick={(event) => event.stopPropagation()}>
      <div className="heatmap-lines">
        <Readout stage={stage} tensor={tensor} style={style} />
        <ZoomButtons stage={stage} />
        <Notes stage={stage} shape={tensor.operand.shape} />
      </div>
      <Minimap stage={stage} />
    </div>
  );
}

interface HeatmapProps extends PictureProps {
  readonly style: CanvasStyle;
  /** Takes the place of the foot. */
  readonly children?: (stage: Stage) => ReactNode;
}

/** Draws a slice's elements as cells, at any zoom from the whole slice to its numbers. */
export function Heatmap({ tensor, scale, overlay, style, children }: HeatmapProps): ReactNode {
  const store = useInspectionStore();
  const slicing = useInspection((state) => state.slicing);
  const revealCount = useInspection((state) => state.revealCount);
  const axes = useAxes(tensor.labels);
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
      bindInput(grid.current!, stage),
      () => stage.close(),
    ];
    return () => stops.forEach((stop) => stop());
  }, [stage]);
  useLayoutEffect(
    () => size && stage.update({ store, tensor, axes, slicing, style, colouring, size }),
    [stage, store, tensor, axes, slicing, style, colouring, size],
  );

  const revealed = useRef(revealCount);
  useLayoutEffect(() => {
    if (!size || revealed.current === revealCount) return;
    revealed.current = revealCount;
    stage.state.setState({ pointer: undefined });
    reveal(stage);
  }, [stage, size, revealCount]);

  const isEditing = Boolean(overlay);
  useLayoutEffect(() => {
    if (!isEditing || !stage.frame) return;
    const element = grid.current!;
    stage.move(
      stage.frame.cellFont ? showing(stage.scene, focusOf(stage)) : revealing(stage.scene, focusOf(stage)),
    );
    return () => queueMicrotask(() => document.activeElement === document.body && element.focus());
  }, [stage, isEditing]);

  // A click on one of the picture's controls leaves the keyboard focus on the picture.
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
          isReadOnly={readOnlyReason(tensor) !== undefined}
        />
        <Overlays stage={stage} overlay={overlay} />
        <ScrollBar stage={stage} side="x" />
        <ScrollBar stage={stage} side="y" />
      </div>
      {children ? children(stage) : <HeatmapFoot stage={stage} tensor={tensor} style={style} />}
    </div>
  );
}
