import { HAS_NAN, HAS_NEGATIVE_INFINITY, HAS_POSITIVE_INFINITY } from "../../../app/protocol/scans.ts";
import { indexOf, type Slicing } from "../../../app/protocol/slicing.ts";
import { narrow } from "../../../app/protocol/view-geometry.ts";
import type { Operand } from "../../../app/protocol/view.ts";
import { scan } from "../../scanning/scan.ts";
import type { InspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import { findFlagged, type Flag } from "./flagged.ts";
import { type Profile, type Side, SIDES } from "./use-profiles.ts";

/** A longer row is not searched for its largest element, so that a jump is at once. */
const LONGEST_SEARCHED = 1 << 22;

/** Where along a row or column its flag comes from. */
async function causeIn(line: Operand, flag: Flag): Promise<readonly number[] | null | undefined> {
  if (flag === "dead" || Math.max(...line.shape) > LONGEST_SEARCHED) return undefined;
  if (flag !== "outlying") {
    const kinds = flag === "nan" ? HAS_NAN : HAS_POSITIVE_INFINITY | HAS_NEGATIVE_INFINITY;
    return scan("tensor/find-non-finite", { operand: line, after: null, kinds });
  }
  const { min, max } = await scan("tensor/statistics", { operand: line });
  return min && max && (-min.value > max.value ? min : max).index;
}

interface Line {
  readonly store: InspectionStore;
  readonly slicing: Slicing;
  readonly matrix: Operand;
  readonly side: Side;
}

/** Selects an element of the first or last flagged row or column in a range, and says whether there was one. */
export async function goToFlagged(
  { store, slicing, matrix, side }: Line,
  profile: Profile,
  flag: Flag,
  range: readonly [number, number],
  isLast = false,
): Promise<boolean> {
  const place = await findFlagged(profile, flag, range, isLast);
  if (place === undefined) return false;
  const cause = await causeIn(narrow(matrix, SIDES.indexOf(side), place, 1), flag);
  const { selection, slicing: now } = store.getState();
  const focus = { ...selection.focus, ...(cause && { row: cause[0], column: cause[1] }), [side]: place };
  if (now === slicing) goTo(store, indexOf(slicing, focus));
  return true;
}

/** Goes on from the selection, and round the end. */
export async function stepToFlagged(
  line: Line,
  profile: Profile,
  flag: Flag,
  isBack: boolean,
): Promise<void> {
  const at = line.store.getState().selection.focus[line.side];
  const [count] = profile.vector.shape;
  if (!(await goToFlagged(line, profile, flag, isBack ? [0, at] : [at + 1, count], isBack)))
    await goToFlagged(line, profile, flag, [0, count], isBack);
}
