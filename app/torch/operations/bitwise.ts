import { EVERY_FORM } from "../declaration/operation.ts";
import { binary, unary } from "../drivers/elementwise.ts";
import { bitsType, numericType, type TypeRule } from "../types/promotion.ts";

const integerType: TypeRule = (common) => numericType(bitsType(common));

/**
 * The bits set in both, which is the operator `&`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseAnd(3) // [2]
 */
export const bitwiseAnd = binary("bitwiseAnd", bitsType, EVERY_FORM);

/**
 * The bits set in either, which is the operator `|`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseOr(3) // [7]
 */
export const bitwiseOr = binary("bitwiseOr", bitsType, EVERY_FORM);

/**
 * The bits set in just one, which is the operator `^`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseXor(3) // [5]
 */
export const bitwiseXor = binary("bitwiseXor", bitsType, EVERY_FORM);

/**
 * Every bit flipped, which is the operator `~`. On bool it is logical.
 * @example torch.IntTensor([6]).bitwiseNot() // [-7]
 */
export const bitwiseNot = unary("bitwiseNot", bitsType);

/**
 * Shifts bits up, which is the operator `<<`.
 * @example torch.IntTensor([6]).bitwiseLeftShift(1) // [12]
 */
export const bitwiseLeftShift = binary("bitwiseLeftShift", integerType, EVERY_FORM);

/**
 * Shifts bits down and keeps the sign, which is the operator `>>`.
 * @example torch.IntTensor([6]).bitwiseRightShift(1) // [3]
 */
export const bitwiseRightShift = binary("bitwiseRightShift", integerType, EVERY_FORM);
