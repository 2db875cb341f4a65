import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { type Cells, cellsIn } from "../../../inspector/navigation.ts";
import { clamp } from "../../../ui/clamp.ts";
import { listen } from "../../../ui/listen.ts";

/** Chromium lays out nothing much larger than 33 million device pixels, and scrolls exactly only well below that. */
const MAX_SCROLL_PIXELS = 2_000_000;

/** One direction of a grid. It shows whole cells only, so its position is an index, whatever its length. */
export interface Scroller extends Cells {
  readonly cellPixels: number;
  /** The largest index that can be the first in view. */
  readonly lastStart: number;
  readonly scrollPixels: number;
  /** True when a pixel of the scroll bar stands for more than a pixel of cells. */
  readonly compressed: boolean;
}

export function scrollerFor(count: number, cellPixels: number, viewportPixels: number): Scroller {
  const cells = cellsIn(viewportPixels, count, cellPixels);
  const lastStart = count - cells.page;
  const scrollPixels = Math.min(lastStart * cellPixels, MAX_SCROLL_PIXELS);
  return {
    ...cells,
    cellPixels,
    lastStart,
    scrollPixels,
    compressed: scrollPixels < lastStart * cellPixels,
  };
}

export function startAtScroll({ lastStart, scrollPixels }: Scroller, scroll: number): number {
  // On a scaled display the scroll position can end a fraction of a pixel short.
  return scroll >= scrollPixels - 1 ? lastStart : Math.round((scroll / scrollPixels) * lastStart);
}

export function scrollAtStart({ lastStart, scrollPixels }: Scroller, start: number): number {
  if (start === lastStart) return scrollPixels;
  // Only the first and last index put the bar at its very ends. Otherwise it could not be dragged on to them.
  return start === 0 ? 0 : clamp(Math.round((start / lastStart) * scrollPixels), 1, scrollPixels - 2);
}

/** The start nearest to the present one that has `index` in view. */
export function startShowing({ page }: Scroller, start: number, index: number): number {
  return clamp(start, index - page + 1, index);
}

/** The index of the first cell in view along one axis, kept in step with an element's scroll bar. */
export function useScroller(
  ref: RefObject<HTMLElement | null>,
  property: "scrollTop" | "scrollLeft",
  axis: Scroller,
): [start: number, setStart: (start: number) => void] {
  // Fractional, so that a touchpad's small steps add up.
  const [position, setPosition] = useState(0);
  const start = clamp(Math.round(position), 0, axis.lastStart);
  /** The scroll position last seen or set. An event that reports it again is not the user's, and is less exact. */
  const known = useRef(0);

  useLayoutEffect(() => {
    // Reading a scroll position forces a layout, which is needless for a grid that has never been scrolled.
    if (start === 0 && known.current === 0) return;
    const element = ref.current!;
    // A hidden tab has no scroll position, and gets its own back when it is measured again.
    if (element.clientWidth === 0 || startAtScroll(axis, element[property]) === start) return;
    element.scrollTo({ [property === "scrollTop" ? "top" : "left"]: scrollAtStart(axis, start) });
    known.current = element[property];
  }, [ref, property, axis, start]);

  const onScroll = useEffectEvent(() => {
    const scroll = ref.current![property];
    if (scroll === known.current) return;
    known.current = scroll;
    setPosition(startAtScroll(axis, scroll));
  });

  // On a compressed axis, the browser's own scrolling would skip thousands of cells at each notch.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    const [across, down] = event.shiftKey ? [event.deltaX || event.deltaY, 0] : [event.deltaX, event.deltaY];
    const [pixels, other] = property === "scrollTop" ? [down, across] : [across, down];
    const atEnd = start === (pixels < 0 ? 0 : axis.lastStart);
    if (!axis.compressed || atEnd || Math.abs(pixels) <= Math.abs(other)) return;
    event.preventDefault();
    setPosition((before) => clamp(before + pixels / axis.cellPixels, 0, axis.lastStart));
  });

  useEffect(
    () => listen(ref.current!, { scroll: () => onScroll(), wheel: (event) => onWheel(event) }),
    [ref],
  );

  return [start, setPosition];
}
