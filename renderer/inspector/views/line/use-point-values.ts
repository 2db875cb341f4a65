import { indexOf, partOf, type Position } from "../../../../app/protocol/slicing.ts";
import { valueTypeOf } from "../../../../app/protocol/view-geometry.ts";
import { elementText } from "../../../../app/text/numbers.ts";
import { request } from "../../../state/bridge.ts";
import type { Watched } from "../../../state/shown.ts";
import type { Point } from "../../../ui/use-inner-size.ts";
import { type Latest, useLatest } from "../../../ui/use-latest.ts";
import { useInspection } from "../../inspection.ts";
import type { Lines } from "./lines.ts";
import { pick } from "./pick.ts";
import type { PlotLayout } from "../../plotting/plot-layout.ts";

/** One element, read exactly. */
export interface PointValue {
  readonly position: Position;
  readonly index: readonly number[];
  /** Its magnitude, if it is complex. */
  readonly value: number;
  readonly text: string;
}

function usePointValue(
  { operand, version }: Watched,
  place: unknown,
  find: () => Promise<Position>,
): Latest<PointValue> {
  const slicing = useInspection((state) => state.slicing);
  const key = place && version ? JSON.stringify([operand, version, slicing, place]) : undefined;
  const latest = useLatest(key, async () => {
    const position = await find();
    const index = indexOf(slicing, position);
    const values = await request("tensor/tile", { view: partOf(operand, index) });
    const value = values.length > 1 ? Math.hypot(Number(values[0]), Number(values[1])) : Number(values[0]);
    return { position, index, value, text: elementText(values, 0, valueTypeOf(operand)) };
  });
  return { value: place ? latest.value : undefined, isCurrent: latest.isCurrent && !latest.error };
}

/** The element that is selected, and the one under the pointer. */
export function usePointValues(
  tensor: Watched,
  lines: Lines,
  layout: PlotLayout | undefined,
  pointer: Point | undefined,
): Record<"focused" | "hovered", Latest<PointValue>> {
  const focus = useInspection(({ selection }) => selection.focus);
  return {
    focused: usePointValue(tensor, focus, () => Promise.resolve(focus)),
    hovered: usePointValue(tensor, pointer && layout && [pointer, layout.shown], () =>
      pick(lines, layout!, pointer!),
    ),
  };
}
