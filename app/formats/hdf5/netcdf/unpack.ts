// The attributes by which a NetCDF variable's stored numbers stand for others, applied as the netCDF4 library does.
import { ELEMENT_BYTES, isInteger, type DType } from "../../../protocol/dtype.ts";
import { asType, copyInto } from "../../../torch/elements/copy.ts";
import { faultOf } from "../../../torch/native/addon.ts";
import { add, mul } from "../../../torch/operations/arithmetic.ts";
import { where } from "../../../torch/operations/ternary.ts";
import { ne } from "../../../torch/operations/comparison.ts";
import { any, logicalAnd, logicalNot } from "../../../torch/operations/logic.ts";
import { view } from "../../../torch/operations/reshaping.ts";
import { Tensor, allocate, viewOf } from "../../../torch/tensor.ts";
import { advance, warn, withProgress } from "../../io/progress.ts";
import { unread, type Unread } from "../../members.ts";
import { numbersIn } from "../objects.ts";
import { missingTest, type Variable } from "./missing.ts";

/** Once a variable is unpacked, these describe how it was stored, and no longer its values. */
export const PACKING_ATTRIBUTES = [
  "scale_factor",
  "add_offset",
  "_Unsigned",
  "_FillValue",
  "missing_value",
  "valid_range",
  "valid_min",
  "valid_max",
];

const PIECE_ELEMENTS = 1 << 18;
const RAW_ADVICE = "load it with { raw: true }";

/** One multiplication or addition, and the type in which it is done. */
type Adjustment = readonly [apply: (input: Tensor, operand: number) => Tensor, operand: number, dtype: DType];

/** The smaller of the two floating types that NumPy promotes this one to. */
const floatingFor = (dtype: DType): DType =>
  dtype === "float32" || ELEMENT_BYTES[dtype] <= 2 ? "float32" : "float64";

/** A number and its floating type, or null for an attribute that is not one number. */
function operandOf(attribute: unknown): [number, DType] | null {
  if (typeof attribute === "string")
    return Number.isFinite(parseFloat(attribute)) && Number.isFinite(Number(attribute))
      ? [Number(attribute), "float64"]
      : null;
  const numbers = numbersIn(attribute);
  if (numbers?.length !== 1) return null;
  return [Number(numbers[0]), (attribute as Tensor).dtype === "float32" ? "float32" : "float64"];
}

function stepsOf({ name, attributes }: Variable, stored: DType): Adjustment[] {
  const [scale, offset] = ["scale_factor", "add_offset"].map((key) =>
    attributes.has(key) ? operandOf(attributes.get(key)) : undefined,
  );
  if (scale === null || offset === null) {
    warn(`"${name}" is not scaled, because its scale_factor or add_offset is not one number`);
    return [];
  }
  const promoted = (dtype: DType, other: DType): DType => (other === "float64" ? other : floatingFor(dtype));
  const steps: Adjustment[] = [];
  if (scale && (offset || scale[0] !== 1)) steps.push([mul, scale[0], promoted(stored, scale[1])]);
  if (offset && (offset[0] !== 0 || (scale && scale[0] !== 1)))
    steps.push([add, offset[0], promoted(steps[0]?.[2] ?? stored, offset[1])]);
  return steps;
}

/** Visits the same run of each of these contiguous tensors, until `visit` gives true. Small runs keep memory low. */
function somePiece(name: string, tensors: Tensor[], visit: (...pieces: Tensor[]) => boolean): boolean {
  const [count, width] = [tensors[0].numel(), tensors[0].elementSize()];
  return withProgress(`Unpacking ${name}`, count * width, () => {
    for (let start = 0; start < count; start += PIECE_ELEMENTS) {
      const length = Math.min(PIECE_ELEMENTS, count - start);
      if (visit(...tensors.map((tensor) => viewOf(tensor, [length], [1], tensor.offset + start))))
        return true;
      advance(length * width);
    }
    return false;
  });
}

const hasAny = (mask: Tensor): boolean => any(mask) === true;

/** Which of these 64-bit integers float64 would round. */
const roundedIn = (piece: Tensor): Tensor =>
  ne(view(piece, "int64"), view(asType(asType(piece, "float64"), piece.dtype), "int64"));

/**
 * The numbers that a contiguous tensor of real numbers stands for, with NaN for each that is missing. It keeps its
 * storage, and so stays mapped, unless it is scaled or has such elements.
 */
export function unpack(stored: Tensor, variable: Variable): Tensor | Unread {
  const { name, attributes } = variable;
  const isUnsigned =
    stored.dtype.startsWith("int") && ["true", "True"].includes(attributes.get("_Unsigned") as string);
  const data = isUnsigned ? view(stored, `u${stored.dtype}` as DType) : stored;
  const missingIn = missingTest(variable, stored.dtype, data.dtype);
  const steps = stepsOf(variable, data.dtype);
  if (steps.length === 0 && !(missingIn && somePiece(name, [data], (piece) => hasAny(missingIn(piece)))))
    return data;

  let result: Tensor;
  try {
    result = allocate(data.sizes, steps.at(-1)?.[2] ?? floatingFor(data.dtype), "cpu");
  } catch (error) {
    if (faultOf(error) !== "memory" && faultOf(error) !== "budget") throw error;
    return unread(`its unpacked values do not fit in memory; ${RAW_ADVICE}`);
  }
  const mayRound = steps.length === 0 && isInteger(data.dtype) && data.elementSize() === 8;
  const isRounded = somePiece(name, [data, result], (piece, target) => {
    const missing = missingIn?.(piece);
    if (missing && mayRound && hasAny(logicalAnd(roundedIn(piece), logicalNot(missing)))) return true;
    const values = steps.reduce(
      (input, [apply, operand, dtype]) => apply(asType(input, dtype), operand),
      piece,
    );
    copyInto(target, missing ? where(missing, NaN, asType(values, target.dtype)) : values);
    return false;
  });
  return isRounded
    ? unread(
        `some of its 64-bit integers are missing, and a type that has NaN would round the others; ${RAW_ADVICE}`,
      )
    : result;
}
