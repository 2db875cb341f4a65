// Cases for what reaches the addon without being a declared operation.
import { elementCount } from "../../../protocol/view-geometry.ts";
import { torch } from "../../../library/torch.ts";
import { ellipsis } from "../../indexing/items.ts";
import * as scans from "../../inspect-scans.ts";
import { readTile } from "../../inspect.ts";
import { binaryOperators, fuse, fuseInto, compoundOperators, settled, Deferred } from "../../operators.ts";
import { Theme } from "./arguments.ts";
import { checkCase } from "./comparison.ts";
import { Draft, broadcastable, indicesBelow, randomShape, randomType } from "./drafts.ts";

function randomIndices(rng, shape) {
  if (rng.chance(0.1)) return [new Draft(rng, shape.slice(0, rng.whole(1, 5)), "bool")];
  const listed = rng.list(rng.whole(1, 2), () => rng.whole(0, 4));
  const indices = shape.slice(0, rng.whole(0, 6)).map((size) => {
    const bound = () => (rng.chance(0.4) ? null : rng.whole(-size - 2, size + 2));
    return rng.pick([
      () => rng.whole(-size, size),
      () => torch.keep(rng.whole(-size, size)),
      () => torch.slice(bound(), bound(), rng.pick([1, 2, -1, -3, 2 ** 40])),
      () => torch.slice(),
      () => rng.list(listed.at(-1), () => rng.whole(-size, size - 1)),
      () => indicesBelow(rng, size, broadcastable(rng, listed)),
      () => new Draft(rng, [size], "bool"),
    ])();
  });
  return rng.chance(0.2)
    ? indices.toSpliced(rng.whole(0, indices.length), 0, rng.pick([null, "..."]))
    : indices;
}

function indexing(rng) {
  const theme = new Theme(rng);
  const args = [theme.tensor(theme.shape), randomIndices(rng, theme.shape), theme.real()];
  return checkCase("indexing", args, ([tensor, given, number]) => {
    const indices = given.map((index) => (index === "..." ? ellipsis : index));
    const read = torch.tensor(tensor.get(...indices), { device: tensor.device });
    const written = tensor
      .set(indices, torch.arange(read.numel()).reshape(read.shape).to(tensor.dtype))
      .clone();
    return [read, written, tensor.set(indices, Math.abs(Math.trunc(number)) % 2 || 0)];
  });
}

/** On the views, the operators are joined as lowered code would join them. On the copies, each runs alone. */
function expressions(rng) {
  const theme = new Theme(rng);
  theme.dtype = rng.pick(["float32", "float64"]);
  // A smaller expression is never joined.
  while (elementCount(theme.shape) < 257) theme.shape = randomShape(rng);
  const leaf = () =>
    rng.chance(0.2)
      ? theme.real()
      : theme.input(rng.chance(0.7) ? theme.shape : broadcastable(rng, theme.shape));
  const operator = () => rng.pick(["+", "-", ".*", "/"]);
  const tree = (depth) =>
    depth === 0
      ? [theme.input(theme.shape), operator(), leaf()]
      : rng.chance(0.15)
        ? [tree(depth - 1), "**", rng.pick([2, 0.5])]
        : [tree(rng.whole(0, depth - 1)), operator(), rng.chance(0.5) ? leaf() : tree(depth - 1)];
  const args = [theme.tensor(theme.shape), operator(), tree(rng.whole(0, 4))];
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

function optimizers(rng) {
  const theme = new Theme(rng);
  theme.dtype = rng.pick(["float32", "float64"]);
  const name = rng.pick(["SGD", "Adam", "AdamW"]);
  const own = name === "SGD" ? { momentum: rng.pick([0, 0.5]) } : { amsgrad: rng.chance(0.5) };
  const settings = { lr: 0.5, weightDecay: rng.pick([0, 0.25]), maximize: rng.chance(0.5), ...own };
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

function resizing(rng) {
  const theme = new Theme(rng);
  const lengths = rng.list(4, () => rng.pick([0, 1, 5, 100, 130, 2000, 2100]));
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

/** Each is given the rng and a shape, and gives what starts it on an operand. */
const SCANS = {
  tile: () => (operand) => ({ result: readTile(operand) }),
  statistics: () => scans.scanStatistics,
  histogram(rng) {
    const isEven = rng.chance(0.5);
    let edge = -3;
    const edges = rng.list(
      rng.pick([2, 3, 20, 300]),
      () => (edge += isEven ? 0.125 : rng.fraction() + 0.001),
    );
    return (operand) => scans.scanHistogram(operand, edges);
  },
  percentiles(rng) {
    const fractions = rng.list(rng.whole(1, 4), () => rng.pick([0, 1, rng.fraction()]));
    return (operand) => scans.scanPercentiles(operand, fractions);
  },
  overview(rng, shape) {
    const bins = shape.map((size) => rng.pick([1, 2, 3, rng.whole(1, size + 1)]));
    return (operand) => scans.scanOverview(operand, bins);
  },
  nonFinite(rng, shape) {
    const after = rng.chance(0.3) ? null : shape.map((size) => rng.whole(0, size - 1));
    return (operand) => scans.findNonFinite(operand, after);
  },
  difference: () => (operand) => scans.scanDifference(operand, { absolute: 0.25, relative: 0.5 }),
};

const scanning = (name) => (rng) => {
  const shape = randomShape(rng);
  const start = SCANS[name](rng, shape);
  const drafts = rng.list(
    name === "difference" ? 2 : rng.whole(1, 2),
    () => new Draft(rng, shape, randomType(rng)),
  );
  return checkCase(name, drafts, ([tensor, minus]) => start({ ...tensor.cdata, minus: minus?.cdata }).result);
};

export const OTHER_CASES = [
  ...Object.entries({ indexing, expressions, optimizers, resizing }),
  ...Object.keys(SCANS).map((name) => [`scan ${name}`, scanning(name)]),
];
