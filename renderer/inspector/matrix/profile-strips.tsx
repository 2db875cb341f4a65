import { type MouseEvent, type ReactNode, useRef } from "react";
import { indexOf, type Slicing } from "../../../app/protocol/slicing.ts";
import { narrow } from "../../../app/protocol/view-geometry.ts";
import { briefText } from "../../../app/text/numbers.ts";
import { scan } from "../../scanning/scan.ts";
import type { Watched } from "../../state/shown.ts";
import { themeValue, useIsDark } from "../../ui/theme.ts";
import { useLatest } from "../../ui/use-latest.ts";
import type { Frame } from "../canvas/frame.ts";
import { cellsInView, placeAt, type Track } from "../canvas/geometry/track.ts";
import { type Stage, useEveryFrame, useRestingFrame } from "../canvas/stage.ts";
import { withNotice } from "../editing/notices.tsx";
import { useInspection, useInspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import { useOpenPanel } from "../open-panel.ts";
import { drawLane, LANE_PIXELS } from "./draw-strip.ts";
import { goToFlagged } from "./jumps.ts";
import "./matrix.css";
import { isMatrix, matrixOf } from "./slice.ts";
import { type Profile, type Side, SIDES, type Stretch, useProfiles } from "./use-profiles.ts";

const LANE_LABELS = ["norm", "max"];
const STRIP_PIXELS = LANE_LABELS.length * LANE_PIXELS;
/** How far from the pointer a click looks for a flagged row. */
const REACH_PIXELS = 3;

const trackOf = ({ scene }: Frame, side: Side): Track => (side === "row" ? scene.y : scene.x);
const startOf = ({ origin }: Frame, side: Side): number => (side === "row" ? origin.y : origin.x);

/** The profiles at the screen's own resolution, around what is in view, if the whole ones are too coarse for that. */
function useCloseUps(
  profiles: readonly Profile[] | undefined,
  track: Track | undefined,
): Stretch[] | undefined {
  const bin = track ? 2 ** Math.max(0, Math.floor(-Math.log2(track.cell * devicePixelRatio))) : Infinity;
  const [first, end] = track ? cellsInView(track, 0, track.viewport) : [0, 0];
  const start = first - (first % bin);
  const isNeeded =
    profiles !== undefined &&
    bin < profiles[0].whole.bin &&
    start < end &&
    end <= profiles[0].vector.shape[0];
  const { value } = useLatest(
    isNeeded ? [profiles[0].vector.storageId, bin, start, end].join() : undefined,
    async () => {
      const read = ({ vector }: Profile): Promise<Stretch["bins"]> =>
        scan("tensor/overview", { operand: narrow(vector, 0, start, end - start), binShape: [bin] });
      return {
        profiles,
        found: (await Promise.all(profiles!.map(read))).map((bins) => ({ start, bin, bins })),
      };
    },
  );
  return isNeeded && value?.profiles === profiles ? value.found : undefined;
}

interface StripsProps {
  readonly stage: Stage;
  readonly tensor: Watched;
}

function Strip({ stage, tensor, slicing, side }: StripsProps & { slicing: Slicing; side: Side }): ReactNode {
  const store = useInspectionStore();
  const canvas = useRef<HTMLCanvasElement>(null);
  const matrix = matrixOf(tensor.operand, slicing);
  const { profiles, isCurrent } = useProfiles(matrix, side, tensor.version);
  const resting = useRestingFrame(stage);
  const closeUps = useCloseUps(profiles, resting && trackOf(resting, side));
  useIsDark();

  useEveryFrame(stage, (frame) => {
    const { ratio } = frame;
    const [track, start] = [trackOf(frame, side), startOf(frame, side)];
    const [length, depth] = [start + track.viewport, STRIP_PIXELS].map((pixels) =>
      Math.round(pixels * ratio),
    );
    const [width, height] = side === "row" ? [depth, length] : [length, depth];
    const element = Object.assign(canvas.current!, { width, height });
    Object.assign(element.style, { width: `${width / ratio}px`, height: `${height / ratio}px` });
    const context = element.getContext("2d")!;
    LANE_LABELS.forEach((label, lane) => {
      const base = Math.round((lane + 1) * LANE_PIXELS * ratio) - 1;
      context.font = `${8.5 * ratio}px ${themeValue("sans")}`;
      context.fillStyle = themeValue("muted");
      context.textAlign = side === "row" ? "left" : "right";
      if (side === "row") context.setTransform(0, -1, 1, 0, base, start * ratio);
      else context.setTransform(1, 0, 0, 1, start * ratio, base);
      context.fillText(label, (side === "row" ? 2 : -3) * ratio, -2 * ratio, (start - 2) * ratio);
      if (side === "row") context.setTransform(0, 1, 1, 0, base, Math.round(start * ratio));
      if (profiles?.[lane].vector.shape[0] === track.count)
        drawLane(context, track, profiles[lane], closeUps?.[lane], { ratio, marksDead: lane === 0 });
    });
  });

  /** The lane under the pointer, and the places from `reach` pixels before it to as many after. */
  const pointedAt = (
    { nativeEvent: { offsetX, offsetY } }: MouseEvent,
    reach: number,
  ): [lane: number, first: number, end: number] => {
    const [along, across] = side === "row" ? [offsetY, offsetX] : [offsetX, offsetY];
    const track = trackOf(stage.frame!, side);
    const place = (pixel: number): number =>
      Math.min(Math.floor(placeAt(track, pixel - startOf(stage.frame!, side)).index), track.count - 1);
    return [Number(across >= LANE_PIXELS), place(along - reach), place(along + reach) + 1];
  };
  const describe = (event: MouseEvent): void => {
    if (!profiles) return;
    const [, place] = pointedAt(event, 0);
    const texts = profiles.map(({ whole }, lane) => {
      const close = closeUps?.[lane];
      const isClose = close && place >= close.start && place < close.start + close.bin * close.bins.shape[0];
      const { start, bin, bins } = isClose ? close : whole;
      const at = Math.floor((place - start) / bin);
      const range = [
        ...new Set([bins.min[at], bins.max[at]].filter(Number.isFinite).map((value) => briefText(value))),
      ];
      return `${LANE_LABELS[lane]} ${range.join(" to ") || "not finite"}`;
    });
    canvas.current!.title = texts.join(", ");
  };
  const jump = async (event: MouseEvent): Promise<void> => {
    if (!profiles) return;
    const [[lane, ...range], [, place]] = [pointedAt(event, REACH_PIXELS), pointedAt(event, 0)];
    const isFine = trackOf(stage.frame!, side).cell > REACH_PIXELS;
    for (const flag of isFine ? [] : (["nan", "outlying", "dead"] as const))
      if (await goToFlagged({ store, slicing, matrix, side }, profiles[lane], flag, range)) return;
    goTo(store, indexOf(slicing, { ...store.getState().selection.focus, [side]: place }));
  };

  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={`Norm and largest magnitude of each ${side}`}
      className={`profile-strip of-${side}s ${isCurrent ? "" : "stale"}`}
      onMouseMove={describe}
      onClick={(event) => void withNotice(tensor, () => jump(event))}
    />
  );
}

/** The norms and largest magnitudes of rows and columns, along a heatmap's edges, while the Matrix panel is open. */
export function ProfileStrips(props: StripsProps): ReactNode {
  const slicing = useInspection((state) => state.slicing);
  const isOpen = useOpenPanel(({ open }) => open === "Matrix");
  return (
    isOpen && isMatrix(slicing) && SIDES.map((side) => <Strip key={side} {...props} {...{ slicing, side }} />)
  );
}
