import { type RefObject, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import { useIsDark } from "../ui/theme.ts";
import type { Size } from "../ui/use-inner-size.ts";
import { type Box, ChartCanvas, type Frame, type Scene } from "./chart-canvas.ts";

/** Keeps a scene drawn in `parent`, and gives the element that covers the area within its axes. */
export function useChartCanvas(
  parent: RefObject<HTMLElement | null>,
  { kind, xlabel, ylabel, looks }: Frame,
  size: Size | undefined,
  scene: Scene | undefined,
  onBox: (box: Box) => void,
): HTMLElement | undefined {
  const canvas = useRef<ChartCanvas>(undefined);
  const [over, setOver] = useState<HTMLElement>();
  const isDark = useIsDark();
  const isReady = size !== undefined && scene !== undefined;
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
