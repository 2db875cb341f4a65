import { memo, type ReactNode } from "react";
import type { CellOutput } from "../../../app/notebook/notebook.ts";
import { showStoredOutput } from "../../../app/notebook/stored-output.ts";
import { inspect } from "../../inspector/subject.ts";
import "./outputs.css";
import { StreamOutput } from "./stream-output.tsx";
import { TensorOutput } from "./tensor-output.tsx";
import { terminalText } from "./terminal-text.ts";

interface OutputViewProps {
  readonly output: CellOutput;
  readonly onInspect: () => void;
}

function OutputView({ output, onInspect }: OutputViewProps): ReactNode {
  const shown = output.kind === "stored" ? showStoredOutput(output.json) : output;
  switch (shown.kind) {
    case "stream":
      return <StreamOutput stream={shown.stream} text={shown.text} />;
    case "value":
      return <pre className="output-text output-value">{terminalText(shown.text)}</pre>;
    case "tensor":
      return (
        <TensorOutput
          key={JSON.stringify(shown.view)}
          view={shown.view}
          text={shown.text}
          onInspect={onInspect}
        />
      );
    case "error":
      return (
        <div className="output-text output-error">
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
  const inspectOutput = (output: CellOutput): void => {
    const tensorIndex = outputs.filter(({ kind }) => kind === "tensor").indexOf(output);
    inspect(notebookId, { kind: "result", cellId, tensorIndex });
  };
  return (
    <div className="outputs" role="group" aria-label="Output">
      {outputs.map((output, index) => (
        <OutputView key={index} output={output} onInspect={() => inspectOutput(output)} />
      ))}
    </div>
  );
});
