// The attributes by which xarray, NCZarr, OME-NGFF and Kindling's own writer say more of an array.
import { isFloating } from "../../protocol/dtype.ts";
import { isObject, ownValue } from "../../torch/members.ts";
import { Tensor } from "../../torch/tensor.ts";
import { DIMENSIONS, evenCoordinates, withLabels } from "../labels.ts";
import { ATTRIBUTES, METADATA, withHidden } from "../members.ts";
import { objectIn, type Json } from "../json.ts";
import { listIn } from "./json.ts";
import { isUnnamed, ORIGINAL_NAMES } from "./names.ts";
import type { ZarrNode } from "./nodes.ts";

export const ARRAY_DIMENSIONS = "_ARRAY_DIMENSIONS";
export const FILL_VALUE = "_FillValue";

type Names = (string | null)[];

function namesIn(value: unknown, rank: number): Names | undefined {
  if (!Array.isArray(value) || value.length !== rank) return undefined;
  return value.every((name) => name === null || typeof name === "string") ? (value as Names) : undefined;
}

function dimensionsOf({ metadata, attributes }: ZarrNode): Names | undefined {
  const nczarr = objectIn(attributes._nczarr_array ?? metadata._NCZARR_ARRAY ?? metadata._nczarr_array);
  const references = listIn(nczarr.dimension_references ?? nczarr.dimrefs).map((path) =>
    typeof path === "string" ? path.split("/").at(-1) : null,
  );
  return [metadata.dimension_names, attributes[ARRAY_DIMENSIONS], references]
    .map((names) => namesIn(names, listIn(metadata.shape).length))
    .find(Boolean);
}

/** xarray keeps its marker of missing values as Zarr 2's fill value, and in Zarr 3 has a float's bytes as base64. */
function markerOf({ version, metadata, attributes }: ZarrNode, { dtype }: Tensor): unknown {
  const marker = attributes[FILL_VALUE];
  if (version === 3) {
    const isPacked = isFloating(dtype) && typeof marker === "string" && /^[\w+/]{11}=$/.test(marker);
    return isPacked ? Buffer.from(marker, "base64").readDoubleLE() : undefined;
  }
  const { fill_value: fill } = metadata;
  if (marker !== undefined || !attributes[ARRAY_DIMENSIONS] || typeof fill === "object") return undefined;
  return typeof fill === "string" ? Number(fill) : fill;
}

/** All that a node's own metadata says of its value. */
export function attributesOf(node: ZarrNode, value: unknown): Map<string, unknown> {
  const attributes = new Map(Object.entries(node.attributes));
  if (!node.isArray) {
    attributes.delete(ORIGINAL_NAMES);
    return attributes;
  }
  const marker = value instanceof Tensor ? markerOf(node, value) : undefined;
  if (marker !== undefined) attributes.set(FILL_VALUE, marker);
  const names = dimensionsOf(node)?.map((name) => (name && !isUnnamed(name) ? name : null));
  if (names) attributes.delete(ARRAY_DIMENSIONS);
  if (names?.some(Boolean)) attributes.set(DIMENSIONS, names);
  return attributes;
}

export function withAttributes(value: object, attributes: Map<string, unknown>): void {
  const metadata = attributes.get(METADATA);
  if (isObject(metadata) && attributes.delete(METADATA)) withHidden(value, METADATA, metadata);
  if (attributes.size > 0) withLabels(value, { attributes });
}

export function dimensionNamesOf(value: unknown, rank: number): Names | undefined {
  const attributes = isObject(value) && ownValue(value, ATTRIBUTES);
  return isObject(attributes) ? namesIn(ownValue(attributes, DIMENSIONS), rank) : undefined;
}

function lengthOf(value: unknown): number | undefined {
  if (value instanceof Tensor) return value.ndim === 1 ? value.sizes[0] : undefined;
  return Array.isArray(value) && !Array.isArray(value[0]) ? value.length : undefined;
}

/** A vector that has a dimension's name gives its positions. `groups` are the tensor's own and those around that. */
export function addCoordinates(tensor: Tensor, groups: readonly object[]): void {
  const coordinates = (dimensionNamesOf(tensor, tensor.ndim) ?? []).flatMap((name, dim) => {
    if (name === null) return [];
    const vector = groups
      .map((group) => ownValue(group, name))
      .find(
        (each) => lengthOf(each) === tensor.sizes[dim] && (dimensionNamesOf(each, 1)?.[0] ?? name) === name,
      );
    return vector === undefined || vector === tensor ? [] : [[name, () => vector] as const];
  });
  if (coordinates.length > 0) withLabels(tensor, { coordinates });
}

export const multiscalesIn = (attributes: Json): unknown[] =>
  listIn(objectIn(attributes.ome).multiscales ?? attributes.multiscales);

/** Where an axis starts and how far it steps, if the transformations say. */
function spacingAlong(dim: number, transformations: readonly unknown[]): [number, number] | undefined {
  let [start, step] = [0, 1];
  for (const { type, scale, translation } of transformations.map(objectIn)) {
    if (type === "identity") continue;
    const amount = listIn(type === "scale" ? scale : type === "translation" && translation)[dim];
    if (typeof amount !== "number") return undefined;
    [start, step] = type === "scale" ? [start * amount, step * amount] : [start + amount, step];
  }
  return transformations.length > 0 ? [start, step] : undefined;
}

/** Labels each level of an OME-NGFF image. Before version 0.3 there were always the same five axes. */
export function addAxes(group: object, attributes: Json): void {
  // Where images share a level, the first counts.
  for (const image of multiscalesIn(attributes).map(objectIn).reverse()) {
    const axes = listIn(image.axes ?? ["t", "c", "z", "y", "x"]).map<Json>((axis) =>
      typeof axis === "string" ? { name: axis } : objectIn(axis),
    );
    for (const { path, coordinateTransformations: own } of listIn(image.datasets).map(objectIn)) {
      const level = (typeof path === "string" ? path.split("/") : []).reduce<unknown>(
        (owner, name) => isObject(owner) && ownValue(owner, name),
        group,
      );
      if (!(level instanceof Tensor)) continue;
      const dimensions = namesIn(
        axes.map(({ name }) => name),
        level.ndim,
      );
      const transformations = [own, image.coordinateTransformations].flatMap(listIn);
      const coordinates = (dimensions ?? []).flatMap((name, dim) => {
        const { type, unit } = axes[dim];
        const spacing = name && type !== "channel" && spacingAlong(dim, transformations);
        const units = typeof unit === "string" ? unit : undefined;
        return spacing ? [[name, evenCoordinates(level.sizes[dim], ...spacing, units)] as const] : [];
      });
      if (dimensions) withLabels(level, { dimensions, coordinates });
    }
  }
}
