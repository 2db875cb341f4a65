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
  constructor(dice) {
    this.dice = dice;
    this.shape = randomShape(dice);
    const side = randomSize(dice) % 70;
    if (dice.chance(0.25))
      this.shape = [...dice.list(dice.pick([0, 0, 1, 2]), () => dice.whole(1, 3)), side, side];
    this.dtype = randomType(dice);
  }

  size() {
    return this.dice.pick(this.shape) ?? 1;
  }

  /** A shape that could be a multiple of the theme's, were that large, is a product with it. */
  nearShape() {
    const { dice, shape } = this;
    const other = (size = this.size()) => (dice.chance(0.5) && size <= 70 ? size : dice.whole(1, 4));
    return dice.pick([
      () => shape,
      () => shape,
      () => shape,
      () => broadcastable(dice, shape),
      () => [this.size()],
      () => shape.slice(0, -1),
      () => [...shape.slice(0, -2), ...shape.slice(-1), other()],
      () => [...shape.slice(0, -1), other()],
      () => dice.list(dice.whole(0, 3), () => other()),
    ])();
  }

  tensor(shape = this.nearShape(), options = {}) {
    const { dice } = this;
    return new Draft(dice, shape, dice.chance(0.9) ? this.dtype : randomType(dice), {
      mayRepeat: false,
      ...options,
    });
  }

  /** One that is only read. */
  input(shape, options) {
    return this.tensor(shape, { mayRepeat: true, ...options });
  }

  whole() {
    const { dice } = this;
    if (dice.chance(0.02)) return dice.pick(WILD_WHOLES);
    return dice.chance(0.15) ? this.size() % 300 : dice.pick([0, 0, 1, 1, 1, 2, 2, 3, 4, 5, -1, -1, -2, -7]);
  }

  wholes() {
    const { dice, shape } = this;
    return dice.pick([
      () => this.whole(),
      () => dice.shuffled(shape),
      () => dice.shuffled([...shape.keys()]).slice(dice.chance(0.5) ? 0 : dice.whole(0, shape.length)),
      () => dice.list(dice.chance(0.5) ? shape.length : dice.whole(0, 3), () => dice.whole(-1, 3)),
    ])();
  }

  real() {
    return this.dice.pick(this.dice.chance(0.05) ? WILD_REALS : REALS);
  }
}

function tensorFor(theme, name, isFirst) {
  const { dice } = theme;
  const shape = isFirst ? theme.shape : theme.nearShape();
  if (/^(index|indices|sorter|repeats)$/.test(name)) return indicesBelow(dice, theme.size(), shape);
  if (/mask|condition/i.test(name)) return new Draft(dice, shape, "bool");
  if (/pivots/i.test(name))
    return new Draft(dice, shape, "int32", { value: () => dice.whole(1, theme.shape.at(-1) ?? 1) });
  return isFirst ? theme.tensor(shape) : theme.input(shape);
}

/** Ways to make a value for a parameter, by the words with which it says what it expects. */
function makersFor(theme, { name, expected }, isFirst) {
  const { dice } = theme;
  const tensor = () => tensorFor(theme, name, isFirst);
  const words = [...expected.matchAll(/"([^"]+)"/g)].map(([, word]) => word);
  return [
    [/tensor\b/, tensor],
    [
      /tensors/,
      () => dice.list(dice.whole(1, 3), () => theme.input(dice.chance(0.8) ? theme.shape : undefined)),
    ],
    [/whole number\b|a count/, () => theme.whole()],
    [/whole numbers|sizes/, () => theme.wholes()],
    [/(a|or) number|numbers above/, () => theme.real()],
    [/^numbers$/, tensor],
    [/true/, () => dice.chance(0.5)],
    [/float32|tensor class/, () => randomType(dice)],
    [/a function/, () => (element) => element],
    [/"/, () => dice.pick(words)],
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
  const { dice } = theme;
  const args = {};
  const leftOut = dice.pick([0.3, 0.7, 1]);
  parameters.forEach((parameter, place) => {
    const { name, arity } = parameter;
    if (name in given) return void (given[name] !== undefined && (args[name] = given[name]));
    const makers = makersFor(theme, parameter, place === 0);
    if (makers.length === 0 || (arity === "optional" && dice.chance(leftOut))) return;
    const value = dice.pick(makers)();
    if (value instanceof Draft || arity !== "optional" || isTaken(parameter, value)) args[name] = value;
  });
  return args;
}
