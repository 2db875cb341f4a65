import { useEffectEvent, useLayoutEffect } from "react";
import { useStore } from "zustand";
import type { Frame } from "./frame.ts";
import type { Stage } from "./stage.ts";

/** For what must move with every frame. `draw` changes elements itself, and React is not told. */
export function useEveryFrame(stage: Stage, draw: (frame: Frame) => void): void {
  const drawNow = useEffectEvent(draw);
  useLayoutEffect(() => stage.onFrame((frame) => drawNow(frame)), [stage]);
  useLayoutEffect(() => stage.frame && drawNow(stage.frame));
}

/** The last frame in which the view stood still. */
export function useRestingFrame(stage: Stage): Frame | undefined {
  return useStore(stage.report, (report) => report.frame);
}
