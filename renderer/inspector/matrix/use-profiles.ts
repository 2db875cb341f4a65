import { partOf, wholeSpan } from "../../../app/protocol/slicing.ts";
import type { Overview } from "../../../app/protocol/scans.ts";
import type { Operand, ViewMetadata } from "../../../app/protocol/view.ts";
import { scan } from "../../scanning/scan.ts";
import { useReduced } from "../../scanning/use-reduced.ts";
import type { Scanned } from "../../scanning/use-scan.ts";
import { useLatest } from "../../ui/use-latest.ts";
import { type Flag, type Limits, limitsOf, quartileFractions } from "./flagged.ts";

export const SIDES = ["row", "column"] as const;
export type Side = (typeof SIDES)[number];

/** Some of a profile's values, each of which stands for `bin` rows or columns, from the one at `start`. */
export interface Stretch {
  readonly start: number;
  readonly bin: number;
  readonly bins: Overview;
}

/** One number for each row, or for each column. The vector stays in the engine. */
export interface Profile {
  readonly vector: Operand;
  readonly limits: Limits;
  readonly counts: Readonly<Record<Flag, number>>;
  /** Of the finite values. */
  readonly largest: number;
  readonly whole: Stretch;
}

export interface Profiles {
  /** The norms, and then the largest magnitudes. */
  readonly profiles: readonly Profile[] | undefined;
  /** False while they are of earlier values, or of another slice of the same size. */
  readonly isCurrent: boolean;
  readonly error: string | undefined;
  readonly scanned: Scanned<unknown>;
}

const MOST_WHOLE_BINS = 8192;

async function profileOf(view: ViewMetadata, side: Side): Promise<Profile> {
  const operand = partOf(
    view,
    side === "row" ? [wholeSpan(view.shape[0]), 0] : [0, wholeSpan(view.shape[1])],
  );
  const bin = Math.ceil(operand.shape[0] / MOST_WHOLE_BINS);
  const found = await scan("tensor/statistics", { operand });
  const limits = limitsOf(await scan("tensor/percentiles", { operand, fractions: quartileFractions(found) }));
  const [{ below, above }, bins] = await Promise.all([
    scan("tensor/histogram", { operand, edges: [limits.dead, limits.outlying] }),
    scan("tensor/overview", { operand, binShape: [bin] }),
  ]);
  const counts = { dead: below, outlying: above, nan: found.nanCount, infinite: found.positiveInfinityCount };
  return {
    vector: operand,
    limits,
    counts,
    largest: Number(found.max?.value ?? 0),
    whole: { start: 0, bin, bins },
  };
}

export function useProfiles(matrix: Operand, side: Side, version: string | undefined): Profiles {
  const dimension = SIDES.indexOf(side);
  const scanned = useReduced(matrix, { dims: [1 - dimension], reductions: ["norm", "absMax"] }, version);
  const reduced = scanned.value;
  const { value, isCurrent, error } = useLatest(reduced?.scanId, () =>
    Promise.all(reduced!.views.map((view) => profileOf(view, side))),
  );
  return {
    profiles: reduced && value?.[0].vector.shape[0] === matrix.shape[dimension] ? value : undefined,
    isCurrent: isCurrent && scanned.isCurrent,
    error: scanned.error ?? (isCurrent ? error : undefined),
    scanned,
  };
}
