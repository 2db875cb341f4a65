import { type RefObject, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { clamp } from "../../ui/clamp.ts";
import { type Axis, scrollAtStart, startAtScroll } from "./axis.ts";

/** The index of the first cell in view along one axis, kept in step with an element's scroll bar. */
export function useAxisScroll(
  ref: RefObject<HTMLElement | null>,
  property: "scrollTop" | "scrollLeft",
  axis: Axis,
): [start: number, setStart: (start: number) => void] {
  // Fractional, so that a touchpad's small steps add up.
  const [position, setPosition] = useState(0);
  const start = clamp(Math.round(position), 0, axis.lastStart);
  /** The scroll position last seen or set. An event that reports it again is not the user's, and is less exact. */
  const known = useRef(0);

  useLayoutEffect(() => {
    // Reading a scroll position forces a layout, which a grid that has never moved can spare.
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

  useEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    ref.current!.addEventListener("scroll", () => onScroll(), { signal });
    ref.current!.addEventListener("wheel", (event) => onWheel(event), { signal, passive: false });
    return () => listening.abort();
  }, [ref]);

  return [start, setPosition];
}
