import { describe, expect, test } from "vitest";
import * as linalg from "../algebra/linalg.ts";
import { torch } from "../../library/torch.ts";
import * as operations from "../operations/index.ts";
import { expectDerivatives } from "../testing/gradients.ts";
import { bools, doubles, longs } from "../testing/tensors.ts";

const L = torch.linalg;
const each = (names, make) => Object.fromEntries(names.split(/\s+/).map((name) => [name, make(name)]));
const positive = (x) => x.abs().add(0.5);
const symmetric = (x) => x.add(x.mT);
const regular = (x) => x.add(torch.eye(x.size(-2), x.size(-1), x.dtype).mul(4));
const definite = (x) => regular(x.matmul(x.mT));
const withZeros = (x) => x.mul(doubles([1, 0, 1, 0, 1], [1, 1, 0, 1, 1]).typeAs(x));
const mask = bools([true, false, true], [false, true, true]);
const M = [2, 3];
const SQUARES = [2, 3, 3];
const OBLONG = [
  [3, 3],
  [2, 4, 2],
  [2, 4],
];

/** For each operation, functions that use it, each followed by the shapes of its random inputs. */
const CASES = {
  ...each(
    "neg abs square relu exp exp2 expm1 sigmoid erf erfc lgamma sin cos tan atan sinh cosh tanh asinh reciprocal floor ceil trunc round frac sign nanToNum tril triu",
    (name) => [
      [(x) => x[name](), M],
      [(x) => x.clone()[`${name}_`](), M],
    ],
  ),
  ...each("sqrt rsqrt log log2 log10 log1p", (name) => [[(x) => positive(x)[name](), M]]),
  ...each("asin acos atanh", (name) => [[(x) => x.sin().mul(0.9)[name](), M]]),
  ...each("softmax logSoftmax", (name) => [0, 1, -1].map((dim) => [(x) => x[name](dim), [2, 3, 2]])),
  acosh: [[(x) => x.abs().add(1.5).acosh(), M]],
  ...each("add sub mul div atan2 hypot remainder fmod floorDivide", (name) => [
    [(a, b) => a[name](b), [2, 1, 3], [2, 1]],
    [(a) => [torch[name](a, 0.7), torch[name](0.7, a)], M],
    [(a, b) => a.clone()[`${name}_`](b), M, [3]],
  ]),
  ...each("maximum minimum logaddexp", (name) => [[(a, b) => a[name](b), M, []]]),
  pow: [
    [(a, b) => positive(a).pow(b), M, [3]],
    [(x) => [0, 1, 2, 3, -1].map((n) => x.pow(n)), M],
    [(x) => torch.pow(2, x), M],
  ],
  ...each("addcmul addcdiv", (name) => [[(a, b, c) => a[name](b, positive(c), 2), M, [3], [2, 1]]]),
  lerp: [[(a, b, c) => [a.lerp(b, c), a.lerp(b, 0.3)], M, [3], [2, 1]]],
  where: [[(a, b) => torch.where(mask, a, b), M, [3]]],
  clamp: [[(x, a, b) => [x.clamp(a, b), x.clamp(-0.5, 0.5)], M, [3], [2, 1]]],
  ...each("clampMin clampMax", (name) => [[(a, b) => a[name](b), M, [3]]]),

  ...each("clone double cpu t squeeze flatten", (name) => [[(x) => x[name](), [3, 1]]]),
  contiguous: [[(x) => x.t().contiguous(), M]],
  ...each("to type", (name) => [[(x) => x[name]("float64"), M]]),
  typeAs: [[(x) => x.typeAs(doubles(1)), M]],
  real: [[(x) => x.real, M]],
  ...each("reshape view", (name) => [
    [(x) => x.contiguous()[name](3, 2), M],
    [(x) => x.t().reshape(6), M],
  ]),
  ...each("reshapeAs viewAs expandAs", (name) => [[(x) => x[name](torch.ones(1, 2, 3)), M]]),
  ...each("expand broadcastTo", (name) => [[(x) => x[name](2, 3, 2).select(2, 1), [3, 1]]]),
  unflatten: [[(x) => x.unflatten(0, [2, 2]), [4]]],
  unsqueeze: [[(x) => x.unsqueeze(1), M]],
  permute: [[(x) => x.permute(2, 0, 1), [2, 3, 2]]],
  ...each("transpose movedim", (name) => [[(x) => x[name](0, 2), [2, 3, 2]]]),
  select: [[(x) => x.select(1, -1), M]],
  narrow: [[(x) => x.narrow(1, 1, 2), M]],
  unfold: [[(x) => [x.unfold(1, 3, 1), x.unfold(1, 2, 3)], [2, 5]]],
  asStrided: [[(x) => x.clone().asStrided([2, 2], [1, 1], 1), M]],
  ...each("diagonal diagEmbed diag", (name) => [[(x) => x[name](1), [3, 3]]]),
  ...each("cat stack hstack vstack", (name) => [[(a, b) => torch[name]([a, b, a]), M, M]]),
  ...each("split chunk", (name) => [[(x) => x[name](2, 1), M]]),
  unbind: [[(x) => x.unbind(1), M]],
  ...each("flip roll repeatInterleave tile", (name) => [[(x) => x[name](1), M]]),
  repeat: [[(x) => x.repeat(2, 1, 2), M]],
  meshgrid: [[(a, b) => torch.meshgrid(a, b), [2], [3]]],
  ...each("squeeze_ t_", (name) => [[(x) => x.exp().clone()[name](), [3, 1]]]),
  unsqueeze_: [[(x) => x.clone().unsqueeze_(0), M]],
  transpose_: [
    [
      (x) => {
        const y = x.clone();
        const row = y.select(0, 1);
        return [y.transpose_(0, 1).mul_(2), row];
      },
      M,
    ],
  ],
  copy_: [
    [
      (a, b) => {
        const y = a.clone();
        y.select(1, 0).copy_(b);
        return y;
      },
      M,
      [],
    ],
  ],
  fill_: [
    [
      (a, b) => {
        const y = a.clone();
        y.select(0, 0).fill_(b);
        return y;
      },
      M,
      [],
    ],
  ],
  zero_: [
    [
      (x) => {
        const y = x.clone();
        y.diagonal().zero_();
        return y;
      },
      M,
    ],
  ],

  ...each("sum mean prod nansum nanmean logsumexp amax amin var std", (name) => [
    [(x) => [x[name](), x[name](1), x[name]({ dim: [0, 2], keepdim: true })], [2, 3, 2]],
  ]),
  ...each("max min median", (name) => [[(x) => [x[name](), x[name](1).values, x[name](0, true).values], M]]),
  ...each("cumsum cummax cummin sort", (name) => [[(x) => x[name](1), M]]),
  cumprod: [
    [(x) => x.cumprod(1), M],
    [(x) => [withZeros(x).cumprod(1), withZeros(x).prod(1)], [2, 5]],
  ],
  ...each("topk kthvalue diff", (name) => [[(x) => x[name](2), M]]),
  mode: [[(x) => x.mode(), M]],
  unique: [[(x) => x.unique(), M]],
  quantile: [[(x, q) => x.quantile(q.sigmoid(), 1), [2, 4], [2]]],
  ...each("cov corrcoef trace", (name) => [[(x) => x[name](), [2, 4]]]),
  bincount: [[(x) => longs([1, 1, 3]).bincount(x), [3]]],

  gather: [[(x) => x.gather(1, longs([2, 2], [0, 1])), M]],
  takeAlongDim: [[(x) => x.takeAlongDim(longs([[2, -1]]), 1), M]],
  indexSelect: [[(x) => x.indexSelect(1, longs([2, 2, 0])), M]],
  take: [[(x) => x.take(longs([5, -1, 0])), M]],
  maskedSelect: [[(x) => x.maskedSelect(mask), [3]]],
  ...each("scatter scatterAdd", (name) => [[(a, b) => a[name](1, longs([2, 2], [0, 1]), b), M, [3, 3]]]),
  ...each("indexAdd indexCopy", (name) => [
    [(a, b) => a.clone()[`${name}_`](1, longs([2, 2]), b), M, [2, 2]],
  ]),
  indexFill: [[(a, b) => a.indexFill(1, longs([2, -1]), b), M, []]],
  maskedFill: [[(a, b) => a.maskedFill(mask, b), [3], []]],
  maskedScatter: [[(a, b) => a.maskedScatter(mask, b), M, [5]]],

  matmul: [
    [[3], [3]],
    [M, [3]],
    [[2], M],
    [
      [2, 2, 3],
      [3, 2],
    ],
    [
      [2, 2],
      [2, 2, 3],
    ],
    [[2], [2, 2, 3]],
    [[2, 2, 3], [3]],
    [
      [2, 1, 2, 3],
      [2, 3, 1],
    ],
  ].map((shapes) => [(a, b) => a.matmul(b), ...shapes]),
  mm: [[(a, b) => a.mm(b.t()), M, M]],
  mv: [[(a, b) => a.mv(b), M, [3]]],
  bmm: [[(a, b) => a.bmm(b), [2, 2, 3], [2, 3, 1]]],
  ...each("dot outer ger cross", (name) => [[(a, b) => a[name](b), [3], [3]]]),
  addmm: [[(a, b, c) => [a.addmm(b, c, 2, 3), a.addmm(b, c, 0, 0)], [2], M, [3, 2]]],
  addmv: [[(a, b, c) => a.addmv(b, c), [2], M, [3]]],
  addr: [[(a, b, c) => a.addr(b, c), M, [2], [3]]],
  ...each("addbmm baddbmm", (name) => [[(a, b, c) => a[name](b, c), [2], [2, 2, 3], [2, 3, 2]]]),
  einsum: [[(a, b) => torch.einsum("iij,kj->ik", a, b), [2, 2, 3], M]],
  tensordot: [[(a, b) => torch.tensordot(a, b, 1), M, [3, 2]]],
  ...each("conv2 xcorr2", (name) =>
    [
      [
        [3, 4],
        [2, 2],
      ],
      [
        [2, 3, 3],
        [2, 2, 1],
      ],
      [
        [2, 3, 3],
        [2, 2, 1, 2],
      ],
    ].map((shapes) => [(a, b) => [a[name](b), a[name](b, "F")], ...shapes]),
  ),
  ...each("conv3 xcorr3", (name) => [[(a, b) => a[name](b, "F"), [2, 2, 3], [2, 1, 2]]]),
  norm: [[(x) => [x.norm(), x.norm("nuc")], M]],
  dist: [[(a, b) => a.dist(b, 3), M, [3]]],
  renorm: [[(x) => x.renorm(2, 0, 1), M]],
  cdist: [[(a, b) => [1, 2, 3, Infinity].map((p) => torch.cdist(a, b, p)), [2, 2, 3], M]],
  ...each("inverse det slogdet logdet", (name) => [[(x) => regular(x)[name](), SQUARES]]),
  matrixPower: [[(x) => [0, 1, 3, -2].map((n) => regular(x).div(4).matrixPower(n)), [2, 2]]],
  cholesky: [[(x) => definite(x).cholesky(true), SQUARES]],
  choleskySolve: [[(a, b) => b.choleskySolve(definite(a).cholesky()), [3, 3], [3, 2]]],
  choleskyInverse: [[(x) => definite(x).cholesky(true).choleskyInverse(true), [3, 3]]],
  pinverse: [[(x) => x.pinverse(), M]],
  qr: [[(x) => x.qr(), [3, 2]]],
  svd: [[(x) => x.svd().map((part) => part.square()), M]],
  ormqr: [[(a, tau, b) => [a.ormqr(tau, b), a.ormqr(tau, b, false, true)], [3, 2], [2], [3, 3]]],

  "linalg.cholesky": [[(x) => L.cholesky(definite(x)), SQUARES]],
  "linalg.cross": [[(a, b) => L.cross(a, b), M, [1, 3]]],
  ...each("linalg.det linalg.slogdet linalg.inv", (name) => [[(x) => L[name.slice(7)](regular(x)), SQUARES]]),
  "linalg.matrixPower": [[(x) => L.matrixPower(x, 2), SQUARES]],
  "linalg.eigh": [[(x) => L.eigh(symmetric(x)).map((part) => part.square()), SQUARES]],
  "linalg.eigvalsh": [[(x) => L.eigvalsh(symmetric(x), "U"), SQUARES]],
  "linalg.svd": OBLONG.map((shape) => [(x) => L.svd(x, false).map((part) => part.square()), shape]),
  ...each("linalg.svdvals linalg.qr linalg.lu linalg.luFactor", (name) =>
    OBLONG.map((shape) => [(x) => L[name.slice(7)](regular(x)), shape]),
  ),
  "linalg.pinv": [
    ...OBLONG.map((shape) => [(x) => L.pinv(regular(x)), shape]),
    [(a, b) => L.pinv(a.outer(b), 1e-5), [3], [2]],
  ],
  "linalg.lstsq": [
    [(a, b) => L.lstsq(regular(a), b, { driver: "gelsd" }), [4, 2], [4, 2]],
    [(a, b) => L.lstsq(regular(a), b).solution, M, [2]],
  ],
  "linalg.luSolve": [
    [
      (a, b) =>
        [true, false].flatMap((left) =>
          [true, false].map((adjoint) => L.luSolve(...L.luFactor(regular(a).flip(0)), b, left, adjoint)),
        ),
      [3, 3],
      [3, 3],
    ],
  ],
  "linalg.solve": [
    [(a, b) => [L.solve(regular(a), b), L.solve(regular(a), b, false)], SQUARES, [3, 3]],
    [(a, b) => L.solve(regular(a), b), SQUARES, [3]],
  ],
  "linalg.solveTriangular": [
    [
      (a, b) => [L.solveTriangular(regular(a), b, true), L.solveTriangular(a, b, false, false, true)],
      [3, 3],
      SQUARES,
    ],
  ],
  "linalg.householderProduct": [[(a, tau) => L.householderProduct(a, tau), [2, 3, 2], [2, 2]]],
  "linalg.vectorNorm": [
    [(x) => [0, 0.5, 1, 2, 3, -2, Infinity, -Infinity].map((order) => L.vectorNorm(x, order, 1)), M],
  ],
  ...each("linalg.matrixNorm linalg.norm", (name) => [
    [(x) => ["fro", "nuc", 1, -2, Infinity].map((order) => L[name.slice(7)](x, order)), M],
  ]),
};

