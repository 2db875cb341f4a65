// What main accepts of the requests that it passes on to a kernel.
import { z } from "zod";
import { MAX_TEXT_ELEMENTS } from "./edits.ts";
import { MAX_FILTER_LENGTH, MAX_LISTED_MEMBERS, MAX_OPENED, MAX_PATH_LENGTH } from "./variable-path.ts";
import { MAX_RANK } from "./view.ts";

const index = z.int().nonnegative();

const pathKey = z.union([
  z.string(),
  index,
  z.strictObject({ key: z.union([z.string(), z.number()]) }),
  z.strictObject({ place: index }),
]);

export const variablePath = z
  .tuple([z.string()], pathKey)
  .refine(({ length }) => length <= MAX_PATH_LENGTH, `a path has at most ${MAX_PATH_LENGTH} steps`)
  .readonly();

export const watch = z.strictObject({
  opened: z
    .array(z.strictObject({ path: variablePath, count: z.int().min(1).max(MAX_LISTED_MEMBERS) }))
    .max(MAX_OPENED)
    .readonly(),
  filter: z.string().max(MAX_FILTER_LENGTH),
  inspected: variablePath.optional(),
});

const span = z.strictObject({
  start: index,
  count: z.int().positive(),
  step: z.int().refine((step) => step !== 0, "expected a step other than 0"),
});

const values = z
  .custom<Float64Array | BigInt64Array | BigUint64Array>(
    (array) => [Float64Array, BigInt64Array, BigUint64Array].some((kind) => array instanceof kind),
    "expected an array of elements",
  )
  .refine(({ length }) => length <= 2 * MAX_TEXT_ELEMENTS, "too many elements for one edit");

export const edit = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("write"),
    picks: z
      .array(z.union([index, span]))
      .max(MAX_RANK)
      .readonly(),
    values,
  }),
  z.strictObject({ kind: z.enum(["undo", "redo"]) }),
]);
