import type { DType } from "../../protocol/dtype.ts";
import { REFUSED, kind, optional } from "../declaration/parameters.ts";
import type { Sizes } from "../layout/shape.ts";
import { call, kernel, routine } from "../native/call.ts";
import { Generator, defaultGenerator } from "../random/generator.ts";
import { allocate, type Tensor } from "../tensor.ts";

const sampleRoutine = routine("sample");

export const GENERATOR = optional(
  kind<Generator, Generator>("a torch.Generator", (value) => (value instanceof Generator ? value : REFUSED))(
    "generator",
  ),
  defaultGenerator,
);

export type Sampler = (sizes: Sizes, dtype: DType, generator: Generator) => Tensor;

/** Draws float32 or float64 from a kernel, or, from "uniform", int64 with all its bits random. */
export function sampler(name: string): Sampler {
  const position = kernel("sampling", name);
  return (sizes, dtype, generator) => {
    const result = allocate(sizes, dtype);
    const [seed, firstGroup] = generator.reserve(result.numel());
    call().number(position).dtype(dtype).bits(seed).bits(firstGroup).tensor(result).run(sampleRoutine);
    return result;
  };
}
