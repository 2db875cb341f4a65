import type { Device } from "../../protocol/device.ts";
import type { DType } from "../../protocol/dtype.ts";
import { REFUSED, kind, optional } from "../declaration/parameters.ts";
import type { Sizes } from "../layout/shape.ts";
import { kernel } from "../native/addon.ts";
import { entry } from "../native/entry.ts";
import { Generator, defaultGenerator } from "../random/generator.ts";
import { allocate, type Tensor } from "../tensor.ts";
import { elementwise } from "./elementwise.ts";

const sampleRoutine = entry(
  "sample",
  "int position, ScalarType computeType, uint64 seed, uint64 firstGroup, Tensor! output",
);

export const GENERATOR = optional(
  kind<Generator, Generator>("a torch.Generator", (value) => (value instanceof Generator ? value : REFUSED))(
    "generator",
  ),
  defaultGenerator,
);

type Sampler = (sizes: Sizes, dtype: DType, device: Device, generator: Pick<Generator, "reserve">) => Tensor;

/** Draws float32 or float64 from a kernel, or, from "uniform", int64 with all its bits random. */
function sampler(name: string): Sampler {
  const position = kernel("sampling", name);
  return (sizes, dtype, device, generator) => {
    const result = allocate(sizes, dtype, device);
    const [seed, firstGroup] = generator.reserve(result.numel());
    sampleRoutine(position, dtype, seed, firstGroup, result);
    return result;
  };
}

export const drawUniform = sampler("uniform");
export const drawNormal = sampler("normal");

const negKernel = elementwise("neg");
const log1pKernel = elementwise("log1p");

/** Waiting times at rate 1, in float64. */
export function drawExponential(sizes: Sizes, device: Device, generator: Generator): Tensor {
  const drawn = drawUniform(sizes, "float64", device, generator);
  for (const step of [negKernel, log1pKernel, negKernel]) step([drawn], "float64", drawn);
  return drawn;
}

export function checkParameter(name: string, value: number, isValid: boolean, expected: string): void {
  if (!isValid) throw new RangeError(`expected ${name} to be ${expected}, but got ${value}`);
}
