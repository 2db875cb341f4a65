import { type KeyboardEvent, type ReactNode, useCallback, useMemo, useRef } from "react";
import type { Marks } from "../../../app/drawing/colour-maps.ts";
import { wholeSpan } from "../../../app/protocol/slicing.ts";
import type { Axes } from "../../state/coordinates.ts";
import { clamp } from "../../ui/clamp.ts";
import { drag } from "../../ui/listen.ts";
import { useDrawing } from "../../ui/use-drawing.ts";
import { useInnerSize } from "../../ui/use-inner-size.ts";
import { drawPlot } from "../plotting/draw-plot.ts";
import "../plotting/lines.css";
import { plotLayout, type PlotScale, valueRangeIn } from "../plotting/plot-layout.ts";
import type { Trace } from "../plotting/use-traces.ts";

/** Its range is used only for a line with no finite value. */
const SCALE: PlotScale = { kind: "linear", linearWithin: 1, low: 0, high: 1 };

interface ProbePlotProps {
  readonly trace: Trace | undefined;
  readonly isStale: boolean;
  readonly axes: Axes;
  readonly dimension: number;
  readonly count: number;
  readonly index: number;
  readonly marks: Marks | undefined;
  readonly onChange: (index: number) => void;
}

/** A whole line, which works as a slider for its dimension. */
export function ProbePlot(props: ProbePlotProps): ReactNode {
  const { trace, isStale, axes, dimension, count, index, marks, onChange } = props;
  const area = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useInnerSize(area);
  const layout = useMemo(() => {
    const [shown, x] = [
      { start: 0, end: count },
      { span: wholeSpan(count), axes, dimension },
    ];
    return size && trace && plotLayout(size, x, shown, valueRangeIn(trace, shown, SCALE), SCALE);
  }, [size, trace, axes, dimension, count]);
  const draw = useCallback(
    (context: CanvasRenderingContext2D) => layout && marks && drawPlot(context, layout, trace!, marks),
    [layout, trace, marks],
  );
  useDrawing(canvas, size, draw);

  const moveTo = (next: number): void => onChange(clamp(Math.floor(next), 0, count - 1));
  const follow = ({ clientX }: PointerEvent): void => {
    const x = clientX - area.current!.getBoundingClientRect().left;
    if (layout) moveTo((count * (x - layout.left)) / (layout.right - layout.left));
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const next = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: count }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    moveTo(next);
  };
  return (
    <div
      ref={area}
      className={`line-area ${isStale ? "stale" : ""}`}
      role="slider"
      aria-label={`Plotted index in dimension ${dimension}`}
      aria-valuemin={0}
      aria-valuemax={count - 1}
      aria-valuenow={index}
      aria-busy={isStale}
      tabIndex={0}
      onKeyDown={onKeyDown}
      onPointerDown={({ button, currentTarget, nativeEvent }) => {
        if (button !== 0) return;
        follow(nativeEvent);
        drag(currentTarget, nativeEvent, follow);
      }}
    >
      <canvas ref={canvas} />
      {layout && (
        <div
          className="probe-cursor"
          style={{ left: layout.xOf(index + 0.5), top: layout.top, height: layout.bottom - layout.top }}
        />
      )}
    </div>
  );
}
