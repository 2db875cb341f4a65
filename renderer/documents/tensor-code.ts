// Selections and edits as a cell would write them.
import { type DType, isComplex } from "../../app/protocol/dtype.ts";
import { exactText } from "../../app/text/numbers.ts";
import { type Picks, picksText } from "../../app/protocol/slicing.ts";
import type { TileValues } from "../../app/protocol/tiles.ts";
import { elementCount } from "../../app/protocol/view-geometry.ts";

const LINE_LENGTH = 80;

function elementCode(values: TileValues, index: number, dtype: DType): string {
  if (isComplex(dtype))
    return `{ real: ${exactText(values[2 * index], "float64")}, imag: ${exactText(values[2 * index + 1], "float64")} }`;
  const value = values[index];
  if (typeof value === "bigint") return Number.isSafeInteger(Number(value)) ? `${value}` : `${value}n`;
  return exactText(value, dtype === "bool" ? dtype : "float64");
}

export function tensorCode(values: TileValues, shape: readonly number[], dtype: DType): string {
  let index = 0;
  const nested = (depth: number): string => {
    if (depth === shape.length) return elementCode(values, index++, dtype);
    const items = Array.from({ length: shape[depth] }, () => nested(depth + 1));
    const line = `[${items.join(", ")}]`;
    return depth > 0 || shape.length === 1 || line.length <= LINE_LENGTH
      ? line
      : `[\n  ${items.join(",\n  ")},\n]`;
  };
  return `torch.tensor(${nested(0)}, { dtype: "${dtype}" })`;
}

/** `name` must bind as tightly as a call does. */
export function selectionCode(name: string, picks: Picks, shape: readonly number[]): string {
  return shape.length === 0 ? name : `${name}[${picksText(picks, shape)}]`;
}

export function editCode(
  name: string,
  { shape, dtype }: { readonly shape: readonly number[]; readonly dtype: DType },
  { picks, values }: { readonly picks: Picks; readonly values: TileValues },
): string {
  const sizes = picks.flatMap((pick) => (typeof pick === "number" ? [] : pick.count));
  const isOneValue = values.length < 2 * (isComplex(dtype) ? 2 : 1) || elementCount(sizes) === 1;
  const value =
    isOneValue && !isComplex(dtype)
      ? elementCode(values, 0, dtype)
      : tensorCode(values, isOneValue ? [] : sizes, dtype);
  return `${name}[${picksText(picks, shape) || "..."}] = ${value}`;
}
