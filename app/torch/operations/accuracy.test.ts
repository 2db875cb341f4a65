// The kernels that approximate a function: their errors, their special values, and what must stay exact.
import { describe, expect, test } from "vitest";
import { torch } from "../../library/torch.ts";
import { describeOnEachInstructionSet } from "../testing/instruction-sets.ts";

const FORMATS = {
  float32: { round: Math.fround, digits: 24, lowest: -149 },
  float64: { round: Number, digits: 53, lowest: -1074 },
};

const SPECIAL = [
  0,
  0.5,
  1,
  2,
  3,
  89.3,
  710,
  2 ** 24 - 1,
  2 ** 53,
  1e-20,
  1e-42,
  1e-310,
  3.4e38,
  1.7e308,
  Infinity,
  NaN,
].flatMap((x) => [x, -x]);

/** Each spreads a share from -1 to 1 over a range in which some kernel changes its method. */
const SPREADS = [
  (share) => share,
  (share) => share * 9,
  (share) => share * 110,
  (share) => share * 760,
  (share) => Math.round(share * 40),
  (share) => 2 ** (share * 30),
  (share) => -(2 ** (share * 150)),
  (share) => 2 ** (share * 1075),
  (share) => 1 + Math.sign(share) * 2 ** (-53 * Math.abs(share)),
  (share) => (Math.round(2 ** (16 + share * 16)) * Math.PI) / 2,
];

const spread = (kind, step) => SPREADS[kind % SPREADS.length]((step % 2) - 1);
const PAIRS = [
  ...SPECIAL.flatMap((a) => SPECIAL.map((b) => [a, b])),
  ...Array.from({ length: 4001 }, (_, index) => [
    spread(index, index * Math.SQRT2),
    spread(Math.floor(index / SPREADS.length), index * Math.E),
  ]),
];

function isNear(found, exact, units, { round, digits, lowest }, leastScale = 0) {
  if (Object.is(found, round(exact))) return true;
  if (units === 0 || exact === 0 || !Number.isFinite(round(exact))) return false;
  const exponent = Math.floor(Math.log2(Math.max(Math.abs(exact), leastScale)));
  return Math.abs(found - exact) <= units * 2 ** Math.max(exponent - digits + 1, lowest);
}

/** C differs from JavaScript in that a base of size 1 outweighs an exponent that is not finite. */
const power = (a, b) => (a === 1 || (a === -1 && Math.abs(b) === Infinity) ? 1 : a ** b);
const wasRoundedUp = (a, b) => a % b !== 0 && a % b > 0 !== b > 0;

/** Each function's meaning, how many units in the last place it may be off, and the least size they are of. */
const MODELS = {
  exp: [Math.exp, 1.5],
  exp2: [(x) => 2 ** x, 1.5],
  log2: [Math.log2, 2],
  log10: [Math.log10, 2],
  tan: [Math.tan, 3],
  sinh: [Math.sinh, 3],
  cosh: [Math.cosh, 3],
  tanh: [Math.tanh, 3],
  asinh: [Math.asinh, 3],
  acosh: [Math.acosh, 3],
  atanh: [Math.atanh, 3],
  atan2: [Math.atan2, 2],
  hypot: [Math.hypot, 1],
  pow: [power, 1.5],
  fmod: [(a, b) => a % b, 0],
  remainder: [(a, b) => (wasRoundedUp(a, b) ? (a % b) + b : a % b), 0],
  logaddexp: [
    (a, b) => (a === b ? a + Math.LN2 : Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)))),
    3,
    0.5,
  ],
};

/** Rounded from 50 digits, at arguments that float32 can hold. */
const TABLES = {
  erf: [
    [9.5367431640625e-7, 1.0761062308265404e-6],
    [0.25, 0.27632639016823696],
    [-0.625, -0.623240882188418],
    [0.96875, 0.8293191505933152],
    [1, 0.8427007929497149],
    [1.5, 0.9661051464753108],
    [-2.25, -0.9985372834133188],
    [3, 0.9999779095030014],
    [3.75, 0.9999998862727434],
    [5, 0.9999999999984626],
    [5.75, 0.9999999999999996],
    [0, 0],
    [-0, -0],
    [-Infinity, -1],
    [NaN, NaN],
  ],
  erfc: [
    [-3, 1.9999779095030015],
    [-0.5, 1.5204998778130465],
    [9.5367431640625e-7, 0.9999989238937692],
    [0.25, 0.7236736098317631],
    [1, 0.15729920705028513],
    [2.5, 0.0004069520174449589],
    [4.75, 1.8485047721485312e-11],
    [7, 4.183825607779414e-23],
    [9.875, 2.5362448344860985e-44],
    [15.5, 1.6632016400488723e-106],
    [26, 5.663192408856143e-296],
    [27.125, 6.03e-322],
    [0, 1],
    [30, 0],
    [Infinity, 0],
    [-Infinity, 2],
    [NaN, NaN],
  ],
  lgamma: [
    [9.5367431640625e-7, 13.8629430607239],
    [0.375, 0.8630739822706475],
    [0.5, 0.5723649429247001],
    [0.9990234375, 0.0005644719118551234],
    [1.46875, -0.12146183058765041],
    [1.5, -0.12078223763524522],
    [2.0009765625, 0.00041318279306425424],
    [2.5, 0.2846828704729192],
    [3, 0.6931471805599453],
    [5.25, 3.561375910386697],
    [7.25, 7.0521854507385395],
    [7.5, 7.534364236758733],
    [20.5, 40.8315009745308],
    [1000000.0, 12815504.569147611],
    [-0.5, 1.2655121234846454],
    [1, 0],
    [2, 0],
    [-0, Infinity],
    [-3, Infinity],
    [Infinity, Infinity],
    [NaN, NaN],
  ],
};

