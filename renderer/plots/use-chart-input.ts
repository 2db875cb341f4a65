import { type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { clamp } from "../ui/clamp.ts";
import type { Box } from "./chart-canvas.ts";
import { scaledAbout } from "./zoom.ts";

/** A place within the axes, and the size of their area. */
export interface Pointer {
  readonly left: number;
  readonly top: number;
  readonly width: number;
  readonly height: number;
}

interface Actions {
  /** Set for a scatter, in which y means as much as x. Lines fit their y to what is on show. */
  readonly zoomsBoth: boolean;
  readonly zoom: (box: Box) => void;
  readonly reset: () => void;
}

const WHEEL_PIXELS_TO_DOUBLE = 300;
const KEY_FACTOR = 1.5;
const KEY_PAN = 0.15;
const READING_STEP_PIXELS = 8;

function shifted(by: number): [number, number] {
  return [by, 1 + by];
}

export function pointerIn(over: HTMLElement, { clientX, clientY }: MouseEvent): Pointer {
  const { left, top, width, height } = over.getBoundingClientRect();
  return { left: clientX - left, top: clientY - top, width, height };
}

/** The wheel, the keys and the pointer over a chart's area. */
export function useChartInput(
  over: HTMLElement | undefined,
  { zoomsBoth, zoom, reset }: Actions,
): { pointer: Pointer | undefined; onKeyDown: (event: KeyboardEvent) => void; onBlur: () => void } {
  const [pointer, setPointer] = useState<Pointer>();
  const scale = (factor: number, at: Pointer | undefined): void =>
    zoom({
      x: scaledAbout(at ? at.left / at.width : 0.5, factor),
      y: zoomsBoth ? scaledAbout(at ? 1 - at.top / at.height : 0.5, factor) : undefined,
    });

  // The wheel belongs to the page until the chart is clicked, or a plot would trap whoever scrolls past it.
  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!event.ctrlKey && !over!.closest(".plot-chart:focus")) return;
    event.preventDefault();
    event.stopPropagation();
    const at = pointerIn(over!, event);
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) zoom({ x: shifted(event.deltaX / at.width) });
    else if (event.shiftKey) zoom({ x: shifted(event.deltaY / at.width) });
    else scale(2 ** (event.deltaY / WHEEL_PIXELS_TO_DOUBLE), at);
  });

  useEffect(() => {
    if (!over) return;
    const listening = new AbortController();
    const { signal } = listening;
    over.addEventListener("wheel", onWheel, { signal, passive: false });
    over.addEventListener(
      "pointermove",
      (event) => setPointer(event.buttons ? undefined : pointerIn(over, event)),
      { signal },
    );
    over.addEventListener("pointerleave", () => setPointer(undefined), { signal });
    return () => listening.abort();
  }, [over]);

  const read = (across: number, down: number): void => {
    const { width, height } = over!.getBoundingClientRect();
    const { left, top } = pointer ?? { left: width / 2, top: height / 2 };
    setPointer({
      left: clamp(left + across * READING_STEP_PIXELS, 0, width),
      top: clamp(top + down * READING_STEP_PIXELS, 0, height),
      width,
      height,
    });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const move = (across: number, down: number) => (): void => {
      if (event.shiftKey) read(across, down);
      else zoom(across ? { x: shifted(across * KEY_PAN) } : { y: shifted(-down * KEY_PAN) });
    };
    const keys: Partial<Record<string, () => void>> = {
      "+": () => scale(1 / KEY_FACTOR, pointer),
      "=": () => scale(1 / KEY_FACTOR, pointer),
      "-": () => scale(KEY_FACTOR, pointer),
      "0": reset,
      ArrowLeft: move(-1, 0),
      ArrowRight: move(1, 0),
      ArrowUp: move(0, -1),
      ArrowDown: move(0, 1),
    };
    const action = keys[event.key];
    if (!action || !over || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };

  return { pointer, onKeyDown, onBlur: () => setPointer(undefined) };
}
