import { type RefObject, useEffect } from "react";
import type { Reveal } from "../state/tab.ts";

function show(scroller: HTMLElement, cell: Element, { kind }: Reveal): void {
  const result = cell.querySelector(".outputs > :last-child") ?? cell.querySelector(".run-status");
  if (kind === "error") cell.scrollIntoView({ block: "nearest" });
  result?.scrollIntoView({ block: "nearest" });
  // Last, so that it wins where there is no room for both.
  if (kind === "result") {
    const selected = scroller.querySelector(".cell.selected");
    const caret =
      selected?.querySelector(".editor-caret") ?? selected?.querySelector(".markdown > :first-child");
    caret?.scrollIntoView({ block: "nearest" });
  }
}

/** Keeps a cell's result in view as it arrives and grows, until the user looks elsewhere. */
export function useReveal(ref: RefObject<HTMLElement | null>, reveal: Reveal | undefined): void {
  useEffect(() => {
    if (!reveal) return;
    const scroller = ref.current!;
    const cells = [...scroller.querySelectorAll<HTMLElement>(".cell")];
    const index = cells.findIndex(({ dataset }) => dataset.cellId === reveal.cellId);
    if (index < 0) return;
    const observer = new ResizeObserver(() => show(scroller, cells[index], reveal));
    // A cell above moves it by growing, and the one below may get its editor late.
    for (const cell of cells.slice(0, index + 2)) observer.observe(cell);

    const listening = new AbortController();
    const stop = (): void => {
      observer.disconnect();
      listening.abort();
    };
    const options = { signal: listening.signal, capture: true, passive: true };
    window.addEventListener("wheel", stop, options);
    window.addEventListener("pointerdown", stop, options);
    scroller.addEventListener(
      "keydown",
      ({ key }) => (reveal.kind === "error" || /^(Page|Arrow|Home|End|Tab)/.test(key)) && stop(),
      options,
    );
    return stop;
  }, [ref, reveal]);
}
