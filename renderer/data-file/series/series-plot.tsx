import { Code, Spline } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { membersFor, type Run } from "../../../app/protocol/series.ts";
import { counted } from "../../../app/text/numbers.ts";
import { insertCode } from "../../documents/insert-code.ts";
import { hasUnsavedEdits } from "../../documents/save-data-file.ts";
import { unusedName } from "../../documents/unused-name.ts";
import { type DataTab, type Loaded, loneTensor } from "../../state/data-tab.ts";
import { attempt } from "../../state/store.ts";
import { Button, Toggle } from "../../ui/button.tsx";
import { capitalized } from "../file-notices.tsx";
import { QueueProgress } from "../table/use-scan-queue.tsx";
import { DRIFTS, type Measure, STATISTICS, VALUE } from "./measures.ts";
import { plotCode } from "./plot-code.ts";
import type { Point } from "./points.ts";
import { type Plotted, updateSeries, useSeries } from "./series-store.ts";
import { StepChart } from "./step-chart.tsx";
import { shownStep, showStep, stepName } from "./stepping.ts";
import { offeredIn, plottedOf } from "./subjects.ts";
import { usePoints } from "./use-points.ts";

const keyOf = ({ subject }: Plotted): string => JSON.stringify(subject);

const optionsOf = (measures: readonly Measure[]): ReactNode =>
  measures.map(({ label }) => <option key={label}>{label}</option>);

function notesOn(run: Run, points: readonly Point[], measure: Measure, isLog: boolean): string[] {
  const gapCount = points.filter(({ state }) => state === "gap").length;
  const broken = points.find(({ state }) => state === "non-finite");
  const lowCount = isLog ? points.filter(({ value }) => value <= 0).length : 0;
  const first = measure.origin === "first" && points.at(-1)?.from;
  return [
    first && `from ${stepName(run, first)}`,
    gapCount > 0 && counted(gapCount, "gap"),
    broken && `first non-finite at ${stepName(run, broken.step)}`,
    lowCount > 0 && `${lowCount} at or below zero`,
  ].filter((note) => typeof note === "string");
}

interface SeriesPlotProps {
  readonly tab: DataTab;
  readonly loaded: Loaded;
  readonly run: Run;
  readonly active: boolean;
}

export function SeriesPlot({ tab, loaded, run, active }: SeriesPlotProps): ReactNode {
  const { fileId } = tab.file;
  const { members } = loaded;
  const { chosen } = useSeries(fileId);
  const offered = useMemo(() => {
    const lone = loneTensor(loaded);
    return lone ? [plottedOf(lone)!] : offeredIn(loaded.members);
  }, [loaded]);
  const plotted = chosen ?? offered[0];
  const choices = offered.some((each) => keyOf(each) === keyOf(plotted)) ? offered : [plotted, ...offered];
  const { subject, name, isNumber } = plotted;

  const [picked, setPicked] = useState(STATISTICS[0]);
  const measure = isNumber ? VALUE : picked;
  const [isLog, setLog] = useState(false);
  const { points, queue } = usePoints(tab.file, run, subject, measure, active);
  const shown = shownStep(run, tab);
  const current = points.find(({ step }) => step.stepId === shown?.stepId)?.text;
  const tensors = useMemo(
    () => membersFor(members, subject).filter((member) => member.view !== undefined),
    [members, subject],
  );
  const notes = [
    ...("group" in subject ? [counted(tensors.length, "tensor")] : []),
    ...(hasUnsavedEdits(tab) ? ["without the unsaved edits"] : []),
    ...notesOn(run, points, measure, isLog),
  ];

  return (
    <section className="series-plot" aria-label="Plot over the run">
      <div className="series-controls">
        {choices.length > 1 && (
          <select
            aria-label="What to plot"
            title={name}
            value={keyOf(plotted)}
            onChange={({ target }) => updateSeries(fileId, { chosen: choices[target.selectedIndex] })}
          >
            {choices.map((choice) => (
              <option key={keyOf(choice)} value={keyOf(choice)}>
                {choice.name}
              </option>
            ))}
          </select>
        )}
        {!isNumber && (
          <select
            aria-label="Measure"
            value={measure.label}
            onChange={({ target }) => setPicked([...STATISTICS, ...DRIFTS][target.selectedIndex])}
          >
            <optgroup label="Statistic">{optionsOf(STATISTICS)}</optgroup>
            <optgroup label="Drift">{optionsOf(DRIFTS)}</optgroup>
          </select>
        )}
        <div className="series-value">
          <span>{shown && capitalized(stepName(run, shown))}</span>
          <output aria-label={`At the ${run.unit} on show`} title={current}>
            {current}
          </output>
        </div>
        <p role="note">{notes.join(" · ")}</p>
        <div>
          <Toggle icon={Spline} text="Log" hint="Use a logarithmic axis" isOn={isLog} onChange={setLog} />
          <Button
            icon={Code}
            label="Insert as code"
            hint="Add a cell that computes and plots these values"
            // A cell would get the edits, which the plot lacks.
            disabled={hasUnsavedEdits(tab)}
            onClick={() =>
              attempt(
                insertCode(
                  undefined,
                  plotCode({ file: tab.file, run, points, plotted, tensors, measure, isLog }, unusedName),
                ),
              )
            }
          />
        </div>
      </div>
      <StepChart
        {...{ run, points, shown }}
        label={`${measure.label} of ${name}, by ${run.unit}`}
        yscale={isLog ? "log" : "linear"}
        onPick={({ stepId }) => showStep(fileId, stepId)}
      />
      <QueueProgress queue={queue} subject="plot" sortsRows={false} />
    </section>
  );
}
