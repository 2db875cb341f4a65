import { type RefObject, useLayoutEffect } from "react";
import { useIsDark } from "./theme.ts";
import type { Size } from "./use-inner-size.ts";

/** Draws afresh, in CSS pixels, whenever the size, the theme or `draw` changes. */
export function useDrawing(
  ref: RefObject<HTMLCanvasElement | null>,
  size: Size | undefined,
  draw: (context: CanvasRenderingContext2D, size: Size) => void,
): void {
  const isDark = useIsDark();
  useLayoutEffect(() => {
    const canvas = ref.current;
    if (!canvas || !size) return;
    const [width, height] = [size.width, size.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext("2d")!;
    context.reset();
    context.scale(devicePixelRatio, devicePixelRatio);
    draw(context, size);
  }, [ref, size, draw, isDark]);
}
