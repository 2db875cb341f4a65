import { type PointerEvent, type ReactNode, useCallback, useMemo, useRef } from "react";
import { clamp } from "../../ui/clamp.ts";
import { drag } from "../../ui/listen.ts";
import { useDrawing } from "../../ui/use-drawing.ts";
import { type Size, useInnerSize } from "../../ui/use-inner-size.ts";
import { drawMinimap } from "./drawing/draw-minimap.ts";
import type { Layout } from "./geometry/layout.ts";
import { scrolled } from "./geometry/moves.ts";
import { lengthOf, maxOffsetOf, type Track } from "./geometry/track.ts";
import { type Stage, useEveryFrame, useRestingFrame } from "./stage.ts";
import { wholeTile } from "./tiles/tiling.ts";

const MIN_SIDE_PIXELS = 18;
const MIN_WINDOW_PIXELS = 6;

function minimapSize({ size, across, down, viewport, fitted }: Layout, maxHeight: number): Size {
  const maxWidth = clamp(viewport.width / 4, maxHeight, 200);
  const aspect = (across * size.column * fitted.width) / (down * size.row * fitted.height);
  return {
    width: Math.round(clamp(maxHeight * aspect, MIN_SIDE_PIXELS, maxWidth)),
    height: Math.round(clamp(maxWidth / aspect, MIN_SIDE_PIXELS, maxHeight)),
  };
}

function windowOf(track: Track, pixels: number): string[] {
  const length = clamp((track.viewport / lengthOf(track)) * pixels, MIN_WINDOW_PIXELS, pixels);
  const middle = ((track.offset + track.viewport / 2) / lengthOf(track)) * pixels;
  return [clamp(middle - length / 2, 0, pixels - length), length].map((each) => `${Math.round(each)}px`);
}

/** The whole slice, with a window on the part in view that can be dragged. */
export function Minimap({ stage }: { readonly stage: Stage }): ReactNode {
  const { scene, whole, colouring } = useRestingFrame(stage) ?? {};
  const layout = scene?.layout;
  const place = useRef<HTMLDivElement>(null);
  const maxHeight = useInnerSize(place)?.height;
  const size = useMemo(
    () => (layout && maxHeight ? minimapSize(layout, maxHeight) : undefined),
    [layout, maxHeight],
  );
  const canvas = useRef<HTMLCanvasElement>(null);
  const marker = useRef<HTMLDivElement>(null);

  const draw = useCallback(
    (context: CanvasRenderingContext2D) => whole && drawMinimap(context, whole, layout!, colouring!),
    [whole, layout, colouring],
  );
  useDrawing(canvas, size, draw);
  useEveryFrame(stage, ({ scene: { x, y } }) => {
    if (!size) return;
    const [[left, width], [top, height]] = [windowOf(x, size.width), windowOf(y, size.height)];
    const display = maxOffsetOf(x) + maxOffsetOf(y) > 0 ? "block" : "none";
    Object.assign(marker.current!.style, { left, top, width, height, display });
  });

  const onPointerDown = ({ nativeEvent: press, currentTarget: map }: PointerEvent): void => {
    const follow = (event: MouseEvent): void => {
      const box = map.getBoundingClientRect();
      const distance = (side: "x" | "y", pixels: number): number => {
        const track = stage.scene[side];
        return ((event[side] - box[side]) / pixels) * lengthOf(track) - track.viewport / 2 - track.offset;
      };
      stage.move(scrolled(stage.scene, distance("x", box.width), distance("y", box.height)));
    };
    follow(press);
    drag(map, press, follow);
  };

  const isStale =
    whole &&
    layout &&
    (stage.wholeTiles.isOtherSlice || stage.wholeTiles.isStale(wholeTile(layout.size).key));
  return (
    <div ref={place} className="minimap-place">
      <div className={`minimap ${whole ? "" : "unread"}`} style={size} onPointerDown={onPointerDown}>
        <canvas
          ref={canvas}
          className={isStale ? "stale" : ""}
          role="img"
          aria-label="Minimap"
          aria-busy={!whole || isStale}
        />
        <div ref={marker} className="minimap-window" />
      </div>
    </div>
  );
}
