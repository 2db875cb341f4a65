// Each function gives the camera after a move. It may lie outside the picture: `sceneOf` clamps it.
import type { Position } from "../../../../app/protocol/slicing.ts";
import { clamp } from "../../../ui/clamp.ts";
import type { Point } from "../../../ui/use-inner-size.ts";
import { type Camera, FITTED, READING } from "../camera.ts";
import { isFitted, rectangleOf, type Scene, sceneOf } from "./scene.ts";
import { pixelAt, placeAt, strideOf, type Track } from "./track.ts";

export function scrolled(scene: Scene, right: number, down: number): Camera {
  const { camera, x, y } = scene;
  return {
    ...camera,
    zoom: isFitted(scene) ? FITTED : camera.zoom,
    left: camera.left + right / strideOf(x),
    top: camera.top + down / strideOf(y),
  };
}

/** What is under the point stays there. A zoom pauses at `READING` on its way past. */
export function zoomed(scene: Scene, factor: number, about: Point): Camera {
  const { layout, camera } = scene;
  const wanted = camera.zoom * factor;
  const passesReading = (camera.zoom - READING) * (wanted - READING) < 0;
  const next = sceneOf(layout, { ...camera, zoom: passesReading ? READING : wanted });
  const slip = (side: "x" | "y"): number => {
    const { panel, index } = placeAt(scene[side], about[side]);
    return pixelAt(next[side], panel, index) - pixelAt(scene[side], panel, index);
  };
  return scrolled(next, slip("x"), slip("y"));
}

export function centreOf(scene: Scene, position: Position): Point {
  const { x, y, width, height } = rectangleOf(scene, position);
  return { x: x + width / 2, y: y + height / 2 };
}

/** Scrolls no further than it must. */
export function showing(scene: Scene, position: Position): Camera {
  const { x, y, width, height } = rectangleOf(scene, position);
  const distance = (start: number, length: number, index: number, { viewport, gap }: Track): number =>
    Math.min(start - (index === 0 ? gap : 0), Math.max(0, start + length - viewport));
  return scrolled(
    scene,
    distance(x, width, position.column, scene.x),
    distance(y, height, position.row, scene.y),
  );
}

/** Close enough to read, and in the middle unless it is already in plain view. */
export function revealing(scene: Scene, position: Position): Camera {
  const next = sceneOf(scene.layout, { ...scene.camera, zoom: Math.max(scene.camera.zoom, READING) });
  const centre = centreOf(next, position);
  const distance = (side: "x" | "y"): number => {
    const { cell, viewport } = next[side];
    const isInView =
      scene.camera.zoom >= READING && centre[side] >= cell / 2 && centre[side] <= viewport - cell / 2;
    // By whole cells, so that none is cut at the headers.
    return isInView ? 0 : centre[side] - cell / 2 - Math.max(0, Math.floor((viewport / cell - 1) / 2)) * cell;
  };
  return scrolled(next, distance("x"), distance("y"));
}

/** Part of the way from one scene to another. A point that both have in one place stays there throughout. */
export function between(from: Scene, to: Scene, progress: number): Scene {
  const zoom = from.camera.zoom * (to.camera.zoom / from.camera.zoom) ** progress;
  const middle = sceneOf(to.layout, { ...to.camera, zoom });
  const start = (side: "x" | "y", edge: "left" | "top"): number => {
    const [before, now, after] = [from, middle, to].map((scene) => 1 / strideOf(scene[side]));
    const share = before === after ? progress : clamp((now - before) / (after - before), 0, 1);
    return from.camera[edge] + share * (to.camera[edge] - from.camera[edge]);
  };
  return sceneOf(to.layout, { ...middle.camera, left: start("x", "left"), top: start("y", "top") });
}
