import type { DType } from "../../protocol/dtype.ts";
import { onlyElement } from "../elements/read.ts";
import { Tensor } from "../tensor.ts";
import { CATEGORY, FLOATING, type Operand } from "../types/promotion.ts";
import { plainValue } from "../types/scalar.ts";
import { asType } from "../elements/copy.ts";
import { broadcastShape } from "./elementwise.ts";
import { reduction } from "./reduction.ts";

const smallest = reduction("amin");

/** Integer division looks at its divisor first, so that an error leaves the target as it was. */
export function checkNoZero(dividend: Operand, divisor: Operand, common: DType): void {
  if (CATEGORY[common] === FLOATING || broadcastShape([dividend, divisor]).includes(0)) return;
  const allNonzero =
    divisor instanceof Tensor
      ? onlyElement(smallest(asType(divisor, common), null, false, { common: "bool" }))
      : Number(plainValue(divisor)) !== 0;
  if (!allNonzero) throw new RangeError(`${common} division by zero`);
}
