// Chooses a column's element type. A null is NaN, so integers with nulls become float64, which must not round them quietly.
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { lt } from "../../torch/operations/comparison.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { computed } from "../encoded/lazy.ts";
import type { Allowance } from "./allowance.ts";
import type { Column, Decoding } from "./column.ts";
import { physicalTypeOf, type NumberType } from "./types.ts";

/** The least definition level that counts as a null element. Among uneven lists, a null list is none. */
export const nullLevelOf = ({ leaf }: Column, sizes: Sizes | undefined): number =>
  sizes ? 0 : leaf.itemLevels.at(-1)!;

/** By the footer, which may not tell. */
export function hasNulls(
  column: Column,
  sizes: Sizes | undefined,
  allowance: Allowance,
): boolean | undefined {
  const { valueLevel, itemLevels } = column.leaf;
  if (nullLevelOf(column, sizes) >= valueLevel) return false;
  if (sizes && column.sumOf("num_values") < column.footer.rows * elementCount(sizes)) return true;
  const counts = column.chunks.map((chunk) => chunk.number("null_count"));
  // Some writers count null and empty lists, and Polars does not.
  if (counts.every((count) => count === 0))
    return valueLevel > 1 && allowance.maySurvey(column) ? undefined : false;
  return itemLevels.length === 0 && counts.some((count = 0) => count > 0) ? true : undefined;
}

export function whereNull(column: Column, sizes: Sizes | undefined): Tensor {
  const levels = column.view({ meaning: "definition", dtype: "uint8", sizes });
  return computed(() => lt(levels, column.leaf.valueLevel));
}

/** Whether every value lies within 2^53 of 0, by the footer, which may not tell. */
function isSafe(column: Column, { dtype }: NumberType): boolean | undefined {
  const [physical, width] = physicalTypeOf(column.leaf.element);
  if (width > 0 && width < 7) return true;
  if (physical !== "INT64") return undefined;
  const bounds = column.chunks.flatMap((chunk) =>
    chunk.number("null_count") === chunk.count("num_values")
      ? []
      : [chunk.bytes("min_value"), chunk.bytes("max_value")],
  );
  if (!bounds.every((bound): bound is Buffer => bound?.length === 8)) return undefined;
  return bounds.every((bound) =>
    Number.isSafeInteger(Number(dtype === "uint64" ? bound.readBigUInt64LE() : bound.readBigInt64LE())),
  );
}

/** In its own type, with 0 for a null integer. */
export function ownDecoding({ kind, dtype, scale }: NumberType, sizes: Sizes | undefined): Decoding {
  return {
    meaning: kind === "float" ? "plain" : dtype.startsWith("u") ? "unsigned" : "signed",
    dtype,
    scale,
    sizes,
  };
}

/** It has `mayRound` if float64 is needed, and is not exact. */
export function decodingOf(
  column: Column,
  type: NumberType,
  sizes: Sizes | undefined,
  allowance: Allowance,
): Decoding {
  if (type.kind !== "integer") return ownDecoding(type, sizes);
  const integers = { ...ownDecoding(type, sizes), nullLevel: nullLevelOf(column, sizes) };
  const floats = { ...integers, dtype: "float64" } as const;
  const nulls = hasNulls(column, sizes, allowance);
  // To read in full is also the remedy for statistics that are wrong.
  const trustsFooter = !allowance.isInFull;
  if (nulls === false && !type.isWide && trustsFooter) return integers;
  const safe = trustsFooter ? isSafe(column, type) : undefined;
  if (nulls && safe) return floats;

  const isWhole = allowance.maySurvey(column);
  if (!isWhole && safe && nulls !== false) return floats;
  const mayBeIntegers = !nulls && column.suits(integers, isWhole);
  if (mayBeIntegers && (isWhole || nulls === false)) return integers;
  // Times that start on whole seconds need not go on so.
  const isExact = safe || ((isWhole || (safe === undefined && !type.time)) && column.suits(floats, isWhole));
  if (isExact) return floats;
  return mayBeIntegers ? integers : { ...floats, mayRound: true };
}
