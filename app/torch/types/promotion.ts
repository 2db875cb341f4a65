import { DTYPES, ELEMENT_BYTES, isComplex, isFloating, type DType } from "../../protocol/dtype.ts";
import { Tensor } from "../tensor.ts";
import { defaultFloatingType } from "./default-type.ts";
import { canHold, type Scalar } from "./scalar.ts";

export type Operand = Tensor | Scalar;

const BOOLEAN = 0;
export const INTEGER = 1;
export const FLOATING = 2;
const COMPLEX = 3;

/** A result may be stored in a type of its own category or of a higher one. */
export const CATEGORY = Object.fromEntries(
  DTYPES.map((dtype) => [
    dtype,
    dtype === "bool" ? BOOLEAN : isFloating(dtype) ? FLOATING : isComplex(dtype) ? COMPLEX : INTEGER,
  ]),
) as Record<DType, number>;

/** The type that stands in for this one in maths. */
export function widened(dtype: DType): DType {
  switch (dtype) {
    case "uint16":
      return "int32";
    case "uint32":
      return "int64";
    case "float8_e4m3fn":
    case "float8_e5m2":
      return "float32";
    case "uint64":
      throw new TypeError("there is no maths on uint64 yet; convert it with .double() or .long()");
    case "complex64":
    case "complex128":
      throw new TypeError(`there is no maths on ${dtype} yet; take .real, .imag or .abs()`);
    default:
      return dtype;
  }
}

/** The type that kernels work in, to give a result of this type. */
export function computeType(dtype: DType): DType {
  return dtype === "float16" || dtype === "bfloat16" ? "float32" : dtype;
}

/** float32 if it holds every element of this type, and otherwise float64. */
export function exactFloatingType(dtype: DType): DType {
  return dtype === "float32" || ELEMENT_BYTES[dtype] <= 2 ? "float32" : "float64";
}

/** The smallest type that serves for both. */
export function promoteTypes(first: DType, second: DType): DType {
  const a = widened(first);
  const b = widened(second);
  if (a === b) return a;
  if (CATEGORY[a] !== CATEGORY[b]) return CATEGORY[a] > CATEGORY[b] ? a : b;
  if (ELEMENT_BYTES[a] !== ELEMENT_BYTES[b]) return ELEMENT_BYTES[a] > ELEMENT_BYTES[b] ? a : b;
  return CATEGORY[a] === FLOATING ? "float32" : "int16";
}

function scalarType(scalar: Scalar): DType {
  if (typeof scalar === "boolean") return "bool";
  return typeof scalar === "bigint" || Number.isInteger(scalar) ? "int64" : defaultFloatingType();
}

function isBeyondIntegers(operand: Operand): boolean {
  return typeof operand === "number" && !canHold("int64", operand);
}

function prefer(major: DType | undefined, minor: DType | undefined): DType | undefined {
  return major === undefined || (minor !== undefined && CATEGORY[minor] > CATEGORY[major]) ? minor : major;
}

/** PyTorch's rule: tensors with dimensions decide; 0-d tensors, and then scalars, can only raise the category. */
export function resultType(operands: readonly Operand[]): DType {
  let dimensioned: DType | undefined;
  let dimensionless: DType | undefined;
  let scalar: DType | undefined;
  for (const operand of operands) {
    if (!(operand instanceof Tensor)) scalar = prefer(scalar, scalarType(operand));
    else if (operand.sizes.length > 0)
      dimensioned = promoteTypes(dimensioned ?? operand.dtype, operand.dtype);
    else dimensionless = promoteTypes(dimensionless ?? operand.dtype, operand.dtype);
  }
  // Every float above 2^53 is whole, so that says nothing of its type. With no tensor to decide, it is floating:
  // `where(mask, 0, -1e30)`.
  if (scalar === "int64" && (dimensioned ?? dimensionless) === undefined && operands.some(isBeyondIntegers))
    return defaultFloatingType();
  return prefer(dimensioned, prefer(dimensionless, scalar)) ?? defaultFloatingType();
}

/** Turns the operands' common type into the type of an operation's result, or refuses it. */
export type TypeRule = (common: DType) => DType;

export const sameType: TypeRule = (common) => common;

export const floatingType: TypeRule = (common) =>
  CATEGORY[common] === FLOATING ? common : defaultFloatingType();

/** Integers are added up in int64. */
export const accumulatingType: TypeRule = (common) => (CATEGORY[common] === FLOATING ? common : "int64");

export const numericType: TypeRule = (common) => {
  if (common !== "bool") return common;
  throw new TypeError("expected numbers, but got bool; use ~, & or ^ for logic, or convert with .long()");
};

export const bitsType: TypeRule = (common) => {
  if (CATEGORY[common] !== FLOATING) return common;
  throw new TypeError(`expected integers or bool, but got ${common}`);
};
