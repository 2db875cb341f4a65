import type { Position } from "../../../../app/protocol/slicing.ts";
import { narrow } from "../../../../app/protocol/view-geometry.ts";
import { scan } from "../../../scanning/scan.ts";
import { clamp } from "../../../ui/clamp.ts";
import type { Point } from "../../../ui/use-inner-size.ts";
import { NON_FINITE } from "../../non-finite.ts";
import { positionInWindow } from "../../plotting/line-window.ts";
import type { Lines } from "./lines.ts";
import type { PlotLayout } from "../../plotting/plot-layout.ts";

/** How far to each side of the pointer an element may be, in CSS pixels. */
const REACH = 3;

/**
 * The element that a point stands for. Where many share its pixels, it is the extreme or the non-finite one that is
 * drawn nearest, so that pointing at a spike finds that very element.
 */
export async function pick(
  { operand, firstLayer }: Lines,
  layout: PlotLayout,
  { x, y }: Point,
): Promise<Position> {
  const { left, right, shown, yOf } = layout;
  const columnAt = (at: number): number =>
    clamp(
      Math.floor(positionInWindow(shown, clamp((at - left) / (right - left), 0, 1))),
      0,
      operand.shape[2] - 1,
    );
  const reach = shown.end - shown.start > (right - left) / REACH ? REACH : 0;
  const first = columnAt(x - reach);
  const length = columnAt(x + reach) - first + 1;
  const near = narrow(operand, 2, first, length);

  const { min, max, flags } = await scan("tensor/overview", { operand: near, binShape: [1, 1, length] });
  const candidates = [...flags].flatMap((found, line) => [
    ...(["min", "max"] as const)
      .map((end) => ({ line, end, value: { min, max }[end][line] }))
      .filter(({ value }) => !Number.isNaN(value)),
    ...NON_FINITE.filter(({ flag }) => found & flag).map(({ value }) => ({ line, end: undefined, value })),
  ]);
  const distance = ({ value }: { value: number }): number => Math.abs(yOf(value) - y);
  const { line, end, value } = candidates.reduce((best, other) =>
    distance(other) < distance(best) ? other : best,
  );

  const kinds = NON_FINITE.find((kind) => Object.is(kind.value, value))?.flag;
  const part = { operand: narrow(near, 0, line, 1) };
  const index = end
    ? (await scan("tensor/statistics", part))[end]?.index
    : await scan("tensor/find-non-finite", { ...part, after: null, kinds });
  return { layer: firstLayer + line, row: 0, column: first + (index?.[2] ?? 0) };
}
