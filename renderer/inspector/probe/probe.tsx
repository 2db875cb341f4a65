import { X } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import type { Marks } from "../../../app/drawing/colour-maps.ts";
import { HAS_NAN } from "../../../app/protocol/scans.ts";
import { partOf, picksText, stackOf, wholeSpan } from "../../../app/protocol/slicing.ts";
import { isComplex } from "../../../app/protocol/dtype.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import { elementText } from "../../../app/text/numbers.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { request } from "../../state/bridge.ts";
import { useAxes } from "../../state/coordinates.ts";
import type { Watched } from "../../state/shown.ts";
import { Button } from "../../ui/button.tsx";
import { useLatest } from "../../ui/use-latest.ts";
import { setIndex } from "../dimensions/actions.ts";
import { InsertButton } from "../insert-button.tsx";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { useTraces } from "../plotting/use-traces.ts";
import { stepsText } from "../reduction/describe.ts";
import { SkipNaN } from "../reduction/reduction-bar.tsx";
import type { Projection } from "../reduction/reductions.ts";
import { type Projected, useProjection } from "../reduction/use-projection.ts";
import { Oversized } from "../reduction/waiting.tsx";
import { ProbePlot } from "./probe-plot.tsx";
import "./probe.css";
import { probedDimension, probeOf, setProbed } from "./probing.ts";

function differenceOf(a: Watched, b: Watched): Watched {
  return {
    title: `${a.title} − ${b.title}`,
    code: a.code && b.code && `(${a.code} - ${b.code})`,
    operand: { ...a.operand, minus: b.operand },
    version: `${a.version},${b.version}`,
  };
}

/** The line of one source, or the first one's minus the second's. */
function useLine(sources: readonly Watched[], projection: Projection): [Watched | undefined, Projected[]] {
  const [a, b] = [useProjection(sources.at(0), projection), useProjection(sources.at(1), projection)];
  return sources.length === 1
    ? [a.tensor, [a]]
    : [a.tensor && b.tensor && differenceOf(a.tensor, b.tensor), [a, b]];
}

interface ProbeProps {
  /** The picture last used, and what it is made from. */
  readonly tensor: Watched;
  readonly sources: readonly Watched[];
  /** Which of a comparison's pictures that is. */
  readonly paneName: string | undefined;
  readonly marks: Marks | undefined;
}

function OpenProbe({
  tensor,
  sources,
  paneName,
  marks,
  dimension,
}: ProbeProps & { readonly dimension: number }): ReactNode {
  const store = useInspectionStore();
  const described = useInspection((state) => JSON.stringify(probeOf(state, dimension)));
  const projection = useMemo(() => JSON.parse(described) as Projection, [described]);
  const index = useInspection(({ slicing }) => slicing[dimension] as number);
  const hasReductions = useInspection(({ reductions }) => Boolean(reductions?.length));
  const [source] = sources;
  const count = source.operand.shape[dimension];
  const axes = useAxes(source.labels);

  const [line, results] = useLine(sources, projection);
  const awaited = results.find((each) => each.awaited)?.awaited;
  const slicing = [{ ...wholeSpan(count), axis: "column" }] as const;
  const operand =
    line?.operand ??
    partOf(
      source.operand,
      source.operand.shape.map((size, each) => (each === dimension ? wholeSpan(size) : 0)),
    );
  const { trace, isExact, scanned } = useTraces(
    stackOf(operand, slicing),
    line?.version,
    { start: 0, end: count },
    1,
  );
  // The index goes with its value, so that a late answer never appears beside another.
  const exact = useLatest(line?.version && JSON.stringify([line.version, operand, index]), async () => {
    const values = await request("tensor/tile", { view: partOf(operand, [index]) });
    return { index, text: elementText(values, 0, valueTypeOf(operand)) };
  });

  const scan = awaited ?? scanned;
  const picks = picksText(projection.picks, source.operand.shape);
  const name = axes.name(dimension) ?? `dim ${dimension}`;
  const caption = [
    paneName,
    `[${picks}]`,
    stepsText(projection, axes),
    isComplex(valueTypeOf(source.operand)) && "(magnitudes)",
  ]
    .filter(Boolean)
    .join(" ");
  const isRead = !awaited && exact.isCurrent && !exact.error;
  return (
    <section className="probe" aria-label={`Plot along ${name}`}>
      <header>
        <p title={caption}>{caption}</p>
        {projection.steps.length > 0 && !hasReductions && (
          <SkipNaN hasNaN={trace?.overview.flags.some((flags) => flags & HAS_NAN) ?? false} />
        )}
        <ScanProgress scan={scan} label="Plot" />
        <output aria-label="Plotted value" className={isRead ? "" : "stale"}>
          {line && exact.value && (
            <>
              {axes.describe(dimension, exact.value.index) || `${name} = ${exact.value.index}`}:{" "}
              <b>{exact.value.text}</b>
            </>
          )}
        </output>
        <InsertButton
          label="Insert the plot as code"
          tensor={tensor}
          subject={line}
          disabled={!line || awaited !== undefined}
          variable="series"
          write={(name) => `plot(${name});`}
        />
        <Button icon={X} label="Close the plot" onClick={() => setProbed(store, undefined)} />
      </header>
      {!line && (
        <div className="probe-note">
          <Oversized results={results} />
        </div>
      )}
      {scan.isCurrent && scan.error && (
        <p className="probe-note" role="alert">
          {scan.error}
        </p>
      )}
      <ProbePlot
        trace={trace}
        isStale={!line || awaited !== undefined || !isExact}
        axes={axes}
        dimension={dimension}
        count={count}
        index={index}
        marks={marks}
        onChange={(next) => setIndex(store, dimension, next)}
      />
    </section>
  );
}

/** The selected element, or a selected region's mean, along a dimension that is off screen. */
export function Probe(props: ProbeProps): ReactNode {
  const dimension = useInspection(probedDimension);
  if (dimension === undefined) return null;
  return (
    <OpenProbe
      key={`${dimension} ${props.sources[0].operand.shape[dimension]}`}
      {...props}
      dimension={dimension}
    />
  );
}
