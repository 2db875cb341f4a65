import { Lock, RotateCcw, TriangleAlert } from "lucide-react";
import { memo, type ReactNode, useEffect, useRef } from "react";
import { objectOrEmpty } from "../../app/notebook/notebook.ts";
import { FindBar } from "../find/find-bar.tsx";
import { useFind } from "../find/find-store.ts";
import { CellList } from "./cell-list.tsx";
import { cellOrder } from "../state/cell-order.ts";
import { CommandButton } from "./command-button.tsx";
import { KeyList } from "./keys/key-list.tsx";
import { useNotebookKeys } from "./keys/use-notebook-keys.ts";
import "./notebook.css";
import type { Tab } from "../state/tab.ts";
import { Toolbar } from "./toolbar.tsx";
import { useCellDrag } from "./use-cell-drag.ts";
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
      {kernel.phase === "unstoppable" && (
        <CommandButton command="restart" icon={RotateCcw} label="Restart the kernel" text="Restart" />
      )}
    </div>
  );
}

/** Gives the keys back to a tab's selected cell, unless they are being used to walk along the tabs. */
function resumeTyping(notebook: HTMLElement): void {
  if (document.activeElement?.matches("[role=tab]:focus-visible")) return;
  const cell = notebook.querySelector<HTMLElement>(".cell.selected");
  (cell?.querySelector("textarea") ?? cell)?.focus({ preventScroll: true });
}

/** Of other kernels' languages, only Python has colours. */
function codeLanguage({ readOnlyReason, notebook: { metadata } }: Tab): string {
  if (!readOnlyReason) return "typescript";
  const { language, name } = objectOrEmpty(metadata.kernelspec);
  const named = objectOrEmpty(metadata.language_info).name ?? language ?? name;
  return /^python/i.test(String(named)) ? "python" : "plaintext";
}

interface NotebookViewProps {
  readonly tab: Tab;
  readonly active: boolean;
}

export const NotebookView = memo(function NotebookView({ tab, active }: NotebookViewProps): ReactNode {
  const { notebookId, name } = tab.file;
  const { cells } = tab.notebook;
  const readOnly = tab.readOnlyReason !== undefined;
  const finding = useFind((find) => find.notebookId === notebookId);
  const element = useRef<HTMLDivElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  useNotebookKeys(scroller, active);
  useCellDrag(scroller, notebookId);
  usePageWheel(scroller);
  useReveal(scroller, tab.reveal);
  useEffect(() => {
    if (active) resumeTyping(element.current!);
  }, [active]);

  return (
    <div ref={element} role="tabpanel" aria-label={name} className="notebook" hidden={!active}>
      {active && <Toolbar />}
      {active && <KeyList />}
      {active && finding && <FindBar notebookId={notebookId} cells={cells} readOnly={readOnly} />}
      <Notice tab={tab} />
      <div ref={scroller} className="cells" tabIndex={-1}>
        <CellList
          notebookId={notebookId}
          cellIds={cellOrder(cells).ids}
          codeLanguage={codeLanguage(tab)}
          readOnly={readOnly}
        />
      </div>
    </div>
  );
});
