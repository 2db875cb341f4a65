import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { colourOf } from "../../app/drawing/marks.ts";
import type { Chart } from "../../app/protocol/figure.ts";
import { useIsDark } from "../ui/theme.ts";
import type { Size } from "../ui/use-inner-size.ts";
import { type Box, ChartCanvas, type Scene } from "./chart-canvas.ts";

/** Keeps a scene drawn in `parent`, and gives the element that covers the area within its axes. */
export function useChartCanvas(
  parent: RefObject<HTMLElement | null>,
  chart: Chart,
  size: Size | undefined,
  scene: Scene | undefined,
  onBox: (box: Box) => void,
): HTMLElement | undefined {
  const canvas = useRef<ChartCanvas>(undefined);
  const [over, setOver] = useState<HTMLElement>();
  const isDark = useIsDark();
  const isReady = size !== undefined && scene !== undefined;
  const { kind, xlabel, ylabel } = chart;
  const looks = chart.series.map((series, index) => ({
    kind: series.kind ?? kind,
    colour: colourOf(chart, index),
  }));
  const looksText = JSON.stringify(looks);
  const select = useEffectEvent(onBox);
  const create = useEffectEvent(
    () =>
      new ChartCanvas(parent.current!, { kind, xlabel, ylabel, looks }, size!, scene!, {
        onReady: setOver,
        onBox: (box) => select(box),
      }),
  );

  useLayoutEffect(() => {
    if (!isReady) return;
    const made = (canvas.current = create());
    return () => made.destroy();
  }, [isReady, kind, xlabel, ylabel, looksText, isDark]);

  useLayoutEffect(() => {
    if (size && scene) canvas.current!.show(scene, size);
  }, [size, scene]);

  return over;
}
