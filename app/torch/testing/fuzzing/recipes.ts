// Arguments for the operations that chance alone would seldom suit. The rest of their arguments stay random.
import { Draft, indicesBelow, randomShape, randomSize } from "./drafts.ts";

const maybe = ({ rng }, value) => (rng.chance(0.6) ? value : undefined);
const side = ({ rng }, most = 40) => Math.min(randomSize(rng), most);
const rankIn = (name) => Number(/(\d)d$/.exec(name)[1]);
const batchOf = ({ rng }) => rng.list(rng.whole(0, 1), () => rng.whole(1, 3));
const spaceOf = ({ rng }, rank) =>
  rng.list(rank, () => rng.whole(1, [0, rng.pick([9, 70, 1200]), rng.pick([6, 40]), 7][rank]));
const settings = ({ rng }, rank, least, most) => rng.list(rank, () => rng.whole(least, most));

function convolution(theme, name) {
  const { rng } = theme;
  const rank = rankIn(name);
  const [groups, inputs, outputs] = [rng.pick([1, 1, 2, 3]), rng.pick([1, 2, 3, 9]), rng.pick([1, 2, 5, 9])];
  const channels = name.includes("Transpose") ? [groups * inputs, outputs] : [groups * outputs, inputs];
  return {
    input: theme.input([...batchOf(theme), groups * inputs, ...spaceOf(theme, rank)]),
    weight: theme.input([...channels, ...settings(theme, rank, 1, 3)]),
    bias: maybe(theme, theme.input([groups * outputs])),
    stride: maybe(theme, settings(theme, rank, 1, 3)),
    padding: maybe(theme, settings(theme, rank, 0, 3)),
    dilation: maybe(theme, settings(theme, rank, 1, 2)),
    groups,
  };
}

function pooling(theme, name) {
  const rank = rankIn(name);
  return {
    input: theme.input([...batchOf(theme), theme.rng.whole(1, 5), ...spaceOf(theme, rank)]),
    kernelSize: settings(theme, rank, 1, 4),
    stride: maybe(theme, settings(theme, rank, 1, 3)),
    padding: maybe(theme, settings(theme, rank, 0, 1)),
    outputSize: settings(theme, rank, 0, 9),
  };
}

function normalization(theme, name) {
  const { rng } = theme;
  const shape = randomShape(rng, rng.whole(2, 4));
  const each = /layer|rms/.test(name) ? shape.slice(rng.whole(0, shape.length - 1)) : [shape[1]];
  const positive = { value: () => rng.whole(1, 8) / 4 };
  const isRunning = rng.chance(0.5);
  return {
    input: theme.input(shape),
    normalizedShape: each,
    numGroups: rng.pick([1, 2, shape[1]]),
    weight: maybe(theme, theme.input(each)),
    bias: maybe(theme, theme.input(each)),
    runningMean: isRunning ? theme.tensor(each) : undefined,
    runningVar: isRunning ? theme.tensor(each, positive) : undefined,
    // Dividing by a tiny deviation would magnify the rounding.
    eps: 0.5,
  };
}

function classLoss(theme) {
  const shape = randomShape(theme.rng, theme.rng.whole(2, 4));
  return {
    input: theme.input(shape),
    target: indicesBelow(theme.rng, shape[1], shape.toSpliced(1, 1)),
    weight: maybe(theme, theme.input([shape[1]])),
  };
}

function attention(theme) {
  const [batch, queries, keys, width] = [batchOf(theme), side(theme), side(theme), side(theme, 9)];
  return {
    query: theme.input([...batch, queries, width]),
    key: theme.input([...batch, keys, width]),
    value: theme.input([...batch, keys, side(theme)]),
    attnMask: maybe(theme, new Draft(theme.rng, [queries, keys], "bool")),
  };
}

function linear(theme) {
  const [inputs, outputs] = [side(theme, 130), side(theme, 130)];
  return {
    input: theme.input([...batchOf(theme), side(theme), inputs]),
    weight: theme.input([outputs, inputs]),
    bias: maybe(theme, theme.input([outputs])),
  };
}

function embedding(theme) {
  const rows = side(theme);
  return {
    input: indicesBelow(theme.rng, rows, randomShape(theme.rng)),
    weight: theme.tensor([rows, side(theme)]),
  };
}

function products(theme, name) {
  const batch = name.endsWith("bmm") ? [theme.rng.whole(0, 3)] : [];
  const [rows, inner, columns] = theme.rng.list(3, () => side(theme, 130));
  const [left, right] = [theme.input([...batch, rows, inner]), theme.input([...batch, inner, columns])];
  const added = { addmv: [rows], baddbmm: [...batch, rows, columns] }[name] ?? [rows, columns];
  const [vec, vec1, vec2] = [inner, rows, columns].map((size) => theme.input([size]));
  const input = name.includes("add") ? theme.tensor(added) : /mm|mv/.test(name) ? left : vec1;
  return {
    input,
    mat: left,
    mat1: left,
    batch1: left,
    mat2: right,
    batch2: right,
    vec,
    vec1,
    vec2,
    tensor: vec1,
  };
}

