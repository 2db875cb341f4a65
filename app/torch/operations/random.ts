import type { DType } from "../../protocol/dtype.ts";
import { FUNCTION, operation } from "../declaration/operation.ts";
import { DTYPE, SIZE } from "../declaration/parameters.ts";
import { elementwise } from "../drivers/elementwise.ts";
import { GENERATOR, sampler } from "../drivers/sampling.ts";
import { asType } from "../elements/copy.ts";
import type { Tensor } from "../tensor.ts";
import { defaultFloatingType } from "../types/default-type.ts";
import { computeType } from "../types/promotion.ts";

const uniform = sampler("uniform");
const normal = sampler("normal");
const minimumKernel = elementwise("minimum");

/** Rounding to a half type could give 1, so the draw is capped at the type's last number below it. */
const BELOW_ONE: Partial<Record<DType, number>> = { float16: 1 - 2 ** -11, bfloat16: 1 - 2 ** -8 };

function drawnType(dtype: DType | null): DType {
  const type = dtype ?? defaultFloatingType();
  if (computeType(type) === "float32" || type === "float64") return type;
  throw new TypeError(`expected float16, bfloat16, float32 or float64, but got ${type}`);
}

/** Random numbers spread evenly over [0, 1). */
export const rand = operation("rand", {
  forms: FUNCTION,
  parameters: [SIZE, DTYPE, GENERATOR],
  run(size, dtype, generator): Tensor {
    const type = drawnType(dtype);
    const drawn = uniform(size, computeType(type), generator);
    const cap = BELOW_ONE[type];
    return cap === undefined ? drawn : minimumKernel([drawn, cap], type);
  },
});

/** Random numbers from the standard normal distribution. */
export const randn = operation("randn", {
  forms: FUNCTION,
  parameters: [SIZE, DTYPE, GENERATOR],
  run(size, dtype, generator): Tensor {
    const type = drawnType(dtype);
    return asType(normal(size, computeType(type), generator), type);
  },
});
