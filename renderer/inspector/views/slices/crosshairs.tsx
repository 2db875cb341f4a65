import { type ReactNode, useEffect, useRef } from "react";
import { centreOf, showing } from "../../canvas/geometry/moves.ts";
import { isFitted } from "../../canvas/geometry/scene.ts";
import { lengthOf } from "../../canvas/geometry/track.ts";
import { type Stage, useEveryFrame } from "../../canvas/stage.ts";
import { useInspection } from "../../inspection.ts";

/** Between the focused cell and the lines, so that they hide nothing near it. */
const GAP_PIXELS = 6;

/** Marks where the other two planes cut this one, and keeps that place in view. */
export function Crosshairs({ stage }: { readonly stage: Stage }): ReactNode {
  const focus = useInspection(({ selection }) => selection.focus);
  const picture = useRef<SVGSVGElement>(null);
  useEffect(() => {
    if (stage.frame && !isFitted(stage.scene)) stage.move(showing(stage.scene, focus));
  }, [stage, focus]);
  useEveryFrame(stage, ({ scene, origin, cellFont }) => {
    const { x, y } = centreOf(scene, focus);
    const [width, height] = [scene.x, scene.y].map((track) => Math.min(track.viewport, lengthOf(track)));
    const [across, down] = [scene.x, scene.y].map(({ cell }) => cell / 2 + GAP_PIXELS);
    const { style, children } = picture.current!;
    Object.assign(style, {
      left: `${origin.x}px`,
      top: `${origin.y}px`,
      width: `${width}px`,
      height: `${height}px`,
    });
    const [left, top] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    const level = `M${x - across} ${top}h${-width}M${x + across} ${top}h${width}`;
    const upright = `M${left} ${y - down}v${-height}M${left} ${y + down}v${height}`;
    // They would strike numbers through.
    for (const path of children) path.setAttribute("d", cellFont ? "" : level + upright);
  });
  return (
    <svg ref={picture} className="crosshairs" aria-hidden>
      <path className="halo" />
      <path />
    </svg>
  );
}