/** Their results are whole numbers, flags, random, of a type too coarse to check, or no function of their input. */
const UNCHECKED =
  `all allclose any apply_ arange argmax argmin argsort asStrided_ backward bernoulli bernoulli_ bfloat16 bhistc
  bitwiseAnd bitwiseLeftShift bitwiseNot bitwiseOr bitwiseRightShift bitwiseXor bool byte cauchy_ char countNonzero cuda dataPtr
  detach empty emptyLike eq equal exponential_ eye float full fullLike ge geometric_ gt half histc int isSameSize isSetTo isSize
  isclose isfinite isinf isnan le linspace logNormal_ logicalAnd logicalNot logicalOr logicalXor logspace long lt map2_ map_
  multinomial multinomialAlias multinomialAliasSetup ne nonzero normal normal_ numel ones onesLike rand randLike randint randn
  randnLike random_ randperm resizeAs_ resize_ searchsorted set_ short storage tensor uniform_ untypedStorage zeros zerosLike
  linalg.matrixRank`.split(/\s+/);

const REFUSED = {
  complex: (x) => torch.complex(x, x).abs(),
  imag: (x) => torch.complex(x, x).imag,
  geqrf: (x) => x.geqrf().a,
  pstrf: (x) => torch.pstrf(definite(x)).factor,
  "linalg.eig": (x) => L.eig(x).eigenvalues.real,
  "linalg.eigvals": (x) => L.eigvals(x).real,
};

