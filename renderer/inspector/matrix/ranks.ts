// What a matrix's singular values say of its rank.
import type { Spectrum } from "../../../app/protocol/spectrum.ts";

export const ENERGY_SHARES = [0.9, 0.99];

export interface Ranks {
  /** A value up to this is float64's rounding of a zero, as `matrixRank` has it. */
  readonly floor: number;
  /** The greatest ratio of one value to the next, which is infinite where the next is zero, how many come before, and their share of the energy. */
  readonly gap:
    | { readonly after: number; readonly ratio: number; readonly energy: number; readonly isFinal: boolean }
    | undefined;
  /** For each of `ENERGY_SHARES`, the fewest values whose squares have that share, if the final ones do. */
  readonly forEnergy: readonly (number | undefined)[];
  /** These two need all the values. This is e to the entropy of the values' shares of the energy. */
  readonly effective: number | undefined;
  readonly numerical: number | undefined;
}

export function ranksOf({ values, finalCount, norm, shape }: Spectrum): Ranks {
  const side = Math.min(...shape);
  const floor = values[0] * Math.max(...shape) * Number.EPSILON;
  const shares = [...values.subarray(0, finalCount)].map((value) => (value / norm) ** 2 || 0);

  // The last values of any square matrix of noise fall steeply, so only the first half are searched.
  let gap: Ranks["gap"];
  let energy = 0;
  for (let after = 1; after <= side / 2 && after < values.length && values[after - 1] > floor; after++) {
    energy += (values[after - 1] / norm) ** 2;
    const ratio = values[after] > floor ? values[after - 1] / values[after] : Infinity;
    if (ratio > (gap?.ratio ?? 0)) gap = { after, ratio, energy, isFinal: finalCount === side };
  }
  const forEnergy = ENERGY_SHARES.map((wanted) => {
    let sum = 0;
    return shares.findIndex((share) => (sum += share) >= wanted - 1e-12) + 1 || undefined;
  });
  if (finalCount < side) return { floor, gap, forEnergy, effective: undefined, numerical: undefined };
  const entropy = shares.reduce((sum, share) => sum - (share && share * Math.log(share)), 0);
  return {
    floor,
    gap,
    forEnergy,
    effective: Math.exp(entropy),
    numerical: values.filter((value) => value > floor).length,
  };
}
