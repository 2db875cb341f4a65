import { type KeyboardEvent, type PointerEvent, type ReactNode, useRef } from "react";
import { textOn } from "../../../app/drawing/ticks.ts";
import type { Range, ValueAxis } from "../../../app/drawing/value-axis.ts";
import { percentText, pointerFraction } from "../statistics/histogram.tsx";

interface RangeBrushProps {
  readonly axis: ValueAxis;
  readonly range: Range;
  /** The ends mirror each other about zero. */
  readonly isSymmetric: boolean;
  readonly onChange: (range: Range) => void;
}

/** As fractions of the axis. */
const KEY_STEP = 1 / 64;
const KEY_STEPS: Readonly<Record<string, number>> = {
  ArrowLeft: -KEY_STEP,
  ArrowDown: -KEY_STEP,
  ArrowRight: KEY_STEP,
  ArrowUp: KEY_STEP,
  PageDown: -8 * KEY_STEP,
  PageUp: 8 * KEY_STEP,
  Home: -1,
  End: 1,
};
const LEAST_DRAG = 0.01;

/** Lies over a histogram. Drag either end of the range, or drag across the bars for a new one. */
export function RangeBrush({ axis, range, isSymmetric, onChange }: RangeBrushProps): ReactNode {
  /** The end that stays, and where the pointer went down. */
  const drag = useRef<{ fixed: number; start: number }>(undefined);
  const valueAt = (fraction: number): number =>
    fraction <= 0 || fraction >= 1 ? axis.valueAt(fraction) : Number(textOn(axis, axis.valueAt(fraction)));
  const span = (fixed: number, moved: number): void => {
    const other = isSymmetric ? -moved : fixed;
    if (other !== moved) onChange({ low: Math.min(other, moved), high: Math.max(other, moved) });
  };

  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    const start = pointerFraction(event);
    const end = (event.target as HTMLElement).dataset.end;
    drag.current = end
      ? { fixed: end === "low" ? range.high : range.low, start: Infinity }
      : { fixed: valueAt(start), start };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const onPointerMove = (event: PointerEvent): void => {
    const fraction = pointerFraction(event);
    if (drag.current && Math.abs(fraction - drag.current.start) > LEAST_DRAG)
      span(drag.current.fixed, valueAt(fraction));
  };
  const onKeyDown = (event: KeyboardEvent, end: keyof Range): void => {
    const step = KEY_STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const moved = valueAt(axis.fractionOf(range[end]) + step);
    if (end === "low" ? moved < range.high : moved > range.low)
      span(end === "low" ? range.high : range.low, moved);
  };

  return (
    <div
      className="range-brush"
      onPointerDown={onPointerDown}
      onPointerMove={onPointerMove}
      onLostPointerCapture={() => (drag.current = undefined)}
    >
      <div className="range-shade" style={{ left: 0, width: percentText(axis.fractionOf(range.low)) }} />
      <div className="range-shade" style={{ left: percentText(axis.fractionOf(range.high)), right: 0 }} />
      {(["low", "high"] as const).map((end) => (
        <div
          key={end}
          role="slider"
          tabIndex={0}
          data-end={end}
          aria-label={end === "low" ? "Low end" : "High end"}
          aria-valuemin={axis.low}
          aria-valuemax={axis.high}
          aria-valuenow={range[end]}
          aria-valuetext={textOn(axis, range[end])}
          style={{ left: percentText(axis.fractionOf(range[end])) }}
          onKeyDown={(event) => onKeyDown(event, end)}
        />
      ))}
    </div>
  );
}
