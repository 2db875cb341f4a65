// A NetCDF variable's scale and offset, applied in the types that the netCDF4 library uses.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { add, mul } from "../../torch/operations/arithmetic.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { warn } from "../io/progress.ts";
import { numbersIn } from "./attributes.ts";
import type { Variable } from "./missing.ts";

/** One multiplication or addition, and the type in which it is done. */
type Adjustment = readonly [apply: (input: Tensor, operand: number) => Tensor, operand: number, dtype: DType];

/** The smaller of the two floating types that NumPy promotes this one to. */
export const floatingFor = (dtype: DType): DType =>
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

export function stepsOf({ name, attributes }: Variable, stored: DType): Adjustment[] {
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
