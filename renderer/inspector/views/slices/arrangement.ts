// How large the three planes are drawn, and where.
import { byAxis, ORIGIN, type Position, sizeOf, type Slicing } from "../../../../app/protocol/slicing.ts";
import type { Axes } from "../../../state/coordinates.ts";
import type { Size } from "../../../ui/use-inner-size.ts";
import { physicalAspect } from "../../canvas/opening.ts";
import { PLANES, planeSlicing } from "./planes.ts";

/** An axis is stretched to at least this share of the longest. */
const LEAST_SHARE = 1 / 5;

/** The planes in each column and in each row: two by two, side by side, and one above another. */
const GRIDS = [
  { across: [[0, 2], [1]], down: [[0, 1], [2]] },
  { across: [[0], [1], [2]], down: [[0, 1, 2]] },
  { across: [[0, 1, 2]], down: [[0], [1], [2]] },
];

/** A column or a row of planes. */
interface Track {
  readonly share: number;
  readonly frame: number;
}

export interface Arrangement {
  /** The pixels along each axis of the volume, which are the same in each plane that has it. */
  readonly lengths: Position;
  /** The least that each column and row of planes takes. */
  readonly widths: readonly number[];
  readonly heights: readonly number[];
}

/** The volume's proportions, with those of a voxel where its coordinates give them. */
function proportionsOf(axes: Axes, slicing: Slicing): Position {
  const [front, side, top] = PLANES.map((plane) =>
    physicalAspect(axes, planeSlicing(plane, slicing, ORIGIN)),
  );
  const column = front ?? 1;
  const voxel = { row: 1, column, layer: side ?? column / (top ?? 1) };
  const extents = byAxis((axis) => sizeOf(slicing)[axis] * voxel[axis]);
  const least = Math.max(...Object.values(extents)) * LEAST_SHARE;
  return byAxis((axis) => Math.max(extents[axis], least));
}

/** The one in which the planes come out largest. `frames` is what each plane's headers and margins take. */
export function arrangementOf(
  axes: Axes,
  slicing: Slicing,
  room: Size,
  frames: readonly Size[],
): Arrangement {
  const shares = proportionsOf(axes, slicing);
  const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
  const candidates = GRIDS.map(({ across, down }) => {
    const tracks = (groups: number[][], side: keyof Size, axis: "row" | "column"): Track[] =>
      groups.map((planes) => ({
        share: Math.max(...planes.map((each) => shares[PLANES[each][axis]])),
        frame: Math.max(...planes.map((each) => frames[each][side])),
      }));
    const [columns, rows] = [tracks(across, "width", "column"), tracks(down, "height", "row")];
    const scaleFor = (each: Track[], pixels: number): number =>
      (pixels - sum(each.map(({ frame }) => frame))) / sum(each.map(({ share }) => share));
    return { columns, rows, scale: Math.min(scaleFor(columns, room.width), scaleFor(rows, room.height)) };
  });
  const { columns, rows, scale } = candidates.reduce((best, other) =>
    other.scale > best.scale ? other : best,
  );
  const pixelsOf = (share: number): number => Math.max(1, Math.floor(share * scale));
  const [widths, heights] = [columns, rows].map((each) =>
    each.map(({ share, frame }) => pixelsOf(share) + frame),
  );
  return { lengths: byAxis((axis) => pixelsOf(shares[axis])), widths, heights };
}
