// Each object as h5py gives it, with the names and coordinates of its dimensions.
import { areEqual } from "../../torch/layout/shape.ts";
import { Tensor } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { DIMENSIONS, withLabels } from "../labels.ts";
import { Unread } from "../members.ts";
import { addressIn } from "./file.ts";
import { CLASSES, type Datatype } from "./headers/datatype.ts";
import type { Hdf5Object, Objects } from "./objects.ts";
import { noteCreationProperties } from "./stored-forms.ts";
import { groupOf, type Convention, type Reading } from "./tree.ts";
import { enumerationOf } from "./types.ts";
import type { ValueReader } from "./values.ts";
import { readVirtual, type FindMember } from "./virtual.ts";

const textIn = (value: unknown): string | undefined =>
  typeof value === "string" && value ? value : undefined;

/** A dimension is named by its label, or else by its first scale, which gives its coordinates. */
function labeller(
  objects: Objects,
  values: ValueReader,
  dataset: Hdf5Object,
  tensor: Tensor,
): Reading["label"] {
  const { attributes } = dataset;
  const labels = attributes.get("DIMENSION_LABELS");
  if (attributes.has(DIMENSIONS) || !(labels || attributes.has("DIMENSION_LIST"))) return undefined;
  const scales = values.attributeLists(dataset, "DIMENSION_LIST", (references) =>
    references.length < 8 ? undefined : objects.byAddress.get(addressIn(references, 0)),
  );
  const dimensions = tensor.sizes.map((_, dim) => {
    const scale = scales.at(dim);
    const label = Array.isArray(labels) ? textIn(labels[dim]) : undefined;
    return label ?? textIn(scale?.attributes.get("NAME")) ?? scale?.path.split("/").at(-1) ?? null;
  });
  if (dimensions.every((name) => name === null)) return undefined;
  const fitting = dimensions.flatMap((name, dim) => {
    const scale = scales.at(dim);
    const fits = scale?.kind === "dataset" && areEqual(values.header(scale).shape ?? [], [tensor.sizes[dim]]);
    // A name that two dimensions share cannot stand for two scales.
    const isClear = dimensions.every((other, place) => other !== name || scales.at(place) === scale);
    return name !== null && fits && isClear ? [[name, scale] as const] : [];
  });
  return (later) => {
    const coordinates = fitting.map(([name, scale]) => [name, later(scale)] as const);
    withLabels(tensor, { dimensions, coordinates });
  };
}

/** h5py writes NumPy's bfloat16 as opaque bytes, and Keras adds an attribute that says what they are. */
function withKerasType(value: unknown, { type, size }: Datatype, { attributes }: Hdf5Object): unknown {
  const isBfloat = CLASSES[type] === "opaque bytes" && size === 2 && attributes.get("dtype") === "bfloat16";
  const { shape, bytes } = (isBfloat && value instanceof Unread && value.stored) || {};
  return shape && bytes ? fromBytes(bytes, shape, "bfloat16") : value;
}

export function plainConvention(objects: Objects, values: ValueReader, find: FindMember): Convention {
  return (object) => {
    if (object.kind === "group") return { ...groupOf(object.links), attributes: object.attributes };
    if (object.kind === "datatype") return { value: values.datatype(object), attributes: object.attributes };
    const header = values.header(object);
    noteCreationProperties(values.file, object, header);
    const value =
      readVirtual(values.file, object, header, find) ??
      withKerasType(values.dataset(object, header), header.type, object);
    return {
      value,
      attributes: [...object.attributes, ...enumerationOf(header.type)],
      label: value instanceof Tensor ? labeller(objects, values, object, value) : undefined,
    };
  };
}
