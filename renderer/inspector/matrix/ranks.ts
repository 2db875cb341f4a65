// What a matrix's singular values say of its rank.
import type { Spectrum } from "../../../app/protocol/spectrum.ts";

export const ENERGY_SHARES = [0.9, 0.99];

/** The greatest ratio of one value to the next, which is infinite where the next is zero. */
export interface Gap {
  readonly ratio: number;
  readonly isFinal: boolean;
  /** How many values come before, their share of the energy, and the effective rank of those alone once they are final. */
  readonly after: number;
  readonly energy: number;
  readonly effective: number | undefined;
}

export interface Ranks {
  /** A value up to this is float64's rounding of a zero, as `matrixRank` has it. */
  readonly floor: number;
  readonly gap: Gap | undefined;
  /** For each of `ENERGY_SHARES`, the fewest values whose squares have that share, if the final ones do. */
  readonly forEnergy: readonly (number | undefined)[];
  /** These two need all the values. */
  readonly effective: number | undefined;
  readonly numerical: number | undefined;
}

/** e to the entropy of the shares, which need not add up to 1. */
function effectiveRank(shares: readonly number[]): number {
  const whole = shares.reduce((sum, share) => sum + share, 0);
  return Math.exp(
    shares.reduce((sum, share) => sum - (share && (share / whole) * Math.log(share / whole)), 0),
  );
}

export function ranksOf({ values, finalCount, norm, shape }: Spectrum): Ranks {
  const side = Math.min(...shape);
  const floor = values[0] * Math.max(...shape) * Number.EPSILON;
  const shares = [...values.subarray(0, finalCount)].map((value) => (value / norm) ** 2 || 0);

  // The last values of any square matrix of noise fall steeply, so only the first half are searched.
  let steepest: Omit<Gap, "effective"> | undefined;
  let energy = 0;
  for (let after = 1; after <= side / 2 && after < values.length && values[after - 1] > floor; after++) {
    energy += (values[after - 1] / norm) ** 2;
    const ratio = values[after] > floor ? values[after - 1] / values[after] : Infinity;
    if (ratio > (steepest?.ratio ?? 0)) steepest = { after, ratio, energy, isFinal: finalCount === side };
  }
  const gap = steepest && {
    ...steepest,
    effective: steepest.after <= finalCount ? effectiveRank(shares.slice(0, steepest.after)) : undefined,
  };
  const forEnergy = ENERGY_SHARES.map((wanted) => {
    let sum = 0;
    return shares.findIndex((share) => (sum += share) >= wanted - 1e-12) + 1 || undefined;
  });
  if (finalCount < side) return { floor, gap, forEnergy, effective: undefined, numerical: undefined };
  return {
    floor,
    gap,
    forEnergy,
    effective: effectiveRank(shares),
    numerical: values.filter((value) => value > floor).length,
  };
}
