// A tensor's labels as the window gets them. None of the user's code runs, since a kernel does this in the midst of a cell.
import { coordinatesAt, EvenCoordinates } from "../formats/labels.ts";
import {
  type Coordinates,
  type DimensionLabels,
  type Labels,
  labelsAlong,
  TEXT_FILLER,
  withColumns,
} from "../protocol/labels.ts";
import { isComplex } from "../protocol/dtype.ts";
import type { ViewMetadata } from "../protocol/view.ts";
import { fromNested } from "../torch/elements/nested.ts";
import { toList } from "../torch/elements/read.ts";
import { ATTRIBUTES, DIMENSIONS, labelOwnerOf, objectAt } from "../torch/labels.ts";
import { spansIn } from "../torch/layout/spans.ts";
import { isProxied, ownValue } from "../torch/members.ts";
import { Tensor, viewOf } from "../torch/tensor.ts";
import { listAttributes } from "./list-attributes.ts";

/** More texts than this stay in the engine, and each is then cut to `LONGEST_TEXT`. */
const MOST_SENT_TEXTS = 512;
const LONGEST_TEXT = 80;

/** Gives a tensor's view, and keeps the tensor alive for as long as that is used. */
type Publish = (tensor: Tensor) => ViewMetadata;

function textsIn(value: unknown, count: number): string[] | undefined {
  if (isProxied(value) || !Array.isArray(value) || value.length !== count) return undefined;
  const texts = Array.from({ length: count }, (_, index) => ownValue(value, index));
  return texts.every((text) => typeof text === "string") ? texts : undefined;
}

/** A table's names for its last dimension. */
export function tableColumns(tensor: Tensor): string[] | undefined {
  return tensor.ndim > 0 ? textsIn(ownValue(tensor, "columns"), tensor.sizes.at(-1)!) : undefined;
}

/** By the list that they were made from, with which they last. */
const textRows = new WeakMap<object, Tensor | undefined>();

function asRows(texts: readonly string[]): Tensor {
  const width = Math.min(
    LONGEST_TEXT,
    texts.reduce((most, { length }) => Math.max(most, length), 1),
  );
  const units = new Uint16Array(texts.length * width).fill(TEXT_FILLER);
  texts.forEach((whole, row) => {
    const text = whole.length > width ? `${whole.slice(0, width - 1)}…` : whole;
    for (let place = 0; place < text.length; place++) units[row * width + place] = text.charCodeAt(place);
  });
  return viewOf(fromNested(units, null), [texts.length, width], [width, 1]);
}

function describeCoordinates(value: unknown, size: number, publish: Publish): Coordinates | undefined {
  if (value instanceof EvenCoordinates)
    return value.count === size ? { kind: "even", start: value.start, step: value.step } : undefined;
  if (value instanceof Tensor) {
    if (value.ndim !== 1 || value.sizes[0] !== size || isComplex(value.dtype)) return undefined;
    return { kind: "vector", view: publish(value), version: value.memory.currentVersion() };
  }
  if (!Array.isArray(value) || value.length !== size) return undefined;
  if (size > MOST_SENT_TEXTS && !textRows.has(value)) {
    const texts = textsIn(value, size);
    textRows.set(value, texts && asRows(texts));
  }
  const rows = textRows.get(value);
  if (rows) return rows.sizes[0] === size ? { kind: "text-rows", view: publish(rows) } : undefined;
  const texts = textsIn(value, size);
  return texts && { kind: "texts", texts };
}

function textAt(owner: object | undefined, name: string): string | undefined {
  const value = owner && ownValue(owner, name);
  return typeof value === "string" && value !== "" ? value : undefined;
}

function rises(coordinates: object): boolean | undefined {
  if (coordinates instanceof EvenCoordinates) return coordinates.step > 0;
  if (!(coordinates instanceof Tensor) || coordinates.sizes[0] < 2) return undefined;
  try {
    const [first, second] = toList(viewOf(coordinates, [2], coordinates.strides)) as number[];
    return second > first;
  } catch {
    // Damaged coordinates must not cost the tensor its place in the window.
    return undefined;
  }
}

function describeDimension(attributes: object, dim: number, size: number, publish: Publish): DimensionLabels {
  const name = textAt(objectAt(attributes, DIMENSIONS), String(dim));
  if (name === undefined) return {};
  const value = coordinatesAt(attributes, name);
  const coordinates = value && describeCoordinates(value, size, publish);
  if (!coordinates) return { name };
  const own = objectAt(value, ATTRIBUTES);
  const units = value instanceof EvenCoordinates ? value.units : textAt(own, "units");
  const isLatitude = /^lat(itude)?$/i.test(name) || /^degrees?_?N(orth)?$/i.test(units ?? "");
  const runsNorth = isLatitude ? rises(value) : undefined;
  return { name, coordinates, units, calendar: textAt(own, "calendar"), runsNorth };
}

/** Whatever does not fit its shape is left out. */
function ownLabels(tensor: Tensor, publish: Publish): Labels | undefined {
  const [attributes, columns] = [objectAt(tensor, ATTRIBUTES), tableColumns(tensor)];
  const names = objectAt(attributes, DIMENSIONS);
  const isNamed = Array.isArray(names) && names.length === tensor.ndim;
  const labels = attributes && {
    dimensions: tensor.sizes.map((size, dim) =>
      isNamed ? describeDimension(attributes, dim, size, publish) : {},
    ),
    units: textAt(attributes, "units"),
    attributes: listAttributes(attributes),
  };
  return columns && !labels?.dimensions.at(-1)!.coordinates
    ? withColumns(labels, tensor.ndim, columns)
    : labels;
}

/** Undefined for a tensor that has none, and is no view of one that has. */
export function describeLabels(tensor: Tensor, publish: Publish): Labels | undefined {
  const owner = labelOwnerOf(tensor);
  const labels = ownLabels(owner, publish);
  if (!labels || owner === tensor) return labels;
  const dimensions = spansIn(owner, tensor).map((span) =>
    span ? labelsAlong(labels.dimensions[span.dim], span) : {},
  );
  return { ...labels, dimensions };
}
