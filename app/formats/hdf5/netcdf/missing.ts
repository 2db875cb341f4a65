// Which of a NetCDF variable's stored numbers are no data.
import { ELEMENT_BYTES, isInteger, type DType } from "../../../protocol/dtype.ts";
import { bitwiseXor } from "../../../torch/operations/bitwise.ts";
import { eq, gt, lt } from "../../../torch/operations/comparison.ts";
import { logicalOr } from "../../../torch/operations/logic.ts";
import { view } from "../../../torch/operations/reshaping.ts";
import type { Tensor } from "../../../torch/tensor.ts";
import { canHold } from "../../../torch/types/scalar.ts";
import { warn } from "../../io/progress.ts";
import { numbersIn } from "../objects.ts";

type Value = number | bigint;

export interface Variable {
  readonly name: string;
  readonly attributes: ReadonlyMap<string, unknown>;
  /** False if its writer turned off the filling of unwritten elements. */
  readonly isFilled: boolean;
}

/** NC_FILL_BYTE and its kind, for every type of number that NetCDF has. */
export const DEFAULT_FILLS: Partial<Record<DType, Value>> = {
  int8: -127,
  uint8: 255,
  int16: -32767,
  uint16: 65535,
  int32: -2147483647,
  uint32: 4294967295,
  int64: -9223372036854775806n,
  uint64: 18446744073709551614n,
  float32: 9.969209968386869e36,
  float64: 9.969209968386869e36,
};

const SIGN_BIT = -(2n ** 63n);

function holdsExactly(dtype: DType, value: Value): boolean {
  if (isInteger(dtype))
    return (typeof value === "bigint" || Number.isInteger(value)) && canHold(dtype, value);
  return dtype !== "float32" || Object.is(Math.fround(Number(value)), Number(value));
}

/** An attribute's numbers, if the variable's type holds them all. */
function valuesOf(attribute: unknown, dtype: DType): Value[] | undefined {
  const values = numbersIn(attribute);
  if (!values?.every((value) => holdsExactly(dtype, value))) return undefined;
  return values.map((value) => (isInteger(dtype) ? BigInt(value) : Number(value)));
}

/** What an element that was never written holds. */
export const fillValueOf = ({ attributes }: Variable, dtype: DType): Value =>
  valuesOf(attributes.get("_FillValue"), dtype)?.[0] ?? DEFAULT_FILLS[dtype] ?? 0;

/**
 * Gives a function that marks the missing elements of a tensor of type `seen`, which is the stored type or its
 * unsigned twin. There is none if nothing but NaN can be missing.
 */
export function missingTest(
  { name, attributes, isFilled }: Variable,
  stored: DType,
  seen: DType,
): ((piece: Tensor) => Tensor) | undefined {
  const given = (key: string): Value[] | undefined => {
    if (!attributes.has(key)) return undefined;
    const values = valuesOf(attributes.get(key), stored);
    if (!values) warn(`the ${key} of "${name}" is not used, because the type ${stored} cannot hold it`);
    return seen === stored
      ? values
      : values?.map((value) => BigInt.asUintN(8 * ELEMENT_BYTES[seen], BigInt(value)));
  };
  // As in netCDF4, a byte's default fill value counts as missing only if filling is on, since every byte value may be
  // data.
  const hasDefault = seen === stored && (isFilled || ELEMENT_BYTES[stored] > 1);
  const fills = given("_FillValue") ?? (hasDefault ? [DEFAULT_FILLS[stored] ?? NaN] : []);
  const range = given("valid_range");
  const [least, most] = range?.length === 2 ? range : [given("valid_min")?.[0], given("valid_max")?.[0]];
  const tests = [
    ...[...new Set([...fills, ...(given("missing_value") ?? [])])].map((marker) => [eq, marker] as const),
    [lt, least] as const,
    [gt, most] as const,
  ].flatMap(([compare, value]) => (value === undefined || Number.isNaN(value) ? [] : [{ compare, value }]));
  if (tests.length === 0) return undefined;
  return (piece) => {
    // There is no maths on uint64. With the top bit flipped, int64 has the same order.
    const isShifted = seen === "uint64";
    const elements = isShifted ? bitwiseXor(view(piece, "int64"), SIGN_BIT) : piece;
    return tests
      .map(({ compare, value }) => compare(elements, isShifted ? BigInt(value) + SIGN_BIT : value))
      .reduce((marked, more) => logicalOr(marked, more));
  };
}
