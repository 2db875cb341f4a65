import { type Extent, LEADING_COUNT, sideLimitOf, type Spectrum } from "../../protocol/spectrum.ts";
import type { Operand } from "../../protocol/view.ts";
import { allValues } from "./all-values.ts";
import { leadingValues } from "./leading-values.ts";
import { type Report, TallMatrix } from "./tall-matrix.ts";

/** Where all the values can follow, the leading ones are only a first look. */
const PASSES = { first: 5, only: 12 };

/** `largest` is the greatest magnitude of an element, all of which are finite. */
export function singularValues(operand: Operand, extent: Extent, largest: number, report: Report): Spectrum {
  const { shape } = operand;
  const side = Math.min(...shape);
  const count = extent === "all" ? side : Math.min(side, LEADING_COUNT);
  if (largest === 0) return { values: new Float64Array(count), finalCount: count, norm: 0, shape };

  const matrix = new TallMatrix(
    operand,
    2 ** Math.max(-1022, Math.min(Math.floor(Math.log2(largest)), 1022)),
  );
  const { repeats, columns, unit } = matrix;
  const passes = side > sideLimitOf(operand) ? PASSES.only : PASSES.first;
  const { values, finalCount } =
    extent === "all"
      ? { values: allValues(matrix, report), finalCount: columns }
      : leadingValues(matrix, repeats * count, passes, report);
  if (matrix.norm === Infinity) throw new RangeError("Its norm is too large for a float64.");
  return {
    values: Float64Array.from(values.asStrided([count], [repeats]).mul(unit).tolist() as number[]),
    finalCount: Math.min(Math.floor(finalCount / repeats), count),
    norm: matrix.norm!,
    shape,
  };
}
