import { partOf, sizeOf, type Slicing, stackOf, wholeSpan } from "../../../app/protocol/slicing.ts";
import type { Operand } from "../../../app/protocol/view.ts";

export function isMatrix(slicing: Slicing): boolean {
  const { layer, row, column } = sizeOf(slicing);
  return layer === 1 && row > 1 && column > 1;
}

/** The slice as it lies on screen: rows by columns. */
export function matrixOf(operand: Operand, slicing: Slicing): Operand {
  const { row, column } = sizeOf(slicing);
  return partOf(stackOf(operand, slicing), [0, wholeSpan(row), wholeSpan(column)]);
}
