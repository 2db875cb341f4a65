import { Lock, Plus, RotateCcw, TriangleAlert } from "lucide-react";
import { memo, type ReactNode, type RefObject, useEffect, useRef } from "react";
import { objectOrEmpty } from "../../app/notebook/notebook.ts";
import { FindBar } from "../find/find-bar.tsx";
import { useFind } from "../find/find-store.ts";
import { addCell } from "../state/cell-actions.ts";
import { cellOrder } from "../state/cell-order.ts";
import type { Reveal, Tab } from "../state/tab.ts";
import { Button } from "../ui/button.tsx";
import { listen } from "../ui/listen.ts";
import { CellView } from "./cell-view.tsx";
import { CommandButton } from "./command-button.tsx";
import { KeyList } from "./keys/key-list.tsx";
import { useNotebookKeys } from "./keys/use-notebook-keys.ts";
import "./notebook.css";
import { Toolbar } from "./toolbar.tsx";
import { useCellDrag } from "./use-cell-drag.ts";

function show(scroller: HTMLElement, cell: Element, { kind }: Reveal): void {
  const result = cell.querySelector(".outputs > :last-child") ?? cell.querySelector(".run-status");
  if (kind === "error") cell.scrollIntoView({ block: "nearest" });
  result?.scrollIntoView({ block: "nearest" });
  // Last, so that the caret stays in view if the result does not fit too.
  if (kind === "result") {
    const selected = scroller.querySelector(".cell.selected");
    const caret =
      selected?.querySelector(".editor-caret") ?? selected?.querySelector(".markdown > :first-child");
    caret?.scrollIntoView({ block: "nearest" });
  }
}

/** Keeps a cell's result in view as it arrives and grows, until the user looks elsewhere. */
function useReveal(ref: RefObject<HTMLElement | null>, reveal: Reveal | undefined): void {
  useEffect(() => {
    if (!reveal) return;
    const scroller = ref.current!;
    const cells = [...scroller.querySelectorAll<HTMLElement>(".cell")];
    const index = cells.findIndex(({ dataset }) => dataset.cellId === reveal.cellId);
    if (index < 0) return;
    const observer = new ResizeObserver(() => show(scroller, cells[index], reveal));
    // A cell above moves it by growing, and the one below may get its editor late.
    for (const cell of cells.slice(0, index + 2)) observer.observe(cell);

    const stop = (): void => observer.disconnect();
    const keydown = ({ key, target }: KeyboardEvent): unknown =>
      scroller.contains(target as Node) &&
      (reveal.kind === "error" || /^(Page|Arrow|Home|End|Tab)/.test(key)) &&
      stop();
    const unlisten = listen(
      window,
      { wheel: stop, pointerdown: stop, keydown },
      { capture: true, passive: true },
    );
    return () => {
      stop();
      unlisten();
    };
  }, [ref, reveal]);
}

interface CellListProps {
  readonly notebookId: number;
  readonly cellIds: readonly string[];
  readonly codeLanguage: string;
  readonly readOnly: boolean;
}

/** Drawn again only when cells come, go or move. */
const CellList = memo(function CellList({ cellIds, ...shared }: CellListProps): ReactNode {
  const add = (type: "code" | "markdown"): void => addCell(shared.notebookId, type, cellIds.at(-1));
  return (
    <>
      {cellIds.map((cellId, index) => (
        <CellView key={cellId} cellId={cellId} position={index + 1} {...shared} />
      ))}
      {!shared.readOnly && (
        <div className="cells-end">
          <Button icon={Plus} label="Code cell at the end" text="Code" onClick={() => add("code")} />
          <Button
            icon={Plus}
            label="Markdown cell at the end"
            text="Markdown"
            onClick={() => add("markdown")}
          />
        </div>
      )}
    </>
  );
});

/** Scrolls the notebook past an output that could scroll by itself, unless that output has the focus. */
function usePageWheel(ref: RefObject<HTMLElement | null>): void {
  useEffect(() => {
    const page = ref.current!;
    const onWheel = (event: WheelEvent): void => {
      const isVertical = !event.shiftKey && !event.ctrlKey && Math.abs(event.deltaY) > Math.abs(event.deltaX);
      const output = (event.target as Element).closest(".grid, .output-text");
      if (!isVertical || !output || output.matches(":focus-within")) return;
      if (output.scrollHeight <= output.clientHeight) return;
      event.stopPropagation();
      // The later events of a gesture that the browser is already scrolling for cannot be cancelled.
      if (!event.cancelable) return;
      event.preventDefault();
      page.scrollBy({ top: event.deltaY });
    };
    return listen(page, { wheel: onWheel }, { capture: true });
  }, [ref]);
}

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

/** Focuses a tab's selected cell, unless the keyboard is in use on the tab strip. */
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
