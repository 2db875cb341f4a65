import { z } from "zod";
import { DTYPES } from "./dtype.ts";
import { MAX_RANK } from "./view.ts";

const count = z.int().nonnegative();

export const view = z
  .strictObject({
    engineId: count,
    storageId: count,
    dtype: z.enum(DTYPES),
    offset: count,
    shape: z.array(count).max(MAX_RANK).readonly(),
    strides: z.array(z.int()).max(MAX_RANK).readonly(),
    device: z.templateLiteral(["cuda:", z.int()]).or(z.literal("cpu")).optional(),
  })
  .refine(({ shape, strides }) => shape.length === strides.length, "expected a stride for each dimension");
