// Counting values in bins.
import { isInteger, type DType } from "../../protocol/dtype.ts";
import { FUNCTION_AND_METHOD, operation } from "../declaration/operation.ts";
import { INPUT, optional, real, tensor, whole } from "../declaration/parameters.ts";
import { picksAlong, writePicks } from "../drivers/gather.ts";
import { choose } from "../drivers/masks.ts";
import { asType, copyOf, filled } from "../elements/copy.ts";
import { onlyElement } from "../elements/read.ts";
import { piecesInFileOrder } from "../encoded.ts";
import { fused } from "../fusion/fuse.ts";
import { NO_DIMENSIONS, areEqual } from "../layout/shape.ts";
import { allocate, describe, deviceOf, type Tensor } from "../tensor.ts";
import { CATEGORY, FLOATING, computeType, floatingType, widened } from "../types/promotion.ts";
import { mul, sub } from "./arithmetic.ts";
import { ge, le } from "./comparison.ts";
import { to } from "./conversion.ts";
import { div } from "./division.ts";
import { amax, amin } from "./extremes.ts";
import { take } from "./gathering.ts";
import { logicalAnd } from "./logic.ts";
import { flatten } from "./reshaping.ts";
import { clamp } from "./rounding.ts";
import { narrow } from "./views.ts";

/** Long rows are binned in pieces, so that the temporaries stay small. */
const PIECE = 1 << 18;

/** Vectors that have each element once. An encoded tensor is decoded a few chunks at a time. */
function* runsOf(input: Tensor): Generator<Tensor> {
  if (!input.memory.isEncoded || input.numel() === 0) return void (yield flatten(input));
  for (const piece of piecesInFileOrder(input, 8 << 20)) yield flatten(copyOf(piece));
}

function rangeOf(input: Tensor): number[] {
  return [amin, amax].map((extreme) => Number(onlyElement(extreme(input))));
}

/**
 * How often each whole number from 0 up occurs in a vector, or the sum of its weights.
 * @example torch.LongTensor([0, 2, 2]).bincount() // [1, 0, 2]
 */
export const bincount = operation("bincount", {
  forms: FUNCTION_AND_METHOD,
  parameters: [INPUT, optional(tensor("weights")), optional(whole("minlength"), 0)],
  derivative: {
    weights:
      ({ input }) =>
      (gradient) =>
        take(gradient, input),
  },
  run(input, weights, minlength): Tensor {
    if (input.ndim !== 1 || !isInteger(input.dtype))
      throw new TypeError(`expected a vector of integers, but got ${describe(input)}`);
    if (weights && !areEqual(weights.sizes, input.sizes)) {
      throw new RangeError(`expected weights shaped like ${describe(input)}, but got ${describe(weights)}`);
    }
    if (input.numel() === 0) return allocate([minlength], "int64", deviceOf(input), true);
    const [lowest, highest] = rangeOf(input);
    if (lowest < 0 || minlength < 0)
      throw new RangeError(`expected no negative number, but got ${Math.min(lowest, minlength)}`);
    const totals = allocate(
      [Math.max(highest + 1, minlength)],
      weights ? "float64" : "int64",
      deviceOf(input),
      true,
    );
    for (const run of weights ? [input] : runsOf(input)) {
      const picks = picksAlong(0, run.sizes, asType(run, "int64"));
      writePicks(totals, picks, weights ?? filled(NO_DIMENSIONS, 1, "int64"), "add");
    }
    return weights?.dtype === "float32" ? asType(totals, "float32") : totals;
  },
});

function limitsFor(input: Tensor, min: number, max: number): number[] {
  const [lowest, highest] = min === max && input.numel() > 0 ? rangeOf(input) : [min, max];
  if (!Number.isFinite(lowest) || !Number.isFinite(highest) || lowest > highest) {
    throw new RangeError(
      `cannot make bins from ${lowest} to ${highest}; give a finite min, and a max above it`,
    );
  }
  return [lowest, highest];
}

/** Vectors convert to int32 much faster. */
const binType = (bins: number): DType => (bins < 2 ** 30 ? "int32" : "int64");

function binsOf(values: Tensor, bins: number, lowest: number, highest: number): Tensor {
  // A power of two changes no digits, and keeps a wide span from overflowing.
  if (Math.max(-lowest, highest) > 1e25) {
    const shrink = 2 ** -64;
    return binsOf(mul(values, shrink), bins, lowest * shrink, highest * shrink);
  }
  return clamp(to(div(mul(sub(values, lowest), bins), highest - lowest), binType(bins)), 0, bins - 1);
}

/** With `byRow`, a histogram of each row of a matrix. */
function histogram(input: Tensor, byRow: boolean, bins: number, min: number, max: number): Tensor {
  if (bins < 1) throw new RangeError(`expected at least 1 bin, but got ${bins}`);
  const dtype = widened(input.dtype);
  const [lowest, highest] = limitsFor(input, min, max);
  const last = byRow ? 1 : 0;
  // One more bin takes what lies outside the range.
  const counts = allocate([...input.sizes.slice(0, last), bins + 1], "int64", deviceOf(input), true);
  const binsOfPiece = (piece: Tensor): Tensor => {
    const values = to(piece, CATEGORY[dtype] === FLOATING ? computeType(dtype) : "float64");
    const bin = lowest === highest ? Math.floor(bins / 2) : binsOf(values, bins, lowest, highest);
    return choose(
      [logicalAnd(ge(values, lowest), le(values, highest)), bin, bins],
      binType(bins),
      undefined,
      "int64",
    );
  };
  for (const run of byRow ? [input] : runsOf(input)) {
    for (let start = 0; start < run.sizes[last]; start += PIECE) {
      const piece = narrow(run, last, start, Math.min(PIECE, run.sizes[last] - start));
      const indices = fused(binsOfPiece, piece);
      writePicks(counts, picksAlong(last, piece.sizes, indices), filled(NO_DIMENSIONS, 1, "int64"), "add");
    }
  }
  return asType(narrow(counts, last, 0, bins), floatingType(dtype));
}

const BINNED = [
  INPUT,
  optional(whole("bins"), 100),
  optional(real("min"), 0),
  optional(real("max"), 0),
] as const;

/**
 * The counts in `bins` (100) equal bins from `min` to `max`, or over the elements' own range. NaN and
 * elements outside the range are left out.
 * @example torch.tensor([1, 2, 2, 4]).histc(3, 1, 4) // [1, 2, 1]
 */
export const histc = operation("histc", {
  forms: FUNCTION_AND_METHOD,
  parameters: BINNED,
  derivative: "none",
  run: (input, bins, min, max): Tensor => histogram(input, false, bins, min, max),
});

/**
 * Torch7's `histc` for each row of a matrix, with the same bins for all.
 * @example torch.tensor([[0, 0], [0, 1]]).bhistc(2) // [[2, 0], [1, 1]]
 */
export const bhistc = operation("bhistc", {
  forms: FUNCTION_AND_METHOD,
  parameters: BINNED,
  derivative: "none",
  run(input, bins, min, max): Tensor {
    if (input.ndim !== 2) throw new RangeError(`expected a matrix, but got ${describe(input)}`);
    return histogram(input, true, bins, min, max);
  },
});
