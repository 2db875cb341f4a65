// Which elements of which other datasets make up a virtual one.
import type { Sizes } from "../../../torch/layout/shape.ts";
import { damaged } from "../../format.ts";
import { type Fields } from "./fields.ts";

const [NONE, HYPERSLAB, ALL] = [0, 2, 3];
const [SHARES_FILE, SHARES_PATH, SAME_FILE] = [1, 2, 4];

/** Along one dimension: `count` blocks of `length` elements. Either may be Infinity, to go on as far as there are any. */
export interface Blocks {
  readonly start: number;
  readonly stride: number;
  readonly count: number;
  readonly length: number;
}

export type Selection = readonly Blocks[] | "all" | "none" | "irregular";

export interface Mapping {
  /** "." is the virtual dataset's own file. */
  readonly file: string;
  readonly path: string;
  readonly from: Selection;
  readonly to: Selection;
}

/** Older files list every block of a regular selection, by its first and last corner. */
function regularIn(corners: Sizes[], rank: number): Selection {
  if (corners.length === 0) return "none";
  const all = Array.from({ length: rank }, (_, dim): Blocks => {
    const [start, second = start + 1] = [...new Set(corners.map((corner) => corner[dim]))].sort(
      (a, b) => a - b,
    );
    const last = corners.reduce((most, corner) => Math.max(most, corner[dim]), 0);
    const [stride, length] = [second - start, corners[0][rank + dim] - corners[0][dim] + 1];
    return { start, stride, count: (last - start) / stride + 1, length };
  });
  const isOnGrid = (corner: Sizes): boolean =>
    all.every(
      ({ start, stride, length }, dim) =>
        (corner[dim] - start) % stride === 0 && corner[rank + dim] - corner[dim] + 1 === length,
    );
  const count = all.reduce((product, blocks) => product * blocks.count, 1);
  return count === corners.length && corners.every(isOnGrid) ? all : "irregular";
}

function readSelection(fields: Fields): Selection {
  const [kind, version] = [fields.unsigned(4), fields.unsigned(4)];
  if (kind === NONE || kind === ALL) {
    fields.skip(8);
    return kind === ALL ? "all" : "none";
  }
  if (kind !== HYPERSLAB || version < 1 || version > 3) throw damaged("a selection is of no known kind");
  const isRegular = version > 1 && (fields.unsigned(1) & 1) !== 0;
  const width = version === 3 ? fields.unsigned(1) : 4 * version;
  const rank = fields.skip([8, 4, 0][version - 1]).unsigned(4);
  if (rank < 1 || rank > 32 || width < 2) throw damaged("a selection is of no known kind");
  if (isRegular)
    return Array.from({ length: rank }, () => {
      const [start, stride] = [fields.unsigned(width), fields.unsigned(width)];
      return {
        start,
        stride,
        count: fields.optional(width) ?? Infinity,
        length: fields.optional(width) ?? Infinity,
      };
    });
  const corners: Sizes[] = [];
  for (let left = fields.unsigned(width); left > 0; left--)
    corners.push(Array.from({ length: 2 * rank }, () => fields.unsigned(width)));
  return regularIn(corners, rank);
}

export function readMappings(fields: Fields): Mapping[] {
  const mappings: Mapping[] = [];
  if (fields.remaining === 0) return mappings;
  const version = fields.verify(fields.remaining - 4).unsigned(1);
  if (version > 1) throw damaged("a virtual dataset is of no known kind");
  const earlier = (): Mapping => {
    const mapping = mappings.at(fields.length());
    if (mapping) return mapping;
    throw damaged("a virtual dataset's source has no name");
  };
  for (let left = fields.length(); left > 0; left--) {
    const flags = version > 0 ? fields.unsigned(1) : 0;
    const file = flags & SAME_FILE ? "." : flags & SHARES_FILE ? earlier().file : String(fields.name());
    const path = flags & SHARES_PATH ? earlier().path : String(fields.name());
    mappings.push({ file, path, from: readSelection(fields), to: readSelection(fields) });
  }
  return mappings;
}
