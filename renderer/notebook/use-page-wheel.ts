import { type RefObject, useEffect } from "react";

/** Scrolls the notebook past an output that could scroll by itself, unless that output has the focus. */
export function usePageWheel(ref: RefObject<HTMLElement | null>): void {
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
    page.addEventListener("wheel", onWheel, { capture: true, passive: false });
    return () => page.removeEventListener("wheel", onWheel, { capture: true });
  }, [ref]);
}
