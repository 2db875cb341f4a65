import type { Position } from "../../../../app/protocol/slicing.ts";
import { type Camera, FITTED, READING, STRETCH } from "../camera.ts";
import { centreOf, revealing, zoomed } from "../geometry/moves.ts";
import { isFitted } from "../geometry/scene.ts";
import type { Stage } from "../stage.ts";

const STEP = 2;
/** The zoom step once numbers are nearly readable, where doubling would be too coarse. */
const CLOSE_STEP = Math.SQRT2;

const beforeFitting = new WeakMap<Stage, { camera: Camera; focus: Position }>();

export function focusOf(stage: Stage): Position {
  return stage.store.getState().selection.focus;
}

/** About the focused cell if it is in view, and otherwise about the middle. */
export function zoomStep(stage: Stage, direction: 1 | -1): void {
  const { scene } = stage;
  const { x, y } = centreOf(scene, focusOf(stage));
  const isInView = x >= 0 && x <= scene.x.viewport && y >= 0 && y <= scene.y.viewport;
  const step = scene.camera.zoom * STEP ** (direction / 2) > READING / 2 ? CLOSE_STEP : STEP;
  stage.move(
    zoomed(
      scene,
      step ** direction,
      isInView ? { x, y } : { x: scene.x.viewport / 2, y: scene.y.viewport / 2 },
    ),
  );
}

export function reveal(stage: Stage): void {
  stage.move(revealing(stage.scene, focusOf(stage)));
}

export function zoomToNumbers(stage: Stage): void {
  stage.move(zoomed(stage.scene, READING / stage.scene.camera.zoom, centreOf(stage.scene, focusOf(stage))));
  reveal(stage);
}

/** Fits the whole, or goes back: to where the view was, or to the cell that has been picked since. */
export function toggleFit(stage: Stage): void {
  const { scene } = stage;
  const before = beforeFitting.get(stage);
  beforeFitting.delete(stage);
  if (!isFitted(scene)) {
    beforeFitting.set(stage, { camera: scene.camera, focus: focusOf(stage) });
    stage.move({ ...scene.camera, zoom: FITTED, top: 0, left: 0 });
  } else if (before?.focus === focusOf(stage)) stage.move(before.camera);
  else reveal(stage);
}

/** Fits the whole in the other way: filling the pane, or in proportion. */
export function toggleStretch(stage: Stage): void {
  const { scene } = stage;
  if (!isFitted(scene)) toggleFit(stage);
  STRETCH.set(stage.store, scene.layout.aspect !== "stretched");
  stage.move({ ...scene.camera, zoom: FITTED, top: 0, left: 0 });
}
