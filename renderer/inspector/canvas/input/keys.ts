import { byAxis, ORIGIN, type Position } from "../../../../app/protocol/slicing.ts";
import { cellsIn, type Keys, movedFocus } from "../../navigation.ts";
import { scrolled, showing } from "../geometry/moves.ts";
import { rectangleOf, type Scene, sceneOf } from "../geometry/scene.ts";
import type { Stage } from "../stage.ts";
import { toggleFit, toggleStretch, zoomStep, zoomToNumbers } from "./zooming.ts";

export function moveInPanel({ x, y }: Scene, focus: Position, keys: Keys): Position | undefined {
  const [rows, columns] = [y, x].map(({ viewport, count, cell }) => cellsIn(viewport, count, cell));
  return movedFocus(focus, keys, rows, columns);
}

function moveFocus(stage: Stage, event: KeyboardEvent): boolean {
  const { scene } = stage;
  const { anchor, focus } = stage.store.getState().selection;
  const moved = (scene.layout.style.moveFocus ?? moveInPanel)(scene, focus, event);
  if (!moved) return false;
  stage.select(event.shiftKey ? anchor : moved, moved);
  // A page takes the view with it, so that the focus keeps its place on the screen.
  const [from, to] = [focus, moved].map((position) => rectangleOf(scene, position));
  const paged = event.key.startsWith("Page") ? scrolled(scene, to.x - from.x, to.y - from.y) : scene.camera;
  stage.move(showing(sceneOf(scene.layout, paged), moved));
  return true;
}

function selectAll(stage: Stage): void {
  const { size } = stage.scene.layout;
  stage.select(
    byAxis((axis) => size[axis] - 1),
    ORIGIN,
  );
}

/** The keys that zoom the picture here, and the whole window elsewhere. */
export function isZoomKey({ key, altKey, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return !altKey && (ctrlKey || metaKey) && ["+", "=", "_", "-", "0"].includes(key);
}

/** False for a key that is not the picture's, which is left to bubble. */
export function pressKey(stage: Stage, event: KeyboardEvent): boolean {
  if (event.altKey) return false;
  const isCommand = event.ctrlKey || event.metaKey;
  const key = event.key.toLowerCase();
  // Over numbers, a minus sign starts an edit.
  const isMinus = key === "-" && (isCommand || !stage.frame?.cellFont);
  if (key === "+" || key === "=") zoomStep(stage, 1);
  else if (key === "_" || isMinus) zoomStep(stage, -1);
  else if (key === "0" && isCommand) zoomToNumbers(stage);
  else if (key === "f" && !isCommand) (event.shiftKey ? toggleStretch : toggleFit)(stage);
  else if (key === "a" && isCommand && !event.shiftKey) selectAll(stage);
  else return moveFocus(stage, event);
  return true;
}
