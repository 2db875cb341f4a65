import {
  type DOMAttributes,
  type KeyboardEvent,
  type MouseEvent,
  type RefObject,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
} from "react";
import { ORIGIN, type Position } from "../../../../app/protocol/slicing.ts";
import { isStorageGone } from "../../../scanning/scan.ts";
import { attempt } from "../../../state/store.ts";
import { clamp } from "../../../ui/clamp.ts";
import { listen } from "../../../ui/listen.ts";
import type { Point } from "../../../ui/use-inner-size.ts";
import { useInspectionStore } from "../../inspection.ts";
import {
  LINE_WINDOW,
  type LineWindow,
  pannedWindow,
  windowAround,
  windowShowing,
  windowWithin,
  zoomedWindow,
} from "../../plotting/line-window.ts";
import type { Lines } from "./lines.ts";
import { pick } from "./pick.ts";
import type { PlotLayout } from "../../plotting/plot-layout.ts";

/** The wheel pixels that double the zoom. */
const WHEEL_DOUBLING = 200;
const LEAST_DRAG = 4;
/** Elements in view after a jump, few enough to be dots. */
const REVEALED = 40;

interface PlotInput {
  readonly pointer: Point | undefined;
  readonly handlers: DOMAttributes<HTMLElement>;
}

/** Pans, zooms and selects, by pointer and by key, and follows a request to reveal the selection. */
export function usePlotInput(
  ref: RefObject<HTMLElement | null>,
  lines: Lines,
  layout: PlotLayout | undefined,
): PlotInput {
  const store = useInspectionStore();
  const [pointer, setPointer] = useState<Point>();
  const drag = useRef<{ x: number; shown: LineWindow; hasMoved: boolean }>(undefined);
  const count = lines.operand.shape[2];
  const width = layout ? layout.right - layout.left : 1;

  const current = (): LineWindow => windowWithin(LINE_WINDOW.of(store.getState()), count);
  // A window on the whole line is not stored, so that it still shows the whole of one that grows.
  const show = (shown: LineWindow): void =>
    LINE_WINDOW.set(store, shown.end - shown.start < count ? shown : undefined);
  const select = (focus: Position, extend: boolean): void =>
    store.setState(({ selection }) => ({ selection: { anchor: extend ? selection.anchor : focus, focus } }));
  const pointOf = ({ clientX, clientY }: MouseEvent | WheelEvent): Point => {
    const { left, top } = ref.current!.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  };

  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!layout) return;
    event.preventDefault();
    const { deltaX, deltaY, shiftKey, ctrlKey } = event;
    if (shiftKey || Math.abs(deltaX) > Math.abs(deltaY))
      return show(pannedWindow(current(), (deltaX || deltaY) / width, count));
    // A pinch comes as small turns of the wheel with Ctrl held.
    const turn = ctrlKey && Math.abs(deltaY) < 50 ? 4 * deltaY : deltaY;
    show(
      zoomedWindow(
        current(),
        clamp((pointOf(event).x - layout.left) / width, 0, 1),
        2 ** (-turn / WHEEL_DOUBLING),
        count,
      ),
    );
  });
  // React's own wheel listener is passive, and could not stop the page from zooming.
  useEffect(() => listen(ref.current!, { wheel: (event) => onWheel(event) }), [ref]);

  const reveal = useEffectEvent(() => {
    const { start, end } = current();
    show(
      windowAround(
        store.getState().selection.focus.column + 0.5,
        0.5,
        Math.min(end - start, REVEALED),
        count,
      ),
    );
  });
  useEffect(
    () => store.subscribe((now, before) => now.revealCount !== before.revealCount && reveal()),
    [store],
  );

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.target !== event.currentTarget || event.altKey) return;
    const shown = current();
    const { focus } = store.getState().selection;
    const length = shown.end - shown.start;
    const move = (columns: number, layers = 0): void => {
      const column = clamp(focus.column + columns, 0, count - 1);
      select({ row: 0, column, layer: clamp(focus.layer + layers, 0, lines.layerCount - 1) }, event.shiftKey);
      if (columns !== 0) show(windowShowing(shown, column, count));
    };
    const zoom = (factor: number): void => {
      const fraction = (focus.column + 0.5 - shown.start) / length;
      show(zoomedWindow(shown, fraction >= 0 && fraction <= 1 ? fraction : 0.5, factor, count));
    };
    const selectAll = (): void =>
      store.setState({
        selection: { anchor: { row: 0, layer: lines.layerCount - 1, column: count - 1 }, focus: ORIGIN },
      });
    const actions: Partial<Record<string, () => void>> = {
      ArrowLeft: () => move(-1),
      ArrowRight: () => move(1),
      ArrowUp: () => move(0, -1),
      ArrowDown: () => move(0, 1),
      PageUp: () => move(-Math.ceil(length / 4)),
      PageDown: () => move(Math.ceil(length / 4)),
      Home: () => move(-count),
      End: () => move(count),
      "+": () => zoom(2),
      "=": () => zoom(2),
      "-": () => zoom(0.5),
      _: () => zoom(0.5),
      f: () => zoom(0),
    };
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const isCommand = event.ctrlKey || event.metaKey;
    const action = isCommand && key === "a" ? selectAll : isCommand && key === "f" ? undefined : actions[key];
    if (!action) return;
    event.preventDefault();
    action();
  };

  return {
    pointer,
    handlers: {
      onKeyDown,
      onPointerDown: (event) => {
        if (event.button !== 0 || !(event.target instanceof HTMLCanvasElement)) return;
        drag.current = { x: event.clientX, shown: current(), hasMoved: false };
        event.currentTarget.setPointerCapture(event.pointerId);
      },
      onPointerMove: (event) => {
        const held = drag.current;
        if (held) held.hasMoved ||= Math.abs(held.x - event.clientX) > LEAST_DRAG;
        if (held?.hasMoved) show(pannedWindow(held.shown, (held.x - event.clientX) / width, count));
        setPointer(held?.hasMoved ? undefined : pointOf(event));
      },
      onPointerUp: (event) => {
        if (drag.current?.hasMoved !== false || !layout) return;
        const picked = pick(lines, layout, pointOf(event)).then((position) =>
          select(position, event.shiftKey),
        );
        attempt(picked.catch((error: Error) => isStorageGone(error) || Promise.reject(error)));
      },
      onLostPointerCapture: () => (drag.current = undefined),
      onPointerLeave: () => setPointer(undefined),
    },
  };
}
