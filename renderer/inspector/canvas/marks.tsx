import { type ReactNode, useRef } from "react";
import { useStore } from "zustand";
import { useInspection } from "../inspection.ts";
import { cellPath, selectionPath } from "./drawing/outlines.ts";
import { cellUnder, rectangleOf } from "./geometry/scene.ts";
import type { Stage } from "./stage.ts";
import { useEveryFrame } from "./use-frames.ts";

/** What lies over the cells and moves with them: the selection, the hovered cell and the editor. */
export function Marks({ stage, overlay }: { readonly stage: Stage; readonly overlay: ReactNode }): ReactNode {
  const selection = useInspection((state) => state.selection);
  const pointer = useStore(stage.report, (report) => report.pointer);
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
