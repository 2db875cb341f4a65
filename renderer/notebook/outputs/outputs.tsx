import { memo, type ReactNode } from "react";
import type { CellOutput } from "../../../app/notebook/notebook.ts";
import { type ShownOutput, showStoredOutput } from "../../../app/notebook/stored-output.ts";
import { inspect } from "../../inspector/subject.ts";
import "./outputs.css";
import { type ConsoleText, StreamOutput } from "./stream-output.tsx";
import { TensorOutput } from "./tensor-output.tsx";
import { terminalText } from "./terminal-text.ts";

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
  readonly shown: Section;
  readonly onInspect: () => void;
}

function OutputView({ shown, onInspect }: OutputViewProps): ReactNode {
  switch (shown.kind) {
    case "console":
      return <StreamOutput parts={shown.parts} />;
    case "progress":
    case "value":
      return (
        <pre className="output-text output-value" tabIndex={0}>
          {terminalText(shown.text)}
        </pre>
      );
    case "tensor":
      return (
        <TensorOutput
          key={JSON.stringify(shown.view)}
          view={shown.view}
          columns={shown.columns}
          text={shown.text}
          onInspect={onInspect}
        />
      );
    case "error":
      return (
        <div className="output-text output-error" tabIndex={0}>
          <p>
            <strong>{shown.name}:</strong> {terminalText(shown.message)}
          </p>
          {shown.traceback.length > 0 && <pre>{terminalText(shown.traceback.join("\n"))}</pre>}
        </div>
      );
    case "image":
      return <img className="output-image" src={shown.dataUrl} alt={shown.text} />;
    case "unshown":
      return (
        <p className="output-text hint">An output of type {shown.type} is kept in the file but not shown.</p>
      );
  }
}

interface OutputsProps {
  readonly notebookId: number;
  readonly cellId: string;
  readonly outputs: readonly CellOutput[];
}

export const Outputs = memo(function Outputs({ notebookId, cellId, outputs }: OutputsProps): ReactNode {
  const sections = toSections(outputs);
  const inspectSection = (section: Section): void => {
    const tensorIndex = sections.filter(({ kind }) => kind === "tensor").indexOf(section);
    inspect(notebookId, { kind: "result", cellId, tensorIndex });
  };
  return (
    <div className="outputs" role="group" aria-label="Output">
      {sections.map((section, index) => (
        <OutputView key={index} shown={section} onInspect={() => inspectSection(section)} />
      ))}
    </div>
  );
});
