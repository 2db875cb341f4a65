// The selection, as SVG paths over the canvas, so that it is no part of an exported picture.
import { boxOf, type Position, type Selection } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import { type Rectangle, rectangleOf, type Scene, visiblePanels } from "../geometry/scene.ts";

/** An outline is at least this large, and so goes round a speck without hiding it. */
const MIN_PIXELS = 7;

function pathOf({ x, y }: Scene, rectangle: Rectangle): string {
  const ends = (start: number, length: number, viewport: number): number[] => {
    const growth = Math.max(length < 14 ? 1.5 : 0, (MIN_PIXELS - length) / 2);
    return [start - growth, start + length + growth].map((end) => Math.floor(clamp(end, -20, viewport + 20)));
  };
  const [left, right] = ends(rectangle.x, rectangle.width, x.viewport);
  const [top, bottom] = ends(rectangle.y, rectangle.height, y.viewport);
  return `M${left} ${top}H${right}V${bottom}H${left}Z`;
}

export function cellPath(scene: Scene, position: Position | undefined): string {
  return position ? pathOf(scene, rectangleOf(scene, position)) : "";
}

/** Empty for one cell, which has the outline of the focus. */
export function selectionPath(scene: Scene, selection: Selection): string {
  const { first, size } = boxOf(selection);
  const isMixed = scene.layout.channels > 1;
  if (size.row * size.column * (isMixed ? 1 : size.layer) === 1) return "";
  return visiblePanels(scene)
    .filter(({ layer }) => isMixed || (layer >= first.layer && layer < first.layer + size.layer))
    .map(({ layer }) => pathOf(scene, rectangleOf(scene, { ...first, layer }, size.row, size.column)))
    .join("");
}
