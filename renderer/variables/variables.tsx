import { Braces, Grid3x3 } from "lucide-react";
import type { ReactNode } from "react";
import type { Variable } from "../../app/protocol/kernel.ts";
import { viewBytes } from "../../app/protocol/view-geometry.ts";
import { inspect } from "../inspector/subject.ts";
import { bytesText, shapeText } from "../shell/format.ts";
import { Pane } from "../shell/pane.tsx";
import { activeTab, useWindow } from "../shell/store.ts";

interface VariableRowProps {
  readonly notebookId: number;
  readonly variable: Variable;
  readonly inspected: boolean;
}

function VariableRow({ notebookId, variable, inspected }: VariableRowProps): ReactNode {
  const { name, summary, view } = variable;
  if (!view) {
    return (
      <div className="row" title={summary}>
        <Braces size={14} aria-hidden />
        <code className="row-name">{name}</code> <span className="row-detail">{summary}</span>
      </div>
    );
  }
  return (
    <button
      type="button"
      className="row"
      title={`${shapeText(view.shape)} ${view.dtype}, ${bytesText(viewBytes(view))}`}
      aria-current={inspected}
      onClick={() => inspect(notebookId, { kind: "variable", path: [name] })}
    >
      <Grid3x3 size={14} className="accent" aria-hidden />
      <code className="row-name">{name}</code>{" "}
      <span className="row-detail">
        <b>{view.shape.join("×")}</b> {view.dtype}
      </span>
    </button>
  );
}

export function Variables(): ReactNode {
  // Not the whole tab, which changes with every key that is typed.
  const notebookId = useWindow(({ activeId }) => activeId);
  const variables = useWindow((state) => activeTab(state)?.kernel.variables);
  const subject = useWindow((state) => activeTab(state)?.inspected);
  return (
    <Pane title="Variables">
      {notebookId !== undefined && variables?.length ? (
        <ul className="rows">
          {variables.map((variable) => (
            <li key={variable.name}>
              <VariableRow
                notebookId={notebookId}
                variable={variable}
                inspected={subject?.kind === "variable" && subject.path[0] === variable.name}
              />
            </li>
          ))}
        </ul>
      ) : (
        <p className="pane-hint">The names that cells define appear here.</p>
      )}
    </Pane>
  );
}
