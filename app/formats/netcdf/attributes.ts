// A NetCDF file's attributes, and the labels that they and its dimensions give a variable.
import { isComplex } from "../../protocol/dtype.ts";
import { toList } from "../../torch/elements/read.ts";
import { areEqual } from "../../torch/layout/shape.ts";
import { reshape } from "../../torch/operations/reshaping.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { COORDINATES, DIMENSIONS, ENCODING, MEMBERS, withLabels } from "../labels.ts";

/** Conventions keep only short lists in attributes, and each of NetCDF's markers costs a comparison for each element. */
const MOST_NUMBERS = 1024;

export type Attributes = ReadonlyMap<string, unknown>;

export interface Dimension {
  readonly name: string;
  readonly isUnlimited: boolean;
  length: number;
  /** Set if it has a coordinate variable, which `values` is once that has been read. */
  coordinate?: { values?: unknown };
}

/** The real numbers in an attribute, if that is what it holds. */
export function numbersIn(attribute: unknown): (number | bigint)[] | undefined {
  if (!(attribute instanceof Tensor) || isComplex(attribute.dtype) || attribute.dtype === "bool")
    return undefined;
  if (attribute.numel() > MOST_NUMBERS) return undefined;
  return toList(reshape(attribute, [attribute.numel()])) as (number | bigint)[];
}

function simplified(value: unknown): unknown {
  if (value instanceof Tensor) return areEqual(value.sizes, [1]) ? viewOf(value, [], []) : value;
  return Array.isArray(value) && value.length === 1 ? (value[0] as unknown) : value;
}

/** NetCDF stores every attribute as a list, so one of a single item is that item. */
export function shownAttributes(stored: Iterable<readonly [string, unknown]>): Attributes {
  // A name that labels need gets another underscore, and so does each name that this would then replace.
  const isReserved = (name: string): boolean =>
    [DIMENSIONS, COORDINATES, ENCODING, MEMBERS].includes(name.replace(/^_+(?=__)/, ""));
  return new Map(
    Array.from(stored, ([name, value]) => [isReserved(name) ? `_${name}` : name, simplified(value)]),
  );
}

/** Moves some attributes under one name, with other facts about how the value was stored. */
export function setAside(attributes: Attributes, names: readonly string[], facts: object = {}): Attributes {
  const moved = [...attributes].filter(([name]) => names.includes(name));
  const encoding = { ...Object.fromEntries(moved), ...facts };
  const kept = new Map([...attributes].filter(([name]) => !names.includes(name)));
  return Object.keys(encoding).length > 0 ? kept.set(ENCODING, encoding) : kept;
}

/** A group's attributes, with the dimensions that it defines. `internal` and `facts` are as for `setAside`. */
export function groupAttributes(
  own: Attributes,
  dimensions: readonly Dimension[],
  internal: readonly string[] = [],
  facts: object = {},
): Attributes {
  const unlimited = dimensions.filter(({ isUnlimited }) => isUnlimited).map(({ name }) => name);
  const all = setAside(own, internal, {
    ...(unlimited.length > 0 && { unlimited_dims: unlimited }),
    ...facts,
  });
  const lengths = Object.fromEntries(dimensions.map(({ name, length }) => [name, length]));
  return dimensions.length > 0 ? new Map([...all, [DIMENSIONS, lengths]]) : all;
}

/** Gives a variable's value its labels. A string can carry none, so what is returned for it is its group's to keep. */
export function label(value: unknown, attributes: Attributes, dimensions: readonly Dimension[]): Attributes {
  const names = dimensions.length > 0 ? dimensions.map(({ name }) => name) : undefined;
  if (!(value instanceof Object)) return names ? new Map([...attributes, [DIMENSIONS, names]]) : attributes;
  const coordinates = dimensions.flatMap(({ name, coordinate }) =>
    coordinate ? [[name, (): unknown => coordinate.values] as const] : [],
  );
  withLabels(value, { attributes, dimensions: names, coordinates });
  return new Map();
}
