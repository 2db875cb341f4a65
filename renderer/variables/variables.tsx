import { Braces, Grid3x3 } from "lucide-react";
import type { ReactNode } from "react";
import type { Variable } from "../../app/protocol/kernel.ts";
import { viewBytes } from "../../app/protocol/view-geometry.ts";
import { inspect } from "../inspector/subject.ts";
import type { Tab } from "../notebook/tab.ts";
import { bytesText, shapeText } from "../shell/format.ts";
import { Pane } from "../shell/pane.tsx";
import { activeTab, useWindow } from "../shell/store.ts";

function VariableRow({ tab, variable }: { readonly tab: Tab; readonly variable: Variable }): ReactNode {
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
      aria-current={tab.inspected?.kind === "variable" && tab.inspected.name === name}
      onClick={() => inspect(tab.file.notebookId, { kind: "variable", name })}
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
  const tab = useWindow(activeTab);
  return (
    <Pane title="Variables">
      {tab && tab.kernel.variables.length > 0 ? (
        <ul className="rows">
          {tab.kernel.variables.map((variable) => (
            <li key={variable.name}>
              <VariableRow tab={tab} variable={variable} />
            </li>
          ))}
        </ul>
      ) : (
        <p className="pane-hint">The names that cells define appear here.</p>
      )}
    </Pane>
  );
}
