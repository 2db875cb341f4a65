// Cases for what reaches the addon without being a declared operation.
import { torch } from "../../../library/torch.ts";
import { REDUCTIONS } from "../../../protocol/scans.ts";
import { readExact } from "../../elements/read.ts";
import { ellipsis } from "../../indexing/items.ts";
import * as scans from "../../inspect-scans.ts";
import { readTile } from "../../inspect.ts";
import { inner } from "../fusion.ts";
import { Theme } from "./arguments.ts";
import { checkCase, checkFusion } from "./comparison.ts";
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

const UNARY = [
  "neg",
  "abs",
  "exp",
  "sqrt",
  "tanh",
  "floor",
  "square",
  "float",
  "double",
  "half",
  "int",
  "bool",
  "t",
];
const BINARY = ["add", "sub", "mul", "div", "pow", "maximum", "lt", "eq", "logicalAnd", "remainder"];
const REDUCTIONS = ["sum", "mean", "amax", "argmin", "var", "any", "logsumexp"];

/** Trees of methods, joined as lowered code joins them. */
function expressions(rng) {
  const theme = new Theme(rng);
  const input = () => theme.input(rng.chance(0.7) ? theme.shape : broadcastable(rng, theme.shape));
  const operand = (depth) => (rng.chance(0.2) ? theme.real() : tree(depth));
  const tree = (depth) => {
    if (depth <= 0) return input();
    const [first, rest] = [tree(depth - 1), rng.whole(0, depth - 1)];
    if (rng.chance(0.1)) return [first, rng.pick(REDUCTIONS), rng.whole(-1, 1), true];
    if (rng.chance(0.1)) return [first, "where", [tree(rest), "gt", 0], operand(rest)];
    return rng.chance(0.35) ? [first, rng.pick(UNARY)] : [first, rng.pick(BINARY), operand(rest)];
  };
  const args = [theme.tensor(theme.shape), rng.pick(["add", "add_", "mul_", "copy_"]), tree(rng.whole(1, 5))];
  const evaluate = (term) => (Array.isArray(term) ? inner(...term.map(evaluate)) : term);
  const run = ([target, last, formula]) => [target[last](evaluate(formula)), target];
  return checkFusion("expression", args, run);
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
    const kinds = rng.whole(1, 7);
    return (operand) => scans.findNonFinite(operand, after, kinds);
  },
  reduce(rng, shape) {
    const reducing = {
      dims: [...shape.keys()].filter(() => rng.chance(0.5)),
      reductions: REDUCTIONS.filter((name) => name === "sum" || rng.chance(0.5)),
      skipsNaN: rng.chance(0.5),
    };
    return (operand) => ({ result: scans.scanReductions(operand, reducing).result.then(readExact) });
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
