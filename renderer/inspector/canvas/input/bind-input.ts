import { clamp } from "../../../ui/clamp.ts";
import { drag } from "../../../ui/listen.ts";
import type { Point } from "../../../ui/use-inner-size.ts";
import { scrolled, zoomed } from "../geometry/moves.ts";
import { maxOffsetOf } from "../geometry/track.ts";
import type { Stage } from "../stage.ts";
import { isZoomKey, pressKey } from "./keys.ts";
import { selectForMenu, startSelecting } from "./selecting.ts";

/** A pinch comes as small turns of the wheel with Ctrl, and a mouse's notch as one large one. */
const ZOOM_PER_WHEEL_PIXEL = 0.01;
const MAX_WHEEL_PIXELS = 50;

function turnWheel(stage: Stage, event: WheelEvent, point: Point): void {
  const { scene } = stage;
  const { deltaX, deltaY } = event;
  if (event.ctrlKey || event.metaKey) {
    const pixels = clamp(deltaY, -MAX_WHEEL_PIXELS, MAX_WHEEL_PIXELS);
    stage.move(zoomed(scene, Math.exp(-pixels * ZOOM_PER_WHEEL_PIXEL), point));
  } else if (event.shiftKey || maxOffsetOf(scene.y) === 0) stage.move(scrolled(scene, deltaX || deltaY, 0));
  else stage.move(scrolled(scene, deltaX, deltaY));
}

/** Listens for the picture's keys, wheel and pointer. Returns the function that stops listening. */
export function bindInput(element: HTMLElement, stage: Stage): () => void {
  const listening = new AbortController();
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void =>
    element.addEventListener(type, (event) => stage.frame && listener(event), {
      signal: listening.signal,
      passive: false,
    });
  const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
    const { left, top } = element.getBoundingClientRect();
    const { origin } = stage.frame!;
    return { x: clientX - left - origin.x, y: clientY - top - origin.y };
  };
  const hover = (pointer: Point | undefined): void => stage.state.setState({ pointer });
  const setPanning = (isPanning: boolean): void => void element.classList.toggle("panning", isPanning);
  let isSpaceDown = false;
  let stopSelecting: (() => void) | undefined;

  const pan = (start: PointerEvent): void => {
    let last = start;
    setPanning(true);
    const onMove = (event: PointerEvent): void => {
      stage.move(scrolled(stage.scene, last.clientX - event.clientX, last.clientY - event.clientY));
      last = event;
    };
    drag(element, start, onMove, () => setPanning(isSpaceDown));
  };

  // The picture has the focus before it is first drawn. A zoom key is dropped then, and must not zoom the window.
  element.addEventListener("keydown", (event) => !stage.frame && isZoomKey(event) && event.preventDefault(), {
    signal: listening.signal,
  });
  on("keydown", (event) => {
    if (event.key === " ") setPanning((isSpaceDown = true));
    else if (!pressKey(stage, event)) return;
    event.preventDefault();
    hover(undefined);
  });
  on("keyup", ({ key }) => key === " " && setPanning((isSpaceDown = false)));
  on("blur", () => setPanning((isSpaceDown = false)));
  on("wheel", (event) => {
    event.preventDefault();
    turnWheel(stage, event, pointOf(event));
  });
  on("pointermove", (event) => hover(event.buttons ? undefined : pointOf(event)));
  on("pointerleave", () => hover(undefined));
  // Linux pastes when the middle button is let go.
  on("mouseup", (event) => event.button === 1 && event.preventDefault());
  on("pointerdown", (event) => {
    if (event.button === 2) return selectForMenu(stage, pointOf(event));
    if (event.button === 1 || isSpaceDown || event.pointerType === "touch") return pan(event);
    const { moveTo, end } = startSelecting(stage, pointOf(event), event.shiftKey);
    stopSelecting = end;
    drag(element, event, (moved) => moveTo(pointOf(moved)), end);
  });
  return () => {
    listening.abort();
    stopSelecting?.();
  };
}
