// Which of a NetCDF variable's stored numbers are no data.
import { ELEMENT_BYTES, isInteger, type DType } from "../../protocol/dtype.ts";
import { filled } from "../../torch/elements/copy.ts";
import { bitwiseXor } from "../../torch/operations/bitwise.ts";
import { eq, gt, lt } from "../../torch/operations/comparison.ts";
import { logicalOr } from "../../torch/operations/logic.ts";
import { view } from "../../torch/operations/reshaping.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { canHold } from "../../torch/types/scalar.ts";
import { computed } from "../encoded/lazy.ts";
import { warn } from "../io/progress.ts";
import { numbersIn, type Attributes } from "./attributes.ts";

type Value = number | bigint;

export interface Variable {
  readonly name: string;
  readonly attributes: Attributes;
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
/** So many tests, each of which may need a tensor for its number, leave an expression room for the unpacking. */
const TESTS_IN_EXPRESSION = 4;

/** An element is missing if it compares so with the value. */
type Test = readonly [compare: typeof eq, value: Value];

export interface Missing {
  readonly tests: readonly Test[];
  /** The values of those that test for equality. The others are the bounds of a range. */
  readonly markers: readonly Value[];
  /** False if the only marker is the default of its type, which every variable has. */
  readonly isDeclared: boolean;
}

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

/** For numbers of type `seen`, which is the stored type or its unsigned twin. NaN needs no test. */
export function missingOf({ name, attributes, isFilled }: Variable, stored: DType, seen: DType): Missing {
  const given = (key: string): Value[] | undefined => {
    if (!attributes.has(key)) return undefined;
    const values = valuesOf(attributes.get(key), stored);
    if (!values) warn(`the ${key} of "${name}" is not used, because the type ${stored} cannot hold it`);
    return seen === stored
      ? values
      : values?.map((value) => BigInt.asUintN(8 * ELEMENT_BYTES[seen], BigInt(value)));
  };
  const [fills, others = [], range] = ["_FillValue", "missing_value", "valid_range"].map(given);
  const [least, most] = range?.length === 2 ? range : [given("valid_min")?.[0], given("valid_max")?.[0]];
  const declared = [
    ...[...new Set([...(fills ?? []), ...others])].map((marker) => [eq, marker] as const),
    [lt, least] as const,
    [gt, most] as const,
  ].filter((test): test is Test => test[1] !== undefined && !Number.isNaN(test[1]));
  // As in netCDF4, a byte's default fill value counts as missing only if filling is on, since every byte value may be
  // data.
  const hasDefault = !fills && seen === stored && (isFilled || ELEMENT_BYTES[stored] > 1);
  const tests: Test[] = hasDefault ? [[eq, DEFAULT_FILLS[stored]!], ...declared] : declared;
  const markers = tests.filter(([compare]) => compare === eq).map(([, value]) => value);
  return { tests, markers, isDeclared: declared.length > 0 };
}

/** Gives a function for use in `computed`, which marks the elements that fail any of the tests. There is at least one. */
export function marking(data: Tensor, tests: readonly Test[]): () => Tensor {
  // There is no maths on uint64. With the top bit flipped, int64 has the same order.
  if (data.dtype === "uint64") {
    const signBit = filled([], SIGN_BIT, "int64");
    const [signed, shifted] = [
      view(data, "int64"),
      tests.map(([compare, value]): Test => [compare, BigInt(value) + SIGN_BIT]),
    ];
    return marking(
      computed(() => bitwiseXor(signed, signBit)),
      shifted,
    );
  }
  // An expression's own numbers are float64.
  const operands = tests.map(([, value]) => (data.dtype === "int64" ? filled([], value, "int64") : value));
  const marks = (start: number, earlier: Tensor[]): Tensor =>
    tests
      .slice(start, start + TESTS_IN_EXPRESSION)
      .map(([compare], index) => compare(data, operands[start + index]))
      .concat(earlier)
      .reduce((marked, more) => logicalOr(marked, more));
  let earlier: Tensor[] = [];
  for (let start = TESTS_IN_EXPRESSION; start < tests.length; start += TESTS_IN_EXPRESSION)
    earlier = [computed(() => marks(start, earlier))];
  return () => marks(0, earlier);
}
