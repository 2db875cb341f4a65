import { Lock, Plus, TriangleAlert } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { Button } from "../shell/button.tsx";
import { addCell } from "./cell-actions.ts";
import { CellView } from "./cell-view.tsx";
import "./notebook.css";
import type { Tab } from "./tab.ts";
import { Toolbar } from "./toolbar.tsx";
import { usePageWheel } from "./use-page-wheel.ts";
import { useReveal } from "./use-reveal.ts";

function Notice({ tab: { readOnlyReason, kernel } }: { readonly tab: Tab }): ReactNode {
  if (readOnlyReason) {
    return (
      <div role="note" className="banner">
        <Lock size={14} aria-hidden />
        <p>{readOnlyReason}</p>
      </div>
    );
  }
  if (kernel.phase !== "unstoppable" && kernel.phase !== "exited") return null;
  return (
    <div role="alert" className="banner warning">
      <TriangleAlert size={14} aria-hidden />
      <p>
        {kernel.phase === "exited"
          ? `${kernel.exitReason} The next run starts a new kernel, with no variables.`
          : "The cell is inside a call that cannot be interrupted. Wait for it, or use Restart, which loses the variables."}
      </p>
    </div>
  );
}

/** Gives the keys back to a tab's selected cell, unless they are being used to walk along the tabs. */
function resumeTyping(notebook: HTMLElement): void {
  if (document.activeElement?.matches("[role=tab]:focus-visible")) return;
  const cell = notebook.querySelector<HTMLElement>(".cell.selected");
  (cell?.querySelector("textarea") ?? cell)?.focus({ preventScroll: true });
}

interface NotebookViewProps {
  readonly tab: Tab;
  readonly active: boolean;
}

export const NotebookView = memo(function NotebookView({ tab, active }: NotebookViewProps): ReactNode {
  const { notebookId, name } = tab.file;
  const { cells } = tab.notebook;
  const lastCellId = cells.at(-1)?.id;
  const element = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  usePageWheel(scroller);
  useReveal(scroller, tab.reveal);
  useEffect(() => {
    if (active) resumeTyping(element.current!);
  }, [active]);

  return (
    <div ref={element} role="tabpanel" aria-label={name} className="notebook" hidden={!active}>
      {active && <Toolbar tab={tab} />}
      <Notice tab={tab} />
      <div ref={scroller} className="cells">
        {cells.map((cell, index) => (
          <CellView
            // An editor reads its text once.
            key={`${tab.loadCount} ${cell.id}`}
            notebookId={notebookId}
            cell={cell}
            position={index + 1}
            run={tab.runs.get(cell.id)}
            fault={tab.faults.get(cell.id)}
            selected={cell.id === tab.selectedCellId}
            editing={tab.editingCellIds.includes(cell.id)}
            readOnly={tab.readOnlyReason !== undefined}
            focusRequest={tab.focusRequest?.cellId === cell.id ? tab.focusRequest : undefined}
          />
        ))}
        {!tab.readOnlyReason && (
          <div className="cells-end">
            <Button
              icon={Plus}
              label="Code cell at the end"
              text="Code"
              onClick={() => addCell(notebookId, "code", lastCellId)}
            />
            <Button
              icon={Plus}
              label="Markdown cell at the end"
              text="Markdown"
              onClick={() => addCell(notebookId, "markdown", lastCellId)}
            />
          </div>
        )}
      </div>
    </div>
  );
});