/** Mostly a large diagonal with a few small elements beside it, which every factorisation accepts. */
function matrices(theme, name) {
  const { rng } = theme;
  const [batch, order, columns] = [name === "pstrf" ? [] : batchOf(theme), side(theme, 33), side(theme, 9)];
  const matrix = theme.input([...batch, order, order], { mayRepeat: false });
  let position = 0;
  if (rng.chance(0.8) && matrix.parts === 1)
    matrix.forEachPlace(
      (place) => (matrix.values[place] = (position++ % order ** 2) % (order + 1) === 0 ? 99 : 1),
    );
  const sides = theme.input([...batch, order, columns]);
  const pivots = new Draft(rng, [...batch, order], "int32", { value: () => rng.whole(1, order) });
  const input = name === "choleskySolve" ? sides : matrix;
  const tau = theme.input([...batch, order]);
  return { input, A: matrix, LU: matrix, input2: matrix, B: sides, other: sides, tau, pivots };
}

function correlation(theme, name) {
  const rank = Number(name.at(-1));
  const space = spaceOf(theme, rank);
  return {
    input: theme.input(space),
    kernel: theme.input(space.map((size) => theme.rng.whole(1, Math.min(size, 4)))),
  };
}

function byIndex(theme, name) {
  const { rng } = theme;
  const shape = randomShape(rng, rng.whole(1, 4));
  const dim = rng.whole(0, shape.length - 1);
  const picked = shape.with(dim, rng.whole(0, 6));
  const index = indicesBelow(rng, shape[dim], name.startsWith("index") ? [picked[dim]] : picked);
  return {
    input: theme.tensor(shape),
    dim,
    index,
    indices: index,
    source: theme.input(picked),
    src: theme.input(picked),
  };
}

function contraction(theme) {
  const { rng } = theme;
  const sizes = { i: side(theme, 17), j: side(theme, 17), k: side(theme, 9) };
  const equation = rng.pick(["ij,jk->ik", "ijk,kj->i", "ii->i", "i,j,k->kji", "ijk,ik->jk", "ij->"]);
  const terms = equation.split("->")[0].split(",");
  return { equation, operands: terms.map((term) => theme.input([...term].map((letter) => sizes[letter]))) };
}

const shaped = (make) => (theme) => {
  const shapes = make(theme);
  return Object.fromEntries(Object.entries(shapes).map(([name, shape]) => [name, theme.input(shape)]));
};

const fractions = (theme, shape) => theme.tensor(shape, { value: () => theme.rng.whole(1, 7) / 8 });

function aliasDraws(theme) {
  const count = side(theme);
  const output = new Draft(theme.rng, theme.shape, "int64", { mayRepeat: false });
  return { output, state: [indicesBelow(theme.rng, count, [count]), fractions(theme, [count])] };
}

const RECIPES = [
  [/^(b?add)?b?(mm|mv)$|^(addr|ger|outer|dot)$/, products],
  [
    /holesky|olve|^(inv|inverse|lstsq|ormqr|orgqr|householderProduct|pstrf|matrixPower|(s?log)?det|eig.*)$/,
    matrices,
  ],
  [/^(conv|xcorr)[23]$/, correlation],
  [/^(gather|scatter(Add)?|takeAlongDim|index(Add|Copy|Fill|Select))$/, byIndex],
  [/^einsum$/, contraction],
  [/^cross$/, shaped((theme) => ({ input: [side(theme) || 1, 3], other: [1, 3] }))],
  [
    /^cdist$/,
    shaped((theme) => ({ x1: [side(theme), theme.size() % 70], x2: [side(theme), theme.size() % 70] })),
  ],
  [
    /^(binaryCrossEntropy|bernoulli)$/,
    (theme) => ({ input: fractions(theme, theme.shape), target: fractions(theme, theme.shape) }),
  ],
  [
    /^multinomial(AliasSetup)?$/,
    (theme) => ({ input: fractions(theme, [side(theme)]), probs: fractions(theme, [side(theme)]) }),
  ],
  [/^multinomialAlias$/, aliasDraws],
  [/^(bincount|oneHot)$/, (theme) => ({ input: indicesBelow(theme.rng, 9, [side(theme, 2000)]) })],
  [
    /^(logS|s)oftmax$/,
    (theme) =>
      theme.rng.chance(0.3)
        ? {}
        : { input: theme.input([side(theme), side(theme), 8 + side(theme)]), dim: theme.rng.whole(0, 1) },
  ],
  [
    /^interpolate$/,
    (theme) => ({ input: theme.input([2, side(theme, 3), ...spaceOf(theme, theme.rng.whole(1, 3))]) }),
  ],
  [/^pad$/, (theme) => ({ pad: settings(theme, 2 * theme.rng.whole(1, 2), -1, 3) })],
  [/^conv(Transpose)?\dd$/, convolution],
  [/Pool\dd$/, pooling],
  [/^(layer|rms|group|batch)Norm$/, normalization],
  [/^(nllLoss|crossEntropy)$/, classLoss],
  [/^scaledDotProductAttention$/, attention],
  [/^linear$/, linear],
  [/^embedding$/, embedding],
];

export function recipeFor(theme, name) {
  return RECIPES.find(([pattern]) => pattern.test(name))?.[1](theme, name) ?? {};
}
