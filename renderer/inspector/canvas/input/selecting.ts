import { isSelected, type Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import type { Point } from "../../../ui/use-inner-size.ts";
import { scrolled } from "../geometry/moves.ts";
import { positionAt } from "../geometry/scene.ts";
import type { Stage } from "../stage.ts";

/** Pixels scrolled in a frame for each that the pointer is outside the view. */
const AUTO_SCROLL = 0.4;

/** A right click keeps a selection that it is inside, for the menu to act on. */
export function selectForMenu(stage: Stage, point: Point): void {
  const position = positionAt(stage.scene, point);
  if (!isSelected(stage.store.getState().selection, position)) stage.select(position, position);
}

/**
 * Selects from a point to wherever it is dragged, and scrolls while that is out of view. Starting on a header selects
 * whole rows or columns.
 */
export function startSelecting(
  stage: Stage,
  start: Point,
  extending: boolean,
): { moveTo: (point: Point) => void; end: () => void } {
  const { size } = stage.scene.layout;
  const [takesRows, takesColumns] = [start.x < 0, start.y < 0];
  const anchor = extending ? stage.store.getState().selection.anchor : positionAt(stage.scene, start);
  const widened = (position: Position, row: number, column: number): Position => ({
    layer: position.layer,
    row: takesColumns ? row : position.row,
    column: takesRows ? column : position.column,
  });
  let pointer = start;
  let last = "";
  const excess = (side: "x" | "y"): number =>
    pointer[side] - clamp(pointer[side], 0, stage.scene[side].viewport);
  const select = (): void => {
    const focus = positionAt(stage.scene, { x: pointer.x - excess("x"), y: pointer.y - excess("y") });
    if (JSON.stringify(focus) !== last)
      stage.select(widened(anchor, size.row - 1, size.column - 1), widened(focus, 0, 0));
    last = JSON.stringify(focus);
  };
  const scroll = (): void => {
    const [right, down] = [takesRows ? 0 : excess("x"), takesColumns ? 0 : excess("y")];
    if (pointer !== start && (right || down)) {
      stage.move(scrolled(stage.scene, right * AUTO_SCROLL, down * AUTO_SCROLL));
      select();
    }
    request = requestAnimationFrame(scroll);
  };
  let request = requestAnimationFrame(scroll);
  select();
  return {
    moveTo: (point) => {
      pointer = point;
      select();
    },
    end: () => cancelAnimationFrame(request),
  };
}
