import type { Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import { layOutAxis } from "../../grid/axis.ts";
import { moveSelection } from "../../grid/navigation.ts";
import { panelOf, type Scene } from "../geometry/scene.ts";
import { strideOf } from "../geometry/track.ts";

type Keys = Pick<KeyboardEvent, "key" | "ctrlKey" | "metaKey">;

/**
 * Where a key moves the focus, or undefined for a key that does not. On a sheet, arrows and pages go on from panel
 * to panel, unless they extend a selection; Home, End and Ctrl keep to the panel, bar Ctrl+Home and Ctrl+End.
 */
export function movedFocus(
  { layout, x, y }: Scene,
  focus: Position,
  keys: Keys,
  extending: boolean,
): Position | undefined {
  const isFar = keys.ctrlKey || keys.metaKey;
  const isEnd = keys.key === "Home" || keys.key === "End";
  if (layout.mode !== "sheet" || (isFar ? !isEnd : isEnd || extending)) {
    const [rows, columns] = [y, x].map(({ count, cell, viewport }) => layOutAxis(count, cell, viewport));
    const moved = moveSelection(focus, keys, rows, columns);
    return moved && { ...focus, ...moved };
  }
  const panel = panelOf(layout, focus.layer);
  const [rows, columns] = [y, x].map((track) =>
    layOutAxis(track.panels * track.count, strideOf(track), track.viewport),
  );
  const from = { row: panel.y * y.count + focus.row, column: panel.x * x.count + focus.column };
  const moved = moveSelection(from, keys, rows, columns);
  if (!moved) return undefined;
  const layer = Math.floor(moved.row / y.count) * layout.across + Math.floor(moved.column / x.count);
  if (layer >= layout.size.layer && keys.key.startsWith("Arrow")) return focus;
  return {
    layer: clamp(layer, 0, layout.size.layer - 1),
    row: moved.row % y.count,
    column: moved.column % x.count,
  };
}
