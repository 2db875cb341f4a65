import { z } from "zod";
import { isComplex } from "./dtype.ts";
import {
  type Limits,
  MAX_BINS,
  MAX_LABEL_LENGTH,
  MAX_PLOTTED_VALUES,
  MAX_SERIES,
  MAX_SIDE,
  type Scale,
  SCALES,
} from "./figure.ts";
import { elementCount } from "./view-geometry.ts";
import { view } from "./view-schema.ts";

const text = z.string().max(MAX_LABEL_LENGTH);
const scale = z.enum(SCALES).optional();
const limits = z.tuple([z.number().nullable(), z.number().nullable()]).readonly().optional();
const values = view.refine(
  ({ dtype, shape }) => !isComplex(dtype) && elementCount(shape) <= MAX_PLOTTED_VALUES,
  "expected real values, and not too many",
);
const vector = values
  .refine(
    ({ dtype, shape }) => shape.length === 1 && !dtype.endsWith("int64"),
    "expected a vector of plain numbers",
  )
  // A plot holds its values, so the work of reading one is bounded by memory.
  .refine(
    ({ shape, strides }) => shape[0] <= 1 || strides[0] !== 0,
    "expected values that are held, not repeated",
  );

const shading = { cmap: text.optional(), vmin: z.number().optional(), vmax: z.number().optional() };
const series = z
  .strictObject({
    label: text,
    x: vector.optional(),
    y: vector,
    isHidden: z.boolean().optional(),
    kind: z.enum(["line", "scatter"]).optional(),
    colour: z
      .string()
      .regex(/^#[\da-f]{6}$/)
      .optional(),
    shades: z.strictObject({ view: vector, ...shading }).optional(),
  })
  .refine(
    ({ x, y, shades }) => [x, shades?.view].every((other) => !other || other.shape[0] === y.shape[0]),
    "expected vectors of one length",
  );

const suits = (scale?: Scale, ends?: Limits): boolean =>
  scale !== "log" || !ends?.some((end) => end !== null && end <= 0);

export const side = z.int().min(1).max(MAX_SIDE);

export const chart = z
  .strictObject({
    kind: z.enum(["line", "scatter", "hist"]),
    series: z.array(series).max(MAX_SERIES).readonly(),
    title: text.optional(),
    xlabel: text.optional(),
    ylabel: text.optional(),
    xscale: scale,
    yscale: scale,
    xlim: limits,
    ylim: limits,
    skipped: z.strictObject({ nan: z.int(), infinite: z.int(), nonPositive: z.int() }).optional(),
  })
  .refine(
    ({ kind, series }) => kind !== "hist" || series.every(({ x }) => x && x.shape[0] <= MAX_BINS + 1),
    `expected the edges of at most ${MAX_BINS} bins`,
  )
  .refine(
    ({ xscale, xlim, yscale, ylim }) => suits(xscale, xlim) && suits(yscale, ylim),
    "expected limits above zero on a logarithmic axis",
  );

export const image = z.strictObject({
  kind: z.literal("image"),
  view: values.refine(
    ({ shape }) =>
      elementCount(shape) > 0 && (shape.length === 2 || (shape.length === 3 && [3, 4].includes(shape[2]))),
    "expected an image",
  ),
  title: text.optional(),
  ...shading,
  steps: z.tuple([z.int(), z.int()]).readonly().optional(),
});
