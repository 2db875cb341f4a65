import { rgb } from "d3-color";
import { mapNamed, NAMED_MAPS } from "../../drawing/named-maps.ts";
import {
  type Limits,
  MAX_BINS,
  type Scale,
  SCALES,
  type Series,
  type Shading,
} from "../../protocol/figure.ts";
import { isPlainObject } from "../../torch/members.ts";
import { describe } from "../../torch/tensor.ts";
import { labelOf, numberOf, vectorOf } from "./values.ts";

export type Readers = Record<string, (value: unknown, name: string) => unknown>;
export type Read<All extends Readers> = { [Name in keyof All]?: ReturnType<All[Name]> };

function refuse(name: string, expected: string, value: unknown): never {
  throw new TypeError(`expected ${name} to be ${expected}, but got ${describe(value)}`);
}

function text(value: unknown, name: string): string {
  return typeof value === "string" ? labelOf(value) : refuse(name, "text", value);
}

function finite(value: unknown, name: string): number {
  const number = numberOf(value, name);
  return Number.isFinite(number) ? number : refuse(name, "finite", number);
}

function scale(value: unknown, name: string): Scale {
  return SCALES.find((each) => each === value) ?? refuse(name, '"linear" or "log"', value);
}

function limits(value: unknown, name: string): Limits {
  if (!Array.isArray(value) || value.length !== 2) refuse(name, "[low, high]", value);
  const [low, high] = Array.from(value, (end) => (end == null ? null : finite(end, `an end of ${name}`)));
  return (low ?? -Infinity) < (high ?? Infinity)
    ? [low, high]
    : refuse(name, "[low, high] with low below high", [low, high]);
}

function colour(value: unknown, name: string): string {
  const parsed = typeof value === "string" ? rgb(value) : undefined;
  return parsed?.displayable()
    ? parsed.formatHex()
    : refuse(name, 'a CSS colour such as "red" or "#3f8fe4"', value);
}

const SHADING_OPTIONS = {
  cmap: (value, name): string =>
    typeof value === "string" && mapNamed(value)
      ? value
      : refuse(name, `one of ${Object.keys(NAMED_MAPS).join(", ")}, perhaps with "_r"`, value),
  vmin: finite,
  vmax: finite,
} satisfies Readers;

export const CHART_OPTIONS = {
  title: text,
  xlabel: text,
  ylabel: text,
  xscale: scale,
  yscale: scale,
  xlim: limits,
  ylim: limits,
  labels: (value, name): string[] =>
    Array.isArray(value)
      ? Array.from(value, (label) => text(label, "a label"))
      : refuse(name, "an array of text", value),
  color: (value, name): string | string[] =>
    Array.isArray(value) ? Array.from(value, (each) => colour(each, name)) : colour(value, name),
} satisfies Readers;

export const SCATTER_OPTIONS = { ...CHART_OPTIONS, c: vectorOf, ...SHADING_OPTIONS };

export const HIST_OPTIONS = {
  ...CHART_OPTIONS,
  bins: (value, name): number => {
    const count = numberOf(value, name);
    return Number.isInteger(count) && count >= 1 && count <= MAX_BINS
      ? count
      : refuse(name, `a whole number from 1 to ${MAX_BINS}`, count);
  },
  range: limits,
  density: (value, name): boolean =>
    typeof value === "boolean" ? value : refuse(name, "true or false", value),
} satisfies Readers;

export const IMAGE_OPTIONS = { title: text, ...SHADING_OPTIONS };

/** What the `color` option gives a series. One that is past the end of a list keeps the colour of its place. */
export function chosenColour(
  color: string | readonly string[] | undefined,
  index: number,
): Pick<Series, "colour"> {
  const chosen = typeof color === "string" ? color : color?.at(index);
  return chosen === undefined ? {} : { colour: chosen };
}

/** Checks the options that are given, and lays them over the earlier ones. */
export function readOptions<All extends Readers>(
  readers: All,
  given: unknown,
  earlier: Read<All>,
): Read<All> {
  if (given === undefined) return earlier;
  if (!isPlainObject(given))
    throw new TypeError(`expected options such as { title: "Loss" }, but got ${describe(given)}`);
  const options: Record<string, unknown> = { ...earlier };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(readers, name))
      throw new TypeError(`unknown option "${name}". The options are ${Object.keys(readers).join(", ")}`);
    if (value !== undefined) options[name] = readers[name](value, name);
  }
  for (const axis of ["x", "y"]) {
    const ends = options[`${axis}lim`] as Limits | undefined;
    if (options[`${axis}scale`] === "log" && ends?.some((end) => end !== null && end <= 0))
      refuse(`${axis}lim`, "above zero on a logarithmic axis", ends);
  }
  const { vmin = -Infinity, vmax = Infinity } = options as Shading;
  if (vmin >= vmax) throw new RangeError(`expected vmin to be below vmax, but got ${vmin} and ${vmax}`);
  return options as Read<All>;
}
