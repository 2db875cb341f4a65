import { type KeyboardEvent, type PointerEvent, type ReactNode, useState } from "react";
import { create } from "zustand";
import { ticksOf } from "../../../app/drawing/ticks.ts";
import type { ValueAxis } from "../../../app/drawing/value-axis.ts";
import { valueTypeOf } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { briefText, countText, tickText } from "../../../app/text/numbers.ts";
import { ScanProgress } from "../../scanning/scan-progress.tsx";
import { useScan } from "../../scanning/use-scan.ts";
import { clamp } from "../../ui/clamp.ts";
import { axisOver, edgesOf, intervalText, isWholeOn } from "./bins.ts";
import "./statistics.css";

interface HistogramProps {
  readonly operand: Operand;
  readonly version: string | undefined;
  /** It may lag the values. Those that lie outside it are counted, and the caption says so. */
  readonly axis: ValueAxis;
  readonly colourOf?: (value: number) => string;
  /** Laid over the bars, and given the axis that they lie on. */
  readonly children?: (axis: ValueAxis) => ReactNode;
}

/** About how many characters of tick labels fit under the bars. */
const LABEL_CHARACTERS = 36;

/** One choice for the window. */
const useLogCounts = create(() => false);

export function percentText(fraction: number): string {
  return `${100 * fraction}%`;
}

/** How far along an element the pointer is, from 0 to 1. */
export function pointerFraction({ clientX, currentTarget }: PointerEvent): number {
  const { left, width } = currentTarget.getBoundingClientRect();
  return clamp((clientX - left) / width, 0, 1);
}

function Ticks({ axis, isWhole }: { readonly axis: ValueAxis; readonly isWhole: boolean }): ReactNode {
  const ticks = ticksOf(axis, 5).filter((tick) => !isWhole || Number.isInteger(tick));
  const longest = Math.max(...ticks.map((tick) => tickText(tick).length));
  const stride = Math.ceil((ticks.length * (longest + 1)) / LABEL_CHARACTERS);
  const kept = ticks.filter((_, place) => (place - Math.max(0, ticks.indexOf(0))) % stride === 0);
  return (
    <div className="histogram-ticks" aria-hidden>
      {kept.map((tick) => {
        const left = axis.fractionOf(tick);
        // A label near an end slides inwards, so that it is not cut off.
        const shift = clamp(
          0.5,
          1 - ((1 - left) * LABEL_CHARACTERS) / longest,
          (left * LABEL_CHARACTERS) / longest,
        );
        return (
          <span key={tick} style={{ left: percentText(left) }}>
            <span style={{ translate: percentText(-shift) }}>{tickText(tick)}</span>
          </span>
        );
      })}
    </div>
  );
}

/** Counts every finite element. A bin that holds even one has a bar that can be seen. */
export function HistogramChart({
  operand,
  version,
  axis: wanted,
  colourOf,
  children,
}: HistogramProps): ReactNode {
  const dtype = valueTypeOf(operand);
  const wantedEdges = edgesOf(wanted, dtype);
  const scanned = useScan("tensor/histogram", { operand, edges: wantedEdges }, version, wantedEdges);
  const isLog = useLogCounts();
  const [pointed, setPointed] = useState<number>();

  const edges = scanned.tag ?? wantedEdges;
  const { counts = [], below = 0, above = 0 } = scanned.value ?? {};
  const axis = axisOver(edges, wanted);
  const height = isLog ? Math.log1p : Number;
  const tallest = height(Math.max(1, ...counts));
  const binText = (bin: number): string =>
    wanted.low === wanted.high
      ? briefText(wanted.low)
      : intervalText(axis, dtype, edges[bin], edges[bin + 1]);

  const onPointerMove = (event: PointerEvent): void => {
    const value = axis.valueAt(pointerFraction(event));
    setPointed(
      Math.min(
        counts.length - 1,
        edges.findLastIndex((edge) => edge <= value),
      ),
    );
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step || event.target !== event.currentTarget) return;
    event.preventDefault();
    setPointed(clamp((pointed ?? -1) + step, 0, counts.length - 1));
  };

  return (
    <figure className="histogram">
      <figcaption>
        <output aria-label="Bin">
          {pointed !== undefined && pointed in counts ? (
            <>
              <b>{countText(counts[pointed])}</b> at {binText(pointed)}
            </>
          ) : (
            [below > 0 && `${countText(below)} below`, above > 0 && `${countText(above)} above`]
              .filter(Boolean)
              .join(", ") || "Histogram"
          )}
        </output>
        <label>
          <input type="checkbox" checked={isLog} onChange={() => useLogCounts.setState(!isLog, true)} />
          Log counts
        </label>
      </figcaption>
      <div
        className="histogram-plot"
        role="group"
        aria-label="Histogram"
        tabIndex={0}
        onPointerMove={onPointerMove}
        onPointerLeave={() => setPointed(undefined)}
        onBlur={() => setPointed(undefined)}
        onKeyDown={onKeyDown}
      >
        <div className={`histogram-bars ${scanned.isCurrent ? "" : "stale"}`}>
          {counts.map((count, bin) => {
            const [from, to] = [axis.fractionOf(edges[bin]), axis.fractionOf(edges[bin + 1])];
            return (
              <div
                key={bin}
                className={bin === pointed ? "pointed" : ""}
                style={{ flexGrow: 100 * (to - from) }}
              >
                {count > 0 && (
                  <i
                    style={{
                      height: percentText(height(count) / tallest),
                      background: colourOf?.(axis.valueAt((from + to) / 2)),
                    }}
                  />
                )}
              </div>
            );
          })}
        </div>
        {children?.(axis)}
      </div>
      <Ticks axis={axis} isWhole={isWholeOn(axis, dtype)} />
      <ScanProgress scan={scanned} label="Histogram" />
    </figure>
  );
}