describeOnEachInstructionSet(() => {
  describe.each(Object.entries(FORMATS))("in %s", (dtype, format) => {
    const column = (rows, place) =>
      torch.tensor(
        rows.map((row) => row[place]),
        dtype,
      );
    const pairs = PAIRS.map((pair) => pair.map(format.round));

    function expectModel(compute, model, units, leastScale) {
      const inputs = [column(pairs, 0), column(pairs, 1)].slice(0, model.length);
      const found = compute(...inputs).tolist();
      // In float64 the model has an error of its own.
      const allowed = units > 0 && dtype === "float64" ? units + 1 : units;
      expect(
        pairs.filter(
          (pair, index) =>
            !isNear(found[index], model(...pair.slice(0, model.length)), allowed, format, leastScale),
        ),
      ).toEqual([]);

      // Among other neighbours, each element gets the same bits.
      const order = pairs.map((_, index) => (index * 37) % pairs.length);
      const shuffled = compute(...inputs.map((input) => input.take(torch.tensor(order, "int64")))).tolist();
      expect(order.filter((from, to) => !Object.is(found[from], shuffled[to]))).toEqual([]);
    }

    test.each(Object.keys(MODELS))("%s is within its bound", (name) =>
      expectModel(torch[name], ...MODELS[name]),
    );

    test.each([3, 4, -2, -0.5, 1.5, -1.5])("the power %d is within its bound", (exponent) =>
      expectModel(
        (x) => x.pow(exponent),
        (x) => x ** exponent,
        2,
      ),
    );

    test.each(Object.entries(TABLES))("%s agrees with a table", (name, rows) => {
      const found = torch[name](column(rows, 0)).tolist();
      expect(rows.filter(([, exact], index) => !isNear(found[index], exact, 4, format))).toEqual([]);
    });

    test("floorDivide counts how often the divisor fits", () => {
      const rows = pairs.filter(([a, b]) => Math.abs(a / b) < 2 ** 20 && Math.abs(b) < 1e38 && a !== 0);
      const found = torch.floorDivide(column(rows, 0), column(rows, 1)).tolist();
      const model = ([a, b]) =>
        Math.abs(Math.round((a - (a % b)) / b)) * Math.sign(a) * Math.sign(b) - Number(wasRoundedUp(a, b));
      expect(rows.filter((row, index) => !Object.is(found[index], model(row)))).toEqual([]);
    });

    test("whole powers that fit are exact, and so are their roots and logarithms", () => {
      const rows = [];
      for (let base = 2; base <= 300; base++) {
        for (let count = 0, value = 1; value <= 2 ** format.digits; count++, value *= base) {
          rows.push([base, count, value], [-base, count, count % 2 ? -value : value]);
          if (count === 2 || count === 4) rows.push([value, 1 / count, base]);
        }
      }
      const exponents = Array.from({ length: 277 }, (_, index) => index - 149);
      const [twos, tens] = [
        exponents.map((each) => [each, 2 ** each]),
        exponents.slice(119, 180).map((each) => [each, Number(`1e${each}`)]),
      ];
      expect(column(rows, 0).pow(column(rows, 1)).equal(column(rows, 2))).toBe(true);
      expect(column(twos, 0).exp2().equal(column(twos, 1))).toBe(true);
      expect(torch.pow(2, column(twos, 0)).equal(column(twos, 1))).toBe(true);
      expect(column(twos, 1).log2().equal(column(twos, 0))).toBe(true);
      expect(column(tens, 1).log10().equal(column(tens, 0))).toBe(true);
    });

    test("the hypotenuse of a whole triangle is exact", () => {
      const rows = Array.from({ length: 2000 }, (_, index) => [index + 2, Math.ceil((index + 1) / 3)]).map(
        ([m, n]) => [m * m - n * n, 2 * m * n, m * m + n * n],
      );
      expect(column(rows, 0).hypot(column(rows, 1)).equal(column(rows, 2))).toBe(true);
    });

    test("clamp lets a NaN win, and then the upper bound", () => {
      const rows = [
        [5, 0, 1, 1],
        [-5, 0, 1, 0],
        [-0, 0, 1, -0],
        [0, 2, 1, 1],
        [NaN, 0, 1, NaN],
        [0, NaN, 1, NaN],
        [0, 0, NaN, NaN],
      ];
      expect(column(rows, 0).clamp(column(rows, 1), column(rows, 2)).tolist()).toEqual(
        rows.map((row) => row[3]),
      );
    });
  });

  test.each(Object.keys(TABLES))("%s in float32 follows float64 between the rows of its table", (name) => {
    const x = torch.linspace(name === "lgamma" ? 0 : -5, 11, 20001).float();
    const [found, exact] = [torch[name](x).tolist(), torch[name](x.double()).tolist()];
    expect(x.tolist().filter((_, index) => !isNear(found[index], exact[index], 4, FORMATS.float32))).toEqual(
      [],
    );
  });
});
