import { type CSSProperties, lazy, memo, type ReactNode, Suspense } from "react";
import type { CellOutput } from "../../../app/notebook/notebook.ts";
import { type ShownOutput, showStoredOutput } from "../../../app/notebook/stored-output.ts";
import type { ProgressOutput } from "../../../app/protocol/kernel.ts";
import { LIBRARY_INDEX } from "../../../app/protocol/manual.ts";
import { fractionDone, progressText, timingText } from "../../../app/protocol/progress-text.ts";
import type { PathKey } from "../../../app/protocol/variable-path.ts";
import { inspect } from "../../inspector/subject.ts";
import { PlotOutput } from "../../plots/plot-output.tsx";
import { holdsTensors } from "../../state/find-tensor.ts";
import { ManualText } from "../markdown/manual-text.tsx";
import { MarkdownView } from "../markdown/markdown-view.tsx";
import { ErrorOutput } from "./error-output.tsx";
import "./outputs.css";
import { type ConsoleText, StreamOutput, StyledText } from "./stream-output.tsx";
import { TensorOutput } from "./tensor-output.tsx";
import { TreeOutput } from "./tree-output.tsx";

const MOST_INDENTS = 4;

function ProgressBar({ bar }: { readonly bar: ProgressOutput }): ReactNode {
  const fraction = fractionDone(bar);
  const style = { "--depth": Math.min(bar.depth, MOST_INDENTS), "--done": fraction } as CSSProperties;
  return (
    <div className="output-progress" data-state={bar.state} style={style}>
      {bar.label && (
        <span className="progress-label" title={bar.label}>
          {bar.label}
        </span>
      )}
      <div
        role="progressbar"
        aria-label={bar.label || "Progress"}
        aria-valuenow={fraction === undefined ? undefined : Math.floor(fraction * 100)}
        aria-valuetext={progressText(bar)}
      />
      <span>{progressText(bar)}</span> <span className="hint">{timingText(bar)}</span>{" "}
      {bar.note && <code>{bar.note}</code>}
    </div>
  );
}

const HtmlOutput = lazy(() => import("./html-output.tsx"));

/** A stored matrix has a heatmap too, which must not hide its numbers. */
const PRINTED_TENSOR = /\[torch\.\w+ of size [\dx]+\]\s*$/;

type Section = Exclude<ShownOutput, { kind: "stream" }> | ConsoleText;

function toSections(outputs: readonly CellOutput[]): Section[] {
  const sections: Section[] = [];
  for (const output of outputs) {
    const shown = output.kind === "stored" ? showStoredOutput(output.json) : output;
    const last = sections.at(-1);
    if (shown.kind !== "stream") sections.push(shown);
    else if (last?.kind === "console") last.parts.push(shown);
    else sections.push({ kind: "console", parts: [shown] });
  }
  return sections;
}

interface OutputViewProps {
  readonly notebookId: number;
  readonly cellId: string;
  readonly shown: Section;
  /** Its place among the outputs that hold tensors. */
  readonly index: number;
}

/** An update to one display redraws none of the others. */
const OutputView = memo(function OutputView(props: OutputViewProps): ReactNode {
  const { notebookId, cellId, shown, index } = props;
  const onInspect = (keys: readonly PathKey[]): void =>
    inspect(notebookId, { kind: "result", cellId, index, keys });
  switch (shown.kind) {
    case "console":
      return <StreamOutput parts={shown.parts} />;
    case "progress":
      return <ProgressBar bar={shown} />;
    case "tree":
      return <TreeOutput root={shown.root} onInspect={onInspect} />;
    case "value":
      return (
        <pre className="output-text output-value" tabIndex={0}>
          <StyledText text={shown.text} />
        </pre>
      );
    case "tensor":
      return (
        <TensorOutput
          key={`${shown.view.dtype} ${shown.view.shape.join()}`}
          view={shown.view}
          labels={shown.labels}
          tracking={shown.tracking}
          shownVersion={shown.shownVersion}
          text={shown.text}
          onInspect={onInspect}
        />
      );
    case "plot":
      return (
        <PlotOutput
          key={shown.displayId}
          figure={shown.figure}
          text={shown.text}
          png={shown.png}
          onInspect={() => onInspect([])}
        />
      );
    case "error":
      return <ErrorOutput notebookId={notebookId} cellId={cellId} error={shown} />;
    case "html":
      return (
        <Suspense>
          <HtmlOutput html={shown.html} fallback={<OutputView {...props} shown={shown.fallback} />} />
        </Suspense>
      );
    case "markdown":
      return (
        <div className="output-text output-rich" tabIndex={0}>
          <MarkdownView source={shown.source} />
        </div>
      );
    case "help":
      return (
        <div className="output-text output-rich" tabIndex={0}>
          <ManualText page={LIBRARY_INDEX} source={shown.source} />
        </div>
      );
    case "image":
      if (!PRINTED_TENSOR.test(shown.text.slice(-100)))
        return <img className="output-image" src={shown.dataUrl} alt={shown.text} />;
      return (
        <>
          <OutputView {...props} shown={{ kind: "value", text: shown.text }} />
          <img className="output-image" src={shown.dataUrl} alt="Heatmap" />
        </>
      );
    case "unshown":
      return (
        <p className="output-text hint">An output of type {shown.type} is kept in the file but not shown.</p>
      );
  }
});

interface OutputsProps {
  readonly notebookId: number;
  readonly cellId: string;
  readonly outputs: readonly CellOutput[];
}

export const Outputs = memo(function Outputs({ notebookId, cellId, outputs }: OutputsProps): ReactNode {
  const sections = toSections(outputs);
  const holders = sections.filter(holdsTensors);
  return (
    <div className="outputs" role="group" aria-label="Output">
      {sections.map((section, index) => (
        <OutputView
          key={index}
          notebookId={notebookId}
          cellId={cellId}
          shown={section}
          index={holders.indexOf(section)}
        />
      ))}
    </div>
  );
});
