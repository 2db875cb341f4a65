import { type ReactNode, useRef } from "react";
import { useStore } from "zustand";
import { boxOf, type Position, type Selection } from "../../../app/protocol/slicing.ts";
import { clamp } from "../../ui/clamp.ts";
import { useInspection } from "../inspection.ts";
import { cellUnder, type Rectangle, rectangleOf, type Scene, visiblePanels } from "./geometry/scene.ts";
import { type Stage, useEveryFrame } from "./stage.ts";

/** An outline is at least this large, so that it surrounds a tiny cell and does not cover it. */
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

function cellPath(scene: Scene, position: Position | undefined): string {
  return position ? pathOf(scene, rectangleOf(scene, position)) : "";
}

/** Empty for one cell, which has the outline of the focus. */
function selectionPath(scene: Scene, selection: Selection): string {
  const { first, size } = boxOf(selection);
  const isMixed = scene.layout.channels > 1;
  if (size.row * size.column * (isMixed ? 1 : size.layer) === 1) return "";
  return visiblePanels(scene)
    .filter(({ layer }) => isMixed || (layer >= first.layer && layer < first.layer + size.layer))
    .map(({ layer }) => pathOf(scene, rectangleOf(scene, { ...first, layer }, size.row, size.column)))
    .join("");
}

/** What lies over the cells and moves with them: the selection, the hovered cell and the editor. No PNG has it. */
export function Overlays({
  stage,
  overlay,
}: {
  readonly stage: Stage;
  readonly overlay: ReactNode;
}): ReactNode {
  const selection = useInspection((state) => state.selection);
  const pointer = useStore(stage.state, (state) => state.pointer);
  const picture = useRef<SVGSVGElement>(null);
  const editor = useRef<HTMLDivElement>(null);

  useEveryFrame(stage, ({ scene, origin }) => {
    const { style, children } = picture.current!;
    const { viewport } = scene.layout;
    Object.assign(style, {
      left: `${origin.x}px`,
      top: `${origin.y}px`,
      width: `${viewport.width}px`,
      height: `${viewport.height}px`,
    });
    const [range, focus] = [selectionPath(scene, selection), cellPath(scene, selection.focus)];
    const hovered = scene.y.cell >= 6 && scene.x.cell >= 6 && pointer ? cellUnder(scene, pointer) : undefined;
    [cellPath(scene, hovered), range + focus, range, focus].forEach((path, order) => {
      if (children[order].getAttribute("d") !== path) children[order].setAttribute("d", path);
    });
    if (!editor.current) return;
    const { x, y, width, height } = rectangleOf(scene, selection.focus);
    Object.assign(editor.current.style, {
      translate: `${origin.x + x}px ${origin.y + y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
  });

  return (
    <>
      <svg ref={picture} className="heatmap-marks" aria-hidden>
        <path className="hovered" />
        <path className="halo" />
        <path className="range" />
        <path className="focus" />
      </svg>
      {overlay && (
        <div ref={editor} className="heatmap-overlay">
          {overlay}
        </div>
      )}
    </>
  );
}
