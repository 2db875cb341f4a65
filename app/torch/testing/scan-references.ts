// What each scan should find, worked out plainly from a list of values, and random operands to try them on.
import fc from "fast-check";
import { DTYPES, isComplex, isInteger } from "../../protocol/dtype.ts";
import { torch } from "../../library/torch.ts";
import { indexAt } from "../layout/shape.ts";
import { LAYOUTS, valuesOf } from "./tensors.ts";

const SPECIAL = [NaN, Infinity, -Infinity, 0, -0];

/** Few distinct values, so that there are ties. */
function tensorOf(shape, dtype, seed, specialShare) {
  torch.manualSeed(seed);
  const count = shape.reduce((a, b) => a * b, 1);
  const draw = () => {
    const [values, chances] = [torch.randn(count).mul(12).round(), torch.rand(count)].map(valuesOf);
    const plain = values.map((value, index) =>
      chances[index] < specialShare ? SPECIAL[index % SPECIAL.length] : value / 3,
    );
    return torch.tensor(isInteger(dtype) ? values : plain, "float64").reshape(shape);
  };
  return (isComplex(dtype) ? torch.complex(draw(), draw()) : draw()).to(dtype);
}

const ARRANGEMENTS = [
  ...Object.values(LAYOUTS),
  (tensor) => (tensor.shape[0] > 0 ? tensor.narrow(0, 0, 1).expand(tensor.shape) : tensor),
  (tensor) => (tensor.shape.at(-1) > 0 ? tensor.narrow(-1, 0, 1).expand(tensor.shape) : tensor),
];

const shapes = fc
  .array(fc.oneof(fc.integer({ min: 1, max: 5 }), fc.constantFrom(0, 17, 33, 70, 70, 1100, 2500)), {
    maxLength: 4,
  })
  .filter((shape) => shape.reduce((count, size) => count * (size || 1), 1) <= 20_000);

const recipes = fc.record({
  dtype: fc.oneof(fc.constantFrom(...DTYPES), fc.constantFrom("float32", "float64")),
  seed: fc.nat(),
  specialShare: fc.constantFrom(0, 0.002, 0.3, 1),
  arrangement: fc.nat(ARRANGEMENTS.length - 1),
});

const isWide = ({ dtype }) => dtype.endsWith("int64");
export const partsOf = (value) => (typeof value === "object" ? [value.real, value.imag] : [Number(value), 0]);

/** The tensors of one operand, their elements, and what a tile holds (`parts`) and a scan sees (`values`). */
export function sampleOf(shape, ...made) {
  const tensors = made.map(({ dtype, seed, specialShare, arrangement }) =>
    ARRANGEMENTS[arrangement](tensorOf(shape, dtype, seed, specialShare)),
  );
  const [a, b] = tensors.map(valuesOf);
  const parts = a.map((value, index) => {
    if (!b) return partsOf(value);
    if (tensors.every(isWide)) return partsOf(BigInt(value) - BigInt(b[index]));
    return partsOf(value).map((part, which) => {
      const other = partsOf(b[index])[which];
      return Math.abs(part) === Infinity && part === other ? 0 : part - other;
    });
  });
  const hasParts = tensors.some(({ dtype }) => isComplex(dtype));
  return {
    tensors,
    a,
    b,
    hasParts,
    parts,
    operand: { ...tensors[0].cdata, minus: tensors[1]?.cdata },
    integers: !b && isWide(tensors[0]) ? a.map(BigInt) : undefined,
    values: parts.map((pair) => (hasParts ? Math.hypot(...pair) : pair[0])),
  };
}

/** Arguments for `sampleOf`. */
export const operands = (fewestTensors = 1) =>
  fc
    .tuple(shapes, fc.array(recipes, { minLength: fewestTensors, maxLength: 2 }))
    .map(([shape, made]) => [shape, ...made]);

export const countOf = (values, test) => values.filter(test).length;
export const meanOf = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The first finite value that no other beats. */
export function extremeOf(values, shape, beats) {
  let best = -1;
  values.forEach((value, position) => {
    if (Number.isFinite(Number(value)) && (best < 0 || beats(value, values[best]))) best = position;
  });
  return best < 0 ? null : { value: values[best], index: indexAt(best, shape) };
}

export function percentileOf(sorted, fraction) {
  if (sorted.length === 0) return null;
  const place = fraction * (sorted.length - 1);
  const [low, high, share] = [sorted[Math.floor(place)], sorted[Math.ceil(place)], place % 1];
  return share < 0.5 ? low + (high - low) * share : high - (high - low) * (1 - share);
}

/** The values of each bin, in row-major order. */
export function binsOf(values, shape, binShape) {
  const counts = shape.map((size, dimension) => Math.ceil(size / binShape[dimension]));
  const bins = Array.from({ length: counts.reduce((a, b) => a * b, 1) }, () => []);
  values.forEach((value, position) => {
    const along = indexAt(position, shape).map((index, dimension) => Math.floor(index / binShape[dimension]));
    bins[along.reduce((bin, index, dimension) => bin * counts[dimension] + index, 0)].push(value);
  });
  return bins;
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const extreme = (pick) => (values) => (values.length > 0 ? values.reduce((a, b) => pick(a, b)) : NaN);

export const REDUCERS = {
  max: extreme(Math.max),
  min: extreme(Math.min),
  absMax: (values) => extreme(Math.max)(values.map(Math.abs)),
  sum,
  mean: meanOf,
  norm: (values) => Math.sqrt(sum(values.map((value) => value ** 2))),
  std(values) {
    const mean = meanOf(values);
    return values.length > 1
      ? Math.sqrt(sum(values.map((value) => (value - mean) ** 2)) / (values.length - 1))
      : NaN;
  },
};
