import fc from "fast-check";
import { expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";
import { LAYOUTS, counting, valuesOf } from "../testing/tensors.ts";

const SPECIAL = [
  NaN,
  Infinity,
  -Infinity,
  0,
  -0,
  1,
  -1,
  5e-324,
  1e-310,
  1e-42,
  -1e-42,
  88.5,
  89,
  -100,
  709.5,
  710,
  -740,
  3e38,
  -1e300,
  Math.PI,
  -Math.PI / 2,
  -0.5,
  1e-8,
  -0.999,
  1e5,
];
const VALUES = [...SPECIAL, ...Array.from({ length: 60 }, (_, index) => Math.sin(index) * (index % 7) ** 2)];

/** Each kernel's meaning, and how many units in the last place it may be off. */
const MODELS = {
  add: [(a, b) => a + b, 0],
  sub: [(a, b) => a - b, 0],
  mul: [(a, b) => a * b, 0],
  div: [(a, b) => a / b, 0],
  neg: [(x) => -x, 0],
  abs: [Math.abs, 0],
  sqrt: [Math.sqrt, 0],
  relu: [(x) => (x < 0 ? 0 : x), 0],
  exp: [Math.exp, 2],
  expm1: [Math.expm1, 4],
  log: [Math.log, 4],
  log1p: [Math.log1p, 4],
  sigmoid: [(x) => (x < 0 ? Math.exp(x) / (1 + Math.exp(x)) : 1 / (1 + Math.exp(-x))), 4],
  rsqrt: [(x) => 1 / Math.sqrt(x), 2],
  sin: [Math.sin, 4],
  cos: [Math.cos, 4],
  tanh: [Math.tanh, 4],
  asin: [Math.asin, 4],
  acos: [Math.acos, 4],
  atan: [Math.atan, 4],
  floor: [Math.floor, 0],
  ceil: [Math.ceil, 0],
  trunc: [Math.trunc, 0],
  frac: [(x) => x - Math.trunc(x), 0],
  round: [(x) => (Math.abs(x % 1) === 0.5 ? 2 * Math.round(x / 2) : Math.round(x)), 0],
  sign: [(x) => Math.sign(x) || 0, 0],
  isfinite: [(x) => Number(Number.isFinite(x)), 0],
  isinf: [(x) => Number(Math.abs(x) === Infinity), 0],
  maximum: [(a, b) => (a > b || Number.isNaN(a) ? a : b), 0],
  minimum: [(a, b) => (a < b || Number.isNaN(a) ? a : b), 0],
  eq: [(a, b) => Number(a === b), 0],
  ne: [(a, b) => Number(a !== b), 0],
  le: [(a, b) => Number(a <= b), 0],
  lt: [(a, b) => Number(a < b), 0],
};

const FORMATS = { float32: [Math.fround, 2 ** -23, 2 ** -149], float64: [Number, 2 ** -52, 5e-324] };

describeOnEachInstructionSet(() => {
  test.each(Object.keys(MODELS))("%s is right at every length and alignment", (name) => {
    const [model, units] = MODELS[name];
    for (const [dtype, [round, epsilon, tiniest]] of Object.entries(FORMATS)) {
      const lists = [VALUES, VALUES.toReversed()].slice(0, model.length).map((list) => list.map(round));
      const inputs = lists.map((list) => torch.tensor(list, dtype));
      const whole = valuesOf(torch[name](...inputs)).map(Number);
      const expected = VALUES.map((_, index) => round(model(...lists.map((list) => list[index]))));
      const isNear = (value, wanted) =>
        units > 0 &&
        wanted !== 0 &&
        Number.isFinite(wanted) &&
        Math.abs(value - wanted) <= units * (Math.abs(wanted) * epsilon + tiniest);
      expect(whole.map((value, index) => (isNear(value, expected[index]) ? expected[index] : value))).toEqual(
        expected,
      );

      // Wherever an element stands, it gets the same bits, and nothing around the target is touched.
      for (let start = 0; start < 17; start++) {
        for (let length = 0; length <= 40; length++) {
          const frame = torch.full([64], 7, dtype);
          torch[name](...inputs.map((input) => input.narrow(0, start, length)), {
            out: frame.narrow(0, start, length),
          });
          expect(frame.tolist()).toEqual(
            Array(64)
              .fill(7)
              .toSpliced(start, length, ...whole.slice(start, start + length)),
          );
        }
      }
    }
  });
});

test("any shapes, layouts and types agree with a loop over indices", () => {
  const shape = fc
    .array(fc.constantFrom(1, 2, 3, 33, 130, 1100), { maxLength: 4 })
    .filter((sizes) => sizes.reduce((a, b) => a * b, 1) < 80000);
  const operand = fc.record({
    layout: fc.constantFrom(...Object.values(LAYOUTS)),
    dtype: fc.constantFrom("uint8", "int32", "float16", "float32", "float64"),
    repeated: fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }),
  });
  const property = fc.property(shape, operand, operand, operand, (sizes, first, second, target) => {
    const make = ({ layout, dtype, repeated }, period) => {
      const own = sizes.map((size, dim) => (repeated[dim] ? 1 : size));
      const at = (flat) => {
        let [position, scale] = [0, 1];
        for (
          let dim = sizes.length - 1;
          dim >= 0;
          flat = Math.floor(flat / sizes[dim]), scale *= own[dim--]
        ) {
          position += (flat % own[dim]) * scale;
        }
        return position % period;
      };
      return [
        layout(
          counting(...own)
            .remainder(period)
            .to(dtype),
        ).expand(sizes),
        at,
      ];
    };
    const [[a, atA], [b, atB]] = [make(first, 101), make(second, 97)];
    const out = target.layout(torch.zeros(sizes, "float32"));
    const wrong = torch
      .add(a, b, { out })
      .toTypedArray()
      .findIndex((value, flat) => value !== atA(flat) + atB(flat));
    expect(wrong).toBe(-1);
  });
  fc.assert(property, { seed: 2, numRuns: 400 });
});

test.each(["float32", "float64"])(
  "tiny trailing dimensions and transposed squares keep their places, in %s",
  (dtype) => {
    const count = (...shape) =>
      torch
        .arange(
          shape.reduce((a, b) => a * b),
          { dtype },
        )
        .view(shape);
    const sums = count(700, 3, 3)
      .add(count(700, 1, 3).mul(2))
      .flatten()
      .tolist();
    expect(sums).toEqual(sums.map((_, place) => place + 2 * (Math.floor(place / 9) * 3 + (place % 3))));
    const turned = count(300, 260).t().contiguous().flatten().tolist();
    expect(turned).toEqual(turned.map((_, place) => (place % 300) * 260 + Math.floor(place / 300)));
  },
);

test("every float16 survives float32, and rounds from it as from float64", () => {
  const every = torch.arange(-32768, 32768).short().view("float16");
  const isNumber = every.isnan().logicalNot();
  const wide = every.get(isNumber).float();
  expect(wide.half().view("int16").equal(every.get(isNumber).view("int16"))).toBe(true);
  const between = wide.mul(1 + 2 ** -11);
  expect(between.half().view("int16").equal(between.double().half().view("int16"))).toBe(true);
});
