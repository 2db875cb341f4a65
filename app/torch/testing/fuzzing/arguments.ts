// Random arguments for any signature, from what its parameters say they take.
import { REFUSED } from "../../declaration/parameters.ts";
import {
  Draft,
  broadcastable,
  indicesBelow,
  randomShape,
  randomSize,
  randomType,
  withTensors,
} from "./drafts.ts";

const REALS = [0, 1, 2, -1, 0.5, 0.25, 3, -2.5, 7, 0.1];
const WILD_REALS = [NaN, Infinity, -Infinity, 1e300, -0];
const WILD_WHOLES = [2 ** 40, -(2 ** 40), 2 ** 53, 33];

/** The tensors of one call mostly share a shape and a type, or else few calls would be accepted. */
export class Theme {
  constructor(rng) {
    this.rng = rng;
    this.shape = randomShape(rng);
    const side = randomSize(rng) % 70;
    if (rng.chance(0.25))
      this.shape = [...rng.list(rng.pick([0, 0, 1, 2]), () => rng.whole(1, 3)), side, side];
    this.dtype = randomType(rng);
  }

  size() {
    return this.rng.pick(this.shape) ?? 1;
  }

  /** A shape that could be a multiple of the theme's, were that large, is a product with it. */
  nearShape() {
    const { rng, shape } = this;
    const other = (size = this.size()) => (rng.chance(0.5) && size <= 70 ? size : rng.whole(1, 4));
    return rng.pick([
      () => shape,
      () => shape,
      () => shape,
      () => broadcastable(rng, shape),
      () => [this.size()],
      () => shape.slice(0, -1),
      () => [...shape.slice(0, -2), ...shape.slice(-1), other()],
      () => [...shape.slice(0, -1), other()],
      () => rng.list(rng.whole(0, 3), () => other()),
    ])();
  }

  tensor(shape = this.nearShape(), options = {}) {
    const { rng } = this;
    return new Draft(rng, shape, rng.chance(0.9) ? this.dtype : randomType(rng), {
      mayRepeat: false,
      ...options,
    });
  }

  /** One that is only read. */
  input(shape, options) {
    return this.tensor(shape, { mayRepeat: true, ...options });
  }

  whole() {
    const { rng } = this;
    if (rng.chance(0.02)) return rng.pick(WILD_WHOLES);
    return rng.chance(0.15) ? this.size() % 300 : rng.pick([0, 0, 1, 1, 1, 2, 2, 3, 4, 5, -1, -1, -2, -7]);
  }

  wholes() {
    const { rng, shape } = this;
    return rng.pick([
      () => this.whole(),
      () => rng.shuffled(shape),
      () => rng.shuffled([...shape.keys()]).slice(rng.chance(0.5) ? 0 : rng.whole(0, shape.length)),
      () => rng.list(rng.chance(0.5) ? shape.length : rng.whole(0, 3), () => rng.whole(-1, 3)),
    ])();
  }

  real() {
    return this.rng.pick(this.rng.chance(0.05) ? WILD_REALS : REALS);
  }
}

function tensorFor(theme, name, isFirst) {
  const { rng } = theme;
  const shape = isFirst ? theme.shape : theme.nearShape();
  if (/^(index|indices|sorter|repeats)$/.test(name)) return indicesBelow(rng, theme.size(), shape);
  if (/mask|condition/i.test(name)) return new Draft(rng, shape, "bool");
  if (/pivots/i.test(name))
    return new Draft(rng, shape, "int32", { value: () => rng.whole(1, theme.shape.at(-1) ?? 1) });
  return isFirst ? theme.tensor(shape) : theme.input(shape);
}

/** Ways to make a value for a parameter, by the words with which it says what it expects. */
function makersFor(theme, { name, expected }, isFirst) {
  const { rng } = theme;
  const tensor = () => tensorFor(theme, name, isFirst);
  const words = [...expected.matchAll(/"([^"]+)"/g)].map(([, word]) => word);
  return [
    [/tensor\b/, tensor],
    [
      /tensors/,
      () => rng.list(rng.whole(1, 3), () => theme.input(rng.chance(0.8) ? theme.shape : undefined)),
    ],
    [/whole number\b|a count/, () => theme.whole()],
    [/whole numbers|sizes/, () => theme.wholes()],
    [/(a|or) number|numbers above/, () => theme.real()],
    [/^numbers$/, tensor],
    [/true/, () => rng.chance(0.5)],
    [/float32|tensor class/, () => randomType(rng)],
    [/a function/, () => (element) => element],
    [/"/, () => rng.pick(words)],
  ].flatMap(([pattern, make]) => (pattern.test(expected) ? [make] : []));
}

function isTaken(parameter, value) {
  try {
    return parameter.read(withTensors(value, (draft) => draft.strided())) !== REFUSED;
  } catch {
    return false;
  }
}

/** By name. Those in `given` are kept, and are left out if they are undefined. */
export function randomArguments(theme, parameters, given = {}) {
  const { rng } = theme;
  const args = {};
  const leftOut = rng.pick([0.3, 0.7, 1]);
  parameters.forEach((parameter, place) => {
    const { name, arity } = parameter;
    if (name in given) return void (given[name] !== undefined && (args[name] = given[name]));
    const makers = makersFor(theme, parameter, place === 0);
    if (makers.length === 0 || (arity === "optional" && rng.chance(leftOut))) return;
    const value = rng.pick(makers)();
    if (value instanceof Draft || arity !== "optional" || isTaken(parameter, value)) args[name] = value;
  });
  return args;
}
