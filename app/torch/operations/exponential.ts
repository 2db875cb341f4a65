import { unary } from "../drivers/elementwise.ts";
import { floatingType } from "../types/promotion.ts";

/** e to the power of each element. */
export const exp = unary("exp", floatingType);
