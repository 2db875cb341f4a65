/** @import { Result } from "./contenders.js" */

/**
 * Room for another order of summation; other types must agree exactly. Neighbouring bfloat16 values are up to 2^-7
 * apart, and another order may round a sum to the neighbour. Its room is two such steps: one for the result's own
 * rounding, and one for that of the values it came from.
 * @type {Record<string, number>}
 */
const tolerances = { bfloat16: 2 ** -6, float16: 1e-11, float32: 1e-4, float64: 1e-11 };

/**
 * How our result differs from a peer's, or nothing when they agree. The samples catch a wrong order, and
 * the sum of squares catches wrong values between them.
 * @param {Result} ours
 * @param {Result} theirs
 * @returns {string | undefined}
 */
export function disagreement(ours, theirs) {
  const [ourType, theirType] = [ours, theirs].map(({ dtype, shape }) => `${dtype} [${shape.join(", ")}]`);
  if (ourType !== theirType) return `it is ${ourType}, not ${theirType}`;

  const tolerance = tolerances[theirs.dtype] ?? 0;
  // JSON turns NaN and the infinities into null, which arithmetic would take for 0.
  /** @type {(a: number, b: number, scale: number) => boolean} */
  const isClose = (a, b, scale) => Number.isFinite(a) && Math.abs(a - b) <= tolerance * scale;

  // A value that cancelled to near zero carries the error of a typical one.
  const typical = Math.sqrt(theirs.sumOfSquares / theirs.shape.reduce((a, b) => a * b, 1));
  const index = theirs.samples.findIndex(
    (value, index) => !isClose(ours.samples[index], value, Math.max(Math.abs(value), typical)),
  );
  if (index >= 0) return `sample ${index} is ${ours.samples[index]}, not ${theirs.samples[index]}`;

  if (!isClose(ours.sumOfSquares, theirs.sumOfSquares, 2 * theirs.sumOfSquares)) {
    return `its sum of squares is ${ours.sumOfSquares}, not ${theirs.sumOfSquares}`;
  }
  return undefined;
}