test("every operation is checked here, or is known to have no derivative", () => {
  const names = new Set([...Object.values(operations), ...Object.values(linalg)].map(({ name }) => name));
  const known = [...Object.keys(CASES), ...UNCHECKED, ...Object.keys(REFUSED)];
  expect([...names].filter((name) => !known.includes(name))).toEqual([]);
});

describe.each(Object.keys(CASES))("%s", (name) => {
  test.each(CASES[name].map((_, place) => place + 1))("case %i", (number) => {
    const [compute, ...shapes] = CASES[name][number - 1];
    torch.manualSeed(3);
    expectDerivatives(
      compute,
      shapes.map((shape) => torch.randn(shape)),
    );
  });
});

test.each(Object.keys(REFUSED))("%s computes on a tracked tensor, and refuses the backward pass", (name) => {
  const result = REFUSED[name](torch.randn(3, 3).requiresGrad_());
  expect(() => result.sum().backward()).toThrow(/^backward: in the derivative of .*(no derivative|no maths)/);
});

test.each([
  ["a tie in maximum is halved", (x) => x.maximum(doubles([1, 0])), [1, 1], [0.5, 1]],
  ["ties in max share", (x) => x.max(), [2, 2, 1], [0.5, 0.5, 0]],
  ["abs and relu are flat at 0", (x) => x.abs().add(x.relu()), [0], [0]],
  ["a norm is flat at 0", (x) => x.norm().add(x.norm(3)).add(x.norm(0.5)), [0, 0], [0, 0]],
  ["std is flat where all agree", (x) => x.std(), [1, 1], [0, 0]],
  ["a power of 0 is flat in its exponent", (x) => torch.pow(doubles([0]), x), [2], [0]],
  ["the zeroth power is flat at 0", (x) => x.pow(doubles([0])), [0], [0]],
  ["prod passes one zero", (x) => x.prod(), [0, 2, 3], [6, 0, 0]],
  ["cumprod passes zeros", (x) => x.cumprod(0), [2, 0, 3, 0], [1, 8, 0, 0]],
  ["a singular matrix has cofactors", (x) => x.view(2, 2).det(), [1, 2, 2, 4], [4, -2, -2, 1]],
  ["nansum leaves NaN out", (x) => x.nansum(), [NaN, 1], [0, 1]],
  ["lgamma has digamma", (x) => x.lgamma(), [1, -0.5], [-0.5772156649015329, 0.03648997397857652]],
  ["half types pass gradients on", (x) => x.half().float().bfloat16().mul(3), [1], [3]],
])("%s", (_, compute, at, expected) => {
  const x = doubles(at).requiresGrad_();
  compute(x).sum().backward();
  x.grad.tolist().forEach((value, place) => expect(value).toBeCloseTo(expected[place], 12));
});
