import { RotateCcw } from "lucide-react";
import { type ReactNode, useMemo, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { chartNotes, hasLegend, seriesName } from "../../app/drawing/captions.ts";
import { colourOf } from "../../app/drawing/marks.ts";
import type { Range } from "../../app/drawing/value-axis.ts";
import { type Chart, MAX_SIDE } from "../../app/protocol/figure.ts";
import { tickText } from "../../app/text/numbers.ts";
import { request } from "../state/bridge.ts";
import { Button } from "../ui/button.tsx";
import { clamp } from "../ui/clamp.ts";
import { useInnerSize } from "../ui/use-inner-size.ts";
import { type Box, heightWithinAxes } from "./chart-canvas.ts";
import { ColourRamp } from "./colour-ramp.tsx";
import { PlotNotes } from "./plot-notes.tsx";
import { Readout } from "./readout.tsx";
import { SavePicture } from "./save-picture.tsx";
import { useChartCanvas } from "./use-chart-canvas.ts";
import { useChartInput } from "./use-chart-input.ts";
import { useReading } from "./use-reading.ts";
import { asSeen, sceneOf, type Zoom, zoomedTo } from "./zoom.ts";

const KEYS = "Drag, or press + and -, to zoom. Arrows pan, Shift and arrows read values, and 0 resets.";

function rangeText({ low, high }: Range): string {
  return [low, high].map((end) => tickText(end, 8)).join(" to ");
}

export function ChartView({ chart, isNear }: { readonly chart: Chart; readonly isNear: boolean }): ReactNode {
  const body = useRef<HTMLDivElement>(null);
  const size = useInnerSize(body);
  const [hidden, setHidden] = useState<ReadonlySet<number>>(new Set());
  const scales = [chart.xscale, chart.yscale].join();
  // A range may mean nothing on another kind of axis, which `update` can bring.
  const [chosen, setChosen] = useState<{ scales: string; zoom: Zoom }>();
  const zoom = chosen?.scales === scales ? chosen.zoom : undefined;
  const seen = asSeen(chart, zoom ?? {}, hidden);

  // Lines are sampled for each of the device's pixels. Dots are larger than those.
  const pixels = (side: number): number =>
    clamp(Math.round(side * (chart.kind === "line" ? devicePixelRatio : 1)), 1, MAX_SIDE);
  const question =
    isNear && size ? { chart: seen, width: pixels(size.width), height: pixels(size.height) } : undefined;
  const {
    value: drawn,
    isCurrent,
    problem,
  } = useReading(question, async (asked) => ({
    chart: asked.chart,
    sample: await request("plot/sample", asked),
  }));
  const scene = useMemo(() => drawn && sceneOf(drawn.chart, drawn.sample, zoom ?? {}), [drawn, zoom]);

  const zoomTo = (box: Box): void =>
    setChosen((before) => {
      const from = before?.scales === scales ? before.zoom : {};
      return drawn && { scales, zoom: zoomedTo(sceneOf(drawn.chart, drawn.sample, from), from, box) };
    });
  const reset = (): void => setChosen(undefined);
  const looks = chart.series.map(({ kind = chart.kind }, index) => ({
    kind,
    colour: colourOf(chart, index),
  }));
  const over = useChartCanvas(body, { ...chart, looks }, size, scene, zoomTo);
  const { pointer, ...listeners } = useChartInput(over, {
    zoomsBoth: chart.kind === "scatter",
    zoom: zoomTo,
    reset,
  });
  const ranges = scene && `x from ${rangeText(scene.x.range)}, y from ${rangeText(scene.y.range)}`;

  return (
    <>
      <header>
        {chart.title && <strong>{chart.title}</strong>}
        <div className="plot-legend" role="group" aria-label="Legend">
          {hasLegend(chart) &&
            chart.series.map((series, index) => (
              <button
                key={index}
                type="button"
                aria-pressed={!hidden.has(index)}
                onClick={() => setHidden(hidden.symmetricDifference(new Set([index])))}
              >
                <i style={{ background: colourOf(chart, index) }} />
                {seriesName(series, index)}
              </button>
            ))}
        </div>
        <Button icon={RotateCcw} label="Reset the zoom" shortcut="0" disabled={!zoom} onClick={reset} />
        <SavePicture figure={seen} />
      </header>
      <div className="plot-body">
        <div
          ref={body}
          className="plot-chart"
          role="application"
          aria-label={ranges}
          aria-description={KEYS}
          aria-busy={!isCurrent}
          tabIndex={0}
          onDoubleClick={reset}
          {...listeners}
        />
        {size && drawn?.sample.ramp && (
          <ColourRamp ramp={drawn.sample.ramp} height={heightWithinAxes(chart, size)} />
        )}
      </div>
      {over &&
        pointer &&
        drawn &&
        scene &&
        createPortal(<Readout chart={drawn.chart} scene={scene} pointer={pointer} />, over)}
      <PlotNotes
        notes={drawn ? chartNotes(drawn.chart, drawn.sample).map((text) => ({ text })) : []}
        problem={problem}
      />
    </>
  );
}
