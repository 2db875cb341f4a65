import { type RefObject, useEffect } from "react";
import { moveCells } from "../state/cell-actions.ts";
import { indexOfCell, selectedRange } from "../state/cell-order.ts";
import { findTab } from "../state/store.ts";
import { listen } from "../ui/listen.ts";

const DRAG_TYPE = "application/x-kindling-cells";

/** Lets the selected cells be dragged by the gutter. A line shows where they will land. */
export function useCellDrag(ref: RefObject<HTMLElement | null>, notebookId: number): void {
  useEffect(() => {
    const list = ref.current!;
    let over: HTMLElement | undefined;

    const start = ({ target, dataTransfer }: DragEvent): void => {
      if (!(target instanceof Element) || !target.matches(".cell-gutter")) return;
      dataTransfer!.setData(DRAG_TYPE, "");
      dataTransfer!.effectAllowed = "move";
      dataTransfer!.setDragImage(target.closest(".cell")!, 24, 20);
    };
    const end = (): void => {
      delete over?.dataset.drop;
      over = undefined;
    };
    // Both stop the event, or an editor would take it for a drop of text.
    const move = (event: DragEvent): void => {
      if (!event.dataTransfer!.types.includes(DRAG_TYPE)) return;
      event.preventDefault();
      event.stopPropagation();
      const cell = (event.target as Element).closest<HTMLElement>(".cell");
      if (!cell) return;
      end();
      over = cell;
      const { top, height } = cell.getBoundingClientRect();
      cell.dataset.drop = event.clientY < top + height / 2 ? "above" : "below";
    };
    const drop = (event: DragEvent): void => {
      if (!over) return;
      event.preventDefault();
      event.stopPropagation();
      const tab = findTab(notebookId)!;
      const gap = indexOfCell(tab, over.dataset.cellId) + (over.dataset.drop === "below" ? 1 : 0);
      const range = selectedRange(tab);
      end();
      moveCells(tab, gap < range.start ? gap - range.start : Math.max(0, gap - range.end));
    };

    const listeners = { dragstart: start, dragenter: move, dragover: move, drop, dragend: end };
    return listen(list, listeners, { capture: true });
  }, [ref, notebookId]);
}
