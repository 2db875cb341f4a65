import {
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
} from "react";
import { createPortal } from "react-dom";
import { rangeFor } from "../../../app/drawing/axis-range.ts";
import { seriesColour } from "../../../app/drawing/marks.ts";
import { Ruler, type Tick } from "../../../app/drawing/ruler.ts";
import type { Range } from "../../../app/drawing/value-axis.ts";
import type { Sample, Scale } from "../../../app/protocol/figure.ts";
import type { Run, Step } from "../../../app/protocol/series.ts";
import type { Box, Frame } from "../../plots/chart-canvas.ts";
import "../../plots/plots.css";
import { useChartCanvas } from "../../plots/use-chart-canvas.ts";
import { type Pointer, pointerIn, useChartInput } from "../../plots/use-chart-input.ts";
import { type Zoom, zoomedTo } from "../../plots/zoom.ts";
import { clamp } from "../../ui/clamp.ts";
import { useInnerSize } from "../../ui/use-inner-size.ts";
import { capitalized } from "../file-notices.tsx";
import type { Point } from "./points.ts";
import { stepName } from "./stepping.ts";

const KEYS =
  "Left, Right, Home and End read the values, and Enter goes to one. Drag, or press + and -, to zoom, and 0 resets.";
const MOST_DOTS = 120;
const COLOUR = seriesColour(0);
const FRAME: Frame = {
  kind: "line",
  looks: [
    { kind: "line", colour: COLOUR },
    { kind: "scatter", colour: COLOUR },
  ],
};

/** There is no step 1.5. */
class StepRuler extends Ruler {
  override ticks(count: number): Tick[] {
    return super.ticks(count).filter(({ text }) => Number.isInteger(Number(text)));
  }
}

function extentOf(values: Float64Array): Range {
  const finite = values.filter(Number.isFinite);
  return {
    low: finite.reduce((a, b) => Math.min(a, b), Infinity),
    high: finite.reduce((a, b) => Math.max(a, b), -Infinity),
  };
}

function sampleOf(
  { steps }: Run,
  points: readonly Point[],
  yscale: Scale,
  within: Range | undefined,
): Sample {
  const x = Float64Array.from(points, ({ step }) => step.number);
  const y = Float64Array.from(points, ({ value }) => (yscale === "log" && value <= 0 ? NaN : value));
  const isInside = (_: number, at: number): boolean =>
    !within || (x[at] >= within.low && x[at] <= within.high);
  const isDot = (_: number, at: number): boolean => !Number.isNaN(y[at]) && isInside(0, at);
  const dots = { x: x.filter(isDot), y: y.filter(isDot) };
  return {
    x: rangeFor(extentOf(Float64Array.from(steps, ({ number }) => number)), undefined, "linear", 0.015),
    y: rangeFor(extentOf(dots.y), undefined, yscale, 0.1),
    series: [{ x, y }, ...(dots.x.length <= MOST_DOTS ? [{ ...dots, counts: dots.x.map(() => 1) }] : [])],
    gaps: points
      .filter(({ state }) => state === "gap" || state === "non-finite")
      .map(({ step }) => step.number),
    skipped: { nan: 0, infinite: 0, nonPositive: 0 },
  };
}

interface StepChartProps {
  readonly run: Run;
  readonly points: readonly Point[];
  readonly shown: Step | undefined;
  readonly label: string;
  readonly yscale: Scale;
  readonly onPick: (step: Step) => void;
}

export function StepChart({ run, points, shown, label, yscale, onPick }: StepChartProps): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const size = useInnerSize(body);
  // Only steps are zoomed, so a zoom suits whatever is plotted next.
  const [zoom, setZoom] = useState<Zoom>({});
  const scene = useMemo(() => {
    const sample = sampleOf(run, points, yscale, zoom.x);
    return { sample, x: new StepRuler(zoom.x ?? sample.x, "linear"), y: new Ruler(sample.y, yscale) };
  }, [run, points, yscale, zoom]);
  const zoomTo = ({ x }: Box): void => setZoom(zoomedTo(scene, zoom, { x }));
  const reset = (): void => setZoom({});
  const over = useChartCanvas(body, FRAME, size, scene, zoomTo);
  const input = useChartInput(over, { zoomsBoth: false, zoom: zoomTo, reset });

  const nearest = ({ left, width }: Pointer): Point | undefined => {
    const distance = ({ step }: Point): number => Math.abs(scene.x.fractionOf(step.number) - left / width);
    return points.reduce(
      (best, point) => (best && distance(best) <= distance(point) ? best : point),
      points.at(0),
    );
  };
  /** The step that the keys have reached. */
  const [readId, setReadId] = useState<number>();
  const read = points.find(({ step }) => step.stepId === readId) ?? (input.pointer && nearest(input.pointer));

  const onClick = useEffectEvent((event: MouseEvent) => {
    const point = nearest(pointerIn(over!, event));
    if (point) onPick(point.step);
  });
  useEffect(() => {
    over?.addEventListener("click", onClick);
    return () => over?.removeEventListener("click", onClick);
  }, [over]);

  const onKeyDown = (event: KeyboardEvent): void => {
    const at = points.findIndex(({ step }) => step.stepId === (read?.step ?? shown)?.stepId);
    const moves: Partial<Record<string, number>> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      Home: 0,
      End: Infinity,
    };
    const next = moves[event.key];
    if (next !== undefined) setReadId(points.at(clamp(next, 0, points.length - 1))?.step.stepId);
    else if (event.key === "Enter" && read) onPick(read.step);
    else return input.onKeyDown(event);
    event.preventDefault();
  };

  const leftOf = ({ number }: Step): number => 100 * scene.x.fractionOf(number);
  const readout = ({ step, value, text }: Point): ReactNode => {
    const [left, top] = [leftOf(step), 100 * (1 - scene.y.fractionOf(value))];
    const side = clamp(left, 0, 100);
    return (
      <>
        {Number.isFinite(top) && <b style={{ left: `${left}%`, top: `${top}%`, borderColor: COLOUR }} />}
        <p style={side > 50 ? { right: `${102 - side}%` } : { left: `${side + 2}%` }}>
          <span>{capitalized(stepName(run, step))}</span> {text}
        </p>
      </>
    );
  };
  return (
    <div
      ref={body}
      className="plot-chart"
      role="application"
      aria-label={label}
      aria-description={KEYS}
      aria-busy={points.some(({ state }) => state === "waiting")}
      tabIndex={0}
      onDoubleClick={reset}
      onKeyDown={onKeyDown}
      onPointerMove={() => setReadId(undefined)}
      onBlur={() => setReadId(undefined)}
    >
      {over &&
        createPortal(
          <div className="plot-hover" role="status" aria-label="Point">
            {shown && <i className="shown-step" style={{ left: `${leftOf(shown)}%` }} />}
            {read && readout(read)}
          </div>,
          over,
        )}
    </div>
  );
}
