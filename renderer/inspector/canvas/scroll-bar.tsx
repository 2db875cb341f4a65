import { type PointerEvent, type ReactNode, useRef } from "react";
import { clamp } from "../../ui/clamp.ts";
import { drag } from "../../ui/listen.ts";
import { scrolled } from "./geometry/moves.ts";
import { lengthOf, maxOffsetOf, type Track } from "./geometry/track.ts";
import { type Stage, useEveryFrame } from "./stage.ts";

const MIN_THUMB_PIXELS = 28;

function thumbOf(track: Track): { start: number; length: number } {
  const length = Math.min(
    track.viewport / 1.1,
    Math.max(MIN_THUMB_PIXELS, track.viewport ** 2 / lengthOf(track)),
  );
  return { length, start: (track.offset / maxOffsetOf(track)) * (track.viewport - length) };
}

/**
 * A native scroll bar cannot span more than some millions of pixels, so this one is drawn. A press beside the thumb
 * jumps there.
 */
export function ScrollBar({ stage, side }: { readonly stage: Stage; readonly side: "x" | "y" }): ReactNode {
  const element = useRef<HTMLDivElement>(null);

  useEveryFrame(stage, ({ scene, origin }) => {
    const bar = element.current!;
    const track = scene[side];
    bar.style.display = maxOffsetOf(track) === 0 ? "none" : "block";
    const { start, length } = thumbOf(track);
    for (const [name, pixels] of Object.entries({
      origin: origin[side],
      viewport: track.viewport,
      start,
      length,
    }))
      bar.style.setProperty(`--${name}`, `${Math.round(pixels)}px`);
  });

  const onPointerDown = ({ nativeEvent: press, currentTarget: bar }: PointerEvent): void => {
    const pixelOf = (event: MouseEvent): number => event[side] - bar.getBoundingClientRect()[side];
    const { start, length } = thumbOf(stage.scene[side]);
    const within = pixelOf(press) - start;
    const isOnThumb = within >= 0 && within <= length;
    const follow = (event: MouseEvent): void => {
      const track = stage.scene[side];
      const share = clamp(
        (pixelOf(event) - (isOnThumb ? within : length / 2)) / (track.viewport - length),
        0,
        1,
      );
      const distance = share * maxOffsetOf(track) - track.offset;
      stage.move(scrolled(stage.scene, side === "x" ? distance : 0, side === "y" ? distance : 0));
    };
    if (!isOnThumb) follow(press);
    drag(bar, press, follow);
  };

  return <div ref={element} className={`heatmap-scroll ${side}`} aria-hidden onPointerDown={onPointerDown} />;
}
