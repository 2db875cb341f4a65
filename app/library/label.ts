// Labels from code. They lie where a file's do, so whatever shows or saves those has these too.
import { coordinatesAt, EvenCoordinates, withLabels } from "../formats/labels.ts";
import { isComplex } from "../protocol/dtype.ts";
import { literal } from "../protocol/plain-text.ts";
import { counted } from "../text/numbers.ts";
import { copyOf } from "../torch/elements/copy.ts";
import { fromNested } from "../torch/elements/nested.ts";
import { ATTRIBUTES, COORDINATES, DIMENSIONS, objectAt, renewAttributes } from "../torch/labels.ts";
import { isPlainObject } from "../torch/members.ts";
import type { PublicTensor } from "../torch/methods.ts";
import { describe, plain, Tensor } from "../torch/tensor.ts";

type Names = readonly (string | null)[];

interface LabelOptions {
  /** A name for each dimension, or null. */
  readonly dims?: readonly (string | null)[];
  /** By a dimension's name, a text or a number for each of its indices. */
  readonly coords?: Readonly<Record<string, readonly string[] | readonly number[] | PublicTensor>>;
  /** Of the values. */
  readonly units?: string;
  /** Any other attributes. */
  readonly attrs?: Readonly<Record<string, unknown>>;
}

const OPTIONS = ["dims", "coords", "units", "attrs"];

function expected(what: string, value: unknown): TypeError {
  return new TypeError(`label: expected ${what}, but got ${describe(value)}`);
}

function checkedNames(dims: unknown, input: Tensor): Names {
  if (
    !Array.isArray(dims) ||
    !Array.from(dims).every((name) => name === null || (typeof name === "string" && name))
  )
    throw expected("dims to be a list of names, with null for a dimension that has none", dims);
  if (dims.length !== input.ndim)
    throw new RangeError(
      `label: dims has ${counted(dims.length, "name")}, but ${describe(input)} has ${counted(input.ndim, "dimension")}`,
    );
  return dims as Names;
}

/** A copy, so that the labels stay as they were given. */
function copiedCoordinates(name: string, value: unknown): Tensor | readonly string[] {
  if (value instanceof Tensor && value.ndim === 1 && !isComplex(value.dtype)) {
    const own = Object.entries(objectAt(value, ATTRIBUTES) ?? {}).filter(([key]) => key !== DIMENSIONS);
    return withLabels(copyOf(value, value.dtype, "cpu"), { attributes: own });
  }
  const items =
    Array.isArray(value) || ArrayBuffer.isView(value) ? Array.from(value as unknown[], plain) : [null];
  if (items.every((item) => typeof item === "string")) return Object.freeze(items);
  if (items.every((item) => typeof item === "number")) return fromNested(items, "float64");
  if (items.every((item) => typeof item === "bigint")) return fromNested(items, "int64");
  throw expected(
    `the coords of ${literal(name)} to be a list of texts, a list of numbers or a real vector`,
    value,
  );
}

function checkFits(name: string, { length }: { length: number }, names: Names, input: Tensor): void {
  if (!names.includes(name))
    throw new RangeError(
      `label: coords has ${literal(name)}, but the dimensions are named ${JSON.stringify(names)}`,
    );
  const dim = names.findIndex((each, dim) => each === name && input.sizes[dim] !== length);
  if (dim >= 0)
    throw new RangeError(
      `label: ${literal(name)} has ${counted(length, "coordinate")}, but dimension ${dim} of ${describe(input)} has size ${input.sizes[dim]}`,
    );
}

/**
 * Names a tensor's dimensions and says what their indices stand for, in xarray's words, and returns the same tensor. The
 * window [shows these labels](../../guides/labels.md), also on its slices and transposes. What is left out stays
 * as it was. Without `dims`, a tensor that has no names takes them from `coords`, if that has one for each dimension.
 * @example torch.label(torch.eye(2), { dims: ["query", "key"], coords: { key: ["a", " cat"] } }).shape // [2, 2]
 */
export function label(input: PublicTensor, options: LabelOptions): PublicTensor;
export function label(input: unknown, options: unknown): Tensor {
  if (!(input instanceof Tensor)) throw expected("a tensor", input);
  if (!isPlainObject(options)) throw expected(`an object with any of ${OPTIONS.join(", ")}`, options);
  const unknown = Object.keys(options).find((name) => !OPTIONS.includes(name));
  if (unknown !== undefined)
    throw new TypeError(`label: unknown option ${literal(unknown)}; it takes ${OPTIONS.join(", ")}`);
  const { dims, coords = {}, units, attrs = {} } = options;
  if (!isPlainObject(coords)) throw expected("coords to be an object, by the names of dimensions", coords);
  if (units !== undefined && typeof units !== "string") throw expected("units to be a string", units);
  if (!isPlainObject(attrs) || DIMENSIONS in attrs || COORDINATES in attrs)
    throw expected("attrs to be an object of other attributes", attrs);

  const before = objectAt(input, ATTRIBUTES) ?? {};
  const oldNames = objectAt(before, DIMENSIONS) as Names | undefined;
  const keys = Object.keys(coords);
  if (!dims && !oldNames && keys.length > 0 && keys.length !== input.ndim)
    throw new TypeError(`label: give dims, with a name or null for each dimension of ${describe(input)}`);
  const given = dims ?? oldNames ?? (keys.length > 0 ? keys : undefined);
  const names = given === undefined ? [] : checkedNames(given, input);

  const coordinates = new Map<string, () => unknown>();
  // A dimension keeps its coordinates under a new name.
  names.forEach((name, dim) => {
    const oldName = oldNames?.[dim];
    const kept = oldName ? coordinatesAt(before, oldName) : undefined;
    const isClear = names.every((other, place) => other !== name || oldNames?.[place] === oldName);
    if (name && kept && isClear)
      coordinates.set(name, kept instanceof EvenCoordinates ? kept.make : () => kept);
  });
  for (const name of keys) {
    const copy = copiedCoordinates(name, coords[name]);
    checkFits(name, copy instanceof Tensor ? { length: copy.sizes[0] } : copy, names, input);
    coordinates.set(name, () => copy);
  }
  renewAttributes(input, units === "" ? [COORDINATES, "units"] : [COORDINATES]);
  const dimensions = given === undefined ? undefined : names;
  return withLabels(input, { attributes: Object.entries(attrs), units, dimensions, coordinates });
}
