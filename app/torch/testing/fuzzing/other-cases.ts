// Cases for what reaches the addon without being a declared operation.
import { torch } from "../../index.ts";
import { ellipsis } from "../../indexing/items.ts";
import * as scans from "../../inspect-scans.ts";
import { readTile } from "../../inspect.ts";
import { countOf } from "../../layout/shape.ts";
import { binaryOperators, fuse, fuseInto, compoundOperators, settled, Deferred } from "../../operators.ts";
import { Theme } from "./arguments.ts";
import { checkCase } from "./comparison.ts";
import { Draft, broadcastable, indicesBelow, randomShape, randomType } from "./drafts.ts";

function randomIndices(dice, shape) {
  if (dice.chance(0.1)) return [new Draft(dice, shape.slice(0, dice.whole(1, 5)), "bool")];
  const listed = dice.list(dice.whole(1, 2), () => dice.whole(0, 4));
  const indices = shape.slice(0, dice.whole(0, 6)).map((size) => {
    const bound = () => (dice.chance(0.4) ? null : dice.whole(-size - 2, size + 2));
    return dice.pick([
      () => dice.whole(-size, size),
      () => torch.keep(dice.whole(-size, size)),
      () => torch.slice(bound(), bound(), dice.pick([1, 2, -1, -3, 2 ** 40])),
      () => torch.slice(),
      () => dice.list(listed.at(-1), () => dice.whole(-size, size - 1)),
      () => indicesBelow(dice, size, broadcastable(dice, listed)),
      () => new Draft(dice, [size], "bool"),
    ])();
  });
  return dice.chance(0.2)
    ? indices.toSpliced(dice.whole(0, indices.length), 0, dice.pick([null, "..."]))
    : indices;
}

function indexing(dice) {
  const theme = new Theme(dice);
  const args = [theme.tensor(theme.shape), randomIndices(dice, theme.shape), theme.real()];
  return checkCase("indexing", args, ([tensor, given, number]) => {
    const indices = given.map((index) => (index === "..." ? ellipsis : index));
    const read = torch.tensor(tensor.get(...indices));
    const written = tensor
      .set(indices, torch.arange(read.numel()).reshape(read.shape).to(tensor.dtype))
      .clone();
    return [read, written, tensor.set(indices, Math.abs(Math.trunc(number)) % 2 || 0)];
  });
}

/** On the views, the operators are joined as lowered code would join them. On the copies, each runs alone. */
function expressions(dice) {
  const theme = new Theme(dice);
  theme.dtype = dice.pick(["float32", "float64"]);
  // A smaller expression is never joined.
  while (countOf(theme.shape) < 257) theme.shape = randomShape(dice);
  const leaf = () =>
    dice.chance(0.2)
      ? theme.real()
      : theme.input(dice.chance(0.7) ? theme.shape : broadcastable(dice, theme.shape));
  const operator = () => dice.pick(["+", "-", ".*", "/"]);
  const tree = (depth) =>
    depth === 0
      ? [theme.input(theme.shape), operator(), leaf()]
      : dice.chance(0.15)
        ? [tree(depth - 1), "**", dice.pick([2, 0.5])]
        : [tree(dice.whole(0, depth - 1)), operator(), dice.chance(0.5) ? leaf() : tree(depth - 1)];
  const args = [theme.tensor(theme.shape), operator(), tree(dice.whole(0, 4))];
  return checkCase("expression", args, ([target, last, formula], layout) => {
    const evaluate = (term) => {
      if (!Array.isArray(term)) return term;
      const [left, right] = [evaluate(term[0]), evaluate(term[2])];
      const joined = layout === "strided" ? fuse(term[1], left, right)?.wait() : undefined;
      return joined ?? binaryOperators[term[1]](settled(left), settled(right));
    };
    const [apart, right] = [settled(evaluate(formula)), evaluate(formula)];
    if (!(right instanceof Deferred && fuseInto(last, target, right)))
      compoundOperators[last](target, settled(right));
    return [apart, target];
  });
}

function optimizers(dice) {
  const theme = new Theme(dice);
  theme.dtype = dice.pick(["float32", "float64"]);
  const name = dice.pick(["SGD", "Adam", "AdamW"]);
  const own = name === "SGD" ? { momentum: dice.pick([0, 0.5]) } : { amsgrad: dice.chance(0.5) };
  const settings = { lr: 0.5, weightDecay: dice.pick([0, 0.25]), maximize: dice.chance(0.5), ...own };
  return checkCase(
    name,
    [theme.tensor(theme.shape), theme.tensor(theme.shape), settings],
    ([weight, gradient]) => {
      const optimizer = torch.optim[name]([weight.requiresGrad_()], settings);
      weight.grad = gradient;
      optimizer.step();
      optimizer.step();
      return weight;
    },
  );
}

function resizing(dice) {
  const theme = new Theme(dice);
  const lengths = dice.list(4, () => dice.pick([0, 1, 5, 100, 130, 2000, 2100]));
  return checkCase(
    "resizing",
    [theme.tensor(theme.shape), lengths],
    ([tensor]) => {
      for (const length of lengths) {
        const storage = tensor.storage().resize_(length);
        storage.fill_(1);
      }
      return tensor.clone();
    },
    { isCompared: false },
  );
}

/** Each is given the dice and a shape, and gives what starts it on an operand. */
const SCANS = {
  tile: () => (operand) => ({ result: readTile(operand) }),
  statistics: () => scans.scanStatistics,
  histogram(dice) {
    const isEven = dice.chance(0.5);
    let edge = -3;
    const edges = dice.list(
      dice.pick([2, 3, 20, 300]),
      () => (edge += isEven ? 0.125 : dice.fraction() + 0.001),
    );
    return (operand) => scans.scanHistogram(operand, edges);
  },
  percentiles(dice) {
    const fractions = dice.list(dice.whole(1, 4), () => dice.pick([0, 1, dice.fraction()]));
    return (operand) => scans.scanPercentiles(operand, fractions);
  },
  overview(dice, shape) {
    const bins = shape.map((size) => dice.pick([1, 2, 3, dice.whole(1, size + 1)]));
    return (operand) => scans.scanOverview(operand, bins);
  },
  nonFinite(dice, shape) {
    const after = dice.chance(0.3) ? null : shape.map((size) => dice.whole(0, size - 1));
    return (operand) => scans.findNonFinite(operand, after);
  },
  difference: () => (operand) => scans.scanDifference(operand, { absolute: 0.25, relative: 0.5 }),
};

const scanning = (name) => (dice) => {
  const shape = randomShape(dice);
  const start = SCANS[name](dice, shape);
  const drafts = dice.list(
    name === "difference" ? 2 : dice.whole(1, 2),
    () => new Draft(dice, shape, randomType(dice)),
  );
  return checkCase(name, drafts, ([tensor, minus]) => start({ ...tensor.cdata, minus: minus?.cdata }).result);
};

export const OTHER_CASES = [
  ...Object.entries({ indexing, expressions, optimizers, resizing }),
  ...Object.keys(SCANS).map((name) => [`scan ${name}`, scanning(name)]),
];
