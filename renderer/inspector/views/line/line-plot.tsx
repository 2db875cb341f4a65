import { Maximize } from "lucide-react";
import { type CSSProperties, type ReactNode, useCallback, useMemo, useRef, useState } from "react";
import type { ColourScale } from "../../../../app/drawing/colour-scale.ts";
import { seriesColour } from "../../../../app/drawing/marks.ts";
import { isComplex } from "../../../../app/protocol/dtype.ts";
import { visible } from "../../../../app/protocol/plain-text.ts";
import { boxOf, dimensionAlong, sizeOf, spanAlong, wholeSpan } from "../../../../app/protocol/slicing.ts";
import { countText } from "../../../../app/text/numbers.ts";
import { ScanProgress } from "../../../scanning/scan-progress.tsx";
import { useAxes } from "../../../state/coordinates.ts";
import { Button } from "../../../ui/button.tsx";
import { clamp } from "../../../ui/clamp.ts";
import { useDrawing } from "../../../ui/use-drawing.ts";
import { useInnerSize } from "../../../ui/use-inner-size.ts";
import { marksPresent } from "../../colours/colour-bar.tsx";
import { lockOf } from "../../colours/plan-scale.ts";
import { useInspection, useInspectionStore } from "../../inspection.ts";
import { MARK_LABELS } from "../../non-finite.ts";
import type { PictureProps } from "../view.ts";
import { drawPlot } from "../../plotting/draw-plot.ts";
import { LINE_WINDOW, windowWithin } from "../../plotting/line-window.ts";
import "../../plotting/lines.css";
import { type Lines, linesAround } from "./lines.ts";
import { type PlotLayout, plotLayout, valueRangeIn } from "../../plotting/plot-layout.ts";
import { usePlotInput } from "./use-plot-input.ts";
import { type PointValue, usePointValues } from "./use-point-values.ts";
import { useTraces } from "../../plotting/use-traces.ts";

function Legend({
  lines,
  scale,
}: {
  readonly lines: Lines;
  readonly scale: ColourScale | undefined;
}): ReactNode {
  const { names, layerCount } = lines;
  return (
    <ul className="line-legend" aria-label="Legend">
      {names.map(
        (name, line) =>
          name && (
            <li key={line} title={name}>
              <i style={{ background: seriesColour(line) }} />
              {name}
            </li>
          ),
      )}
      {scale &&
        marksPresent(scale).map((mark) => (
          <li key={mark}>
            <i className="mark" style={{ background: scale.map.marks[mark] }} />
            {MARK_LABELS[mark]}
          </li>
        ))}
      {names.length < layerCount && (
        <li className="line-note" data-caveat title="The up and down arrows move through the lines">
          {names.length} of {countText(layerCount)} lines
        </li>
      )}
    </ul>
  );
}

/** Where an element is drawn, unless it is out of view. */
function placeOf(layout: PlotLayout, { position, value }: PointValue): CSSProperties | undefined {
  const left = layout.xOf(position.column + 0.5);
  return left >= layout.left && left <= layout.right
    ? { left, top: clamp(layout.yOf(value), layout.top, layout.bottom) }
    : undefined;
}

export function LinePlot({ tensor, scale, overlay }: PictureProps): ReactNode {
  const store = useInspectionStore();
  const slicing = useInspection((state) => state.slicing);
  const selection = useInspection((state) => state.selection);
  const stored = useInspection(LINE_WINDOW.of);
  // Until a range is chosen, y fits what is in view.
  const fitsWindow = useInspection(
    ({ colours }) =>
      !colours[lockOf(tensor.operand.minus !== undefined)] &&
      colours.scope === "slice" &&
      colours.clippedPercent === 0,
  );
  const area = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useInnerSize(area);

  const { operand, version } = tensor;
  const count = useInspection((state) => sizeOf(state.slicing).column);
  const axes = useAxes(tensor.labels);
  const along = dimensionAlong(slicing, "column");
  const lines = linesAround(tensor, axes, slicing, selection.focus.layer);
  const shown = useMemo(() => windowWithin(stored, count), [stored, count]);
  const { trace, isExact, scanned } = useTraces(
    lines.operand,
    version,
    shown,
    (size?.width ?? 1) * devicePixelRatio,
  );
  // A line that was read from another file, as from another step of a run, is marked until it is replaced.
  const [readCode, setReadCode] = useState(tensor.code);
  if (isExact && readCode !== tensor.code) setReadCode(tensor.code);
  const layout = useMemo(() => {
    if (!size || !scale || !trace) return undefined;
    const x = { span: spanAlong(slicing, "column") ?? wholeSpan(1), axes, dimension: along };
    return plotLayout(size, x, shown, fitsWindow ? valueRangeIn(trace, shown, scale) : scale, scale);
  }, [size, scale, trace, slicing, axes, along, shown, fitsWindow]);
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => layout && drawPlot(context, layout, trace!, scale!.map.marks),
    [layout, trace, scale],
  );
  useDrawing(canvas, size, draw);

  const { pointer, handlers } = usePlotInput(area, lines, layout);
  const { focused, hovered } = usePointValues(tensor, lines, layout, pointer);
  const told = hovered.value ? hovered : focused;
  const place = told.value?.index
    .flatMap((index, dimension) => axes.describe(dimension, index) || [])
    .join(", ");

  const box = boxOf(selection);
  const [from, to] = [box.first.column, box.first.column + box.size.column].map((position) =>
    layout ? clamp(layout.xOf(position), layout.left, layout.right) : 0,
  );
  const focusPlace = layout && focused.value && placeOf(layout, focused.value);
  const hoverPlace = layout && hovered.value && placeOf(layout, hovered.value);

  return (
    <div className="line-plot">
      <Legend lines={lines} scale={scale} />
      <div
        ref={area}
        className="line-area"
        role="application"
        aria-label={`Line plot of ${tensor.title}`}
        aria-busy={!isExact}
        tabIndex={0}
        {...handlers}
      >
        <canvas ref={canvas} className={readCode === tensor.code ? "" : "stale"} data-picture />
        {layout && box.size.column > 1 && (
          <div
            className="line-band"
            style={{ left: from, width: to - from, top: layout.top, height: layout.bottom - layout.top }}
          />
        )}
        {focusPlace && <div className="line-point focus" style={focusPlace} />}
        {hoverPlace && <div className="line-point" style={hoverPlace} />}
        {overlay && (
          <div
            className="line-overlay"
            style={
              {
                "--left": `${focusPlace?.left ?? 0}px`,
                "--top": `${focusPlace?.top ?? 0}px`,
              } as CSSProperties
            }
          >
            {overlay}
          </div>
        )}
      </div>
      <div className="line-footer">
        <output aria-label="Value" className={told.isCurrent ? "" : "stale"}>
          {told.value && `[${told.value.index.join(", ")}] = ${told.value.text}`}
          {told.value && tensor.labels?.units && ` ${visible(tensor.labels.units)}`}
          {place && <span className="hint"> {place}</span>}
        </output>
        {isComplex(operand.dtype) && <span className="hint">magnitudes</span>}
        {scanned.error ? (
          <span className="line-note" data-caveat>
            {scanned.error}
          </span>
        ) : (
          !isExact && (
            <span className="line-note delayed" data-caveat>
              {trace ? "not up to date" : "reading"}
            </span>
          )
        )}
        <ScanProgress scan={scanned} label="Line" />
        <Button
          icon={Maximize}
          label="Fit"
          hint="Show the whole line"
          shortcut="F"
          disabled={!stored}
          onClick={() => LINE_WINDOW.set(store, undefined)}
        />
      </div>
    </div>
  );
}
