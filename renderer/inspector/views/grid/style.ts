import { READING } from "../../canvas/camera.ts";
import { MAX_ASPECT } from "../../canvas/geometry/layout.ts";
import type { CanvasStyle } from "../../canvas/style.ts";

/** The most that the few rows of a long strip are stretched to. */
const STRETCHED_ROW_PIXELS = 40;

export const GRID_STYLE: CanvasStyle = {
  zoom: READING,
  fit: ({ row, column }, viewport, reading) => {
    const [width, height] = [Math.min(viewport.width / column, reading.width), viewport.height / row];
    const side = Math.min(width, height);
    const isStrip = Math.max(row / column, column / row) > MAX_ASPECT;
    const fitted = isStrip
      ? { width, height: Math.min(height, STRETCHED_ROW_PIXELS) }
      : { width: side, height: side };
    return { across: 1, fitted, reading };
  },
};
