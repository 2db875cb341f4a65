import { Clock, LoaderCircle, X } from "lucide-react";
import {
  type CSSProperties,
  type KeyboardEvent,
  memo,
  type ReactNode,
  useDeferredValue,
  useMemo,
} from "react";
import { useShallow } from "zustand/shallow";
import { cellOrder } from "../state/cell-order.ts";
import { jumpToCell } from "../state/selection-actions.ts";
import { Pane } from "../ui/pane.tsx";
import { activeTab, useWindow } from "../state/store.ts";
import "./outline.css";
import { type OutlineSection, sectionsOf, sectionStates } from "./sections.ts";

const MARKS = {
  running: { icon: LoaderCircle, label: "Running" },
  error: { icon: X, label: "Failed" },
  queued: { icon: Clock, label: "Queued" },
};

interface RowProps {
  readonly notebookId: number;
  readonly section: OutlineSection;
  readonly current: boolean;
  readonly tabStop: boolean;
  readonly state: keyof typeof MARKS | undefined;
}

const Row = memo(function Row({ notebookId, section, current, tabStop, state }: RowProps): ReactNode {
  const mark = state && MARKS[state];
  return (
    <button
      type="button"
      className="row"
      style={{ "--depth": section.depth } as CSSProperties}
      title={section.text}
      aria-current={current}
      tabIndex={tabStop ? 0 : -1}
      onClick={() => jumpToCell(notebookId, section.cellId, section.heading)}
    >
      <span className="row-name">{section.text}</span>
      {mark && <mark.icon size={12} className={`outline-mark ${state}`} role="img" aria-label={mark.label} />}
    </button>
  );
});

function moveFocus(event: KeyboardEvent): void {
  const [row, list] = [event.target as Element, event.currentTarget];
  const next = {
    ArrowUp: row.previousElementSibling,
    ArrowDown: row.nextElementSibling,
    Home: list.firstElementChild,
    End: list.lastElementChild,
  }[event.key];
  if (!(next instanceof HTMLElement)) return;
  event.preventDefault();
  next.focus();
}

/** The headings of the active notebook. */
export function useSections(): OutlineSection[] {
  const prose = useWindow(
    useShallow((state) => activeTab(state)?.notebook.cells.filter(({ type }) => type === "markdown")),
  );
  // Deferred, so that parsing holds up neither the first paint nor a key.
  const deferredProse = useDeferredValue(prose, []);
  return useMemo(() => sectionsOf(deferredProse ?? []), [deferredProse]);
}

/** Marks the sections that are running, waiting or have failed. */
export function Outline({ sections }: { readonly sections: readonly OutlineSection[] }): ReactNode {
  const live = useWindow(
    useShallow((state) => {
      const tab = activeTab(state);
      return (
        tab && {
          notebookId: tab.file.notebookId,
          order: cellOrder(tab.notebook.cells),
          runs: tab.runs,
          selectedCellId: tab.selectedCellId,
        }
      );
    }),
  );
  const { current, states } = sectionStates(
    sections,
    live?.order.ids ?? [],
    live?.runs,
    live?.selectedCellId,
  );
  return (
    <Pane title="Outline">
      <div className="outline" onKeyDown={moveFocus}>
        {live &&
          sections.map((section, index) => (
            <Row
              key={index}
              notebookId={live.notebookId}
              section={section}
              current={index === current}
              tabStop={index === Math.max(0, current)}
              state={states.get(index)}
            />
          ))}
      </div>
    </Pane>
  );
}
