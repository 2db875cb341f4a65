// What a NetCDF-4 file's objects stand for: its groups and variables, as the netCDF4 library gives them.
import type { Metadata } from "h5wasm";
import { elementCount } from "../../../protocol/view-geometry.ts";
import { copyInto, filled } from "../../../torch/elements/copy.ts";
import { areEqual, type Sizes } from "../../../torch/layout/shape.ts";
import { Tensor, viewOf } from "../../../torch/tensor.ts";
import { noteStoredForm } from "../../extras.ts";
import { library } from "../../libraries.ts";
import { Unread, unread } from "../../members.ts";
import { DEFAULT_FILLS, fillValueOf, type Variable } from "./missing.ts";
import { PACKING_ATTRIBUTES, unpack } from "./unpack.ts";
import { Dimensions, isBareDimension, isScale } from "./dimensions.ts";
import type { Hdf5Object, Link, Objects } from "../objects.ts";
import { ENCODING, enumerationOf, groupOf, type Convention, type Reading } from "../tree.ts";
import { isText } from "../types.ts";
import type { ValueReader } from "../values.ts";

/** A variable has this prefix if it shares its name with a dimension whose coordinates it does not hold. */
const NOT_COORDINATE = /^_nc4_non_coord_/;
const DIMENSIONS = "__dimensions__";
const FILE_ATTRIBUTES = ["_NCProperties", "_nc3_strict"];
const NUMBERING_ATTRIBUTES = ["_Netcdf4Dimid", "_Netcdf4Coordinates"];
const SCALE_ATTRIBUTES = ["CLASS", "NAME", "REFERENCE_LIST"];
/** With these, netCDF4 leaves text as bytes. */
const NO_ENCODING: unknown[] = [undefined, "none", "None", "bytes"];

type Attributes = Map<string, unknown>;

/** An old library may leave none of its marks in a file, and then only the name tells. */
export function isNetcdf(path: string, { byAddress }: Objects): boolean {
  const marks = [...FILE_ATTRIBUTES, ...NUMBERING_ATTRIBUTES];
  const isMarked = (object: Hdf5Object): boolean =>
    isBareDimension(object) || marks.some((name) => object.attributes.has(name));
  return /\.(nc4?|cdf|netcdf)$/i.test(path) || [...byAddress.values()].some(isMarked);
}

/** NetCDF stores every attribute as a list. */
function simplified(value: unknown): unknown {
  if (value instanceof Tensor) return areEqual(value.sizes, [1]) ? viewOf(value, [], []) : value;
  return Array.isArray(value) && value.length === 1 ? (value[0] as unknown) : value;
}

/** An object's attributes, less those that only tie variables to dimensions. An empty one has no dataspace. */
function attributesOf(object: Hdf5Object, { file }: ValueReader): Attributes {
  const empty = (name: string): unknown =>
    isText(file.call("get_attribute_metadata", object.path, name)) ? "" : [];
  const internal = ["DIMENSION_LIST", ...NUMBERING_ATTRIBUTES, ...(isScale(object) ? SCALE_ATTRIBUTES : [])];
  const shown = [...object.attributes].filter(([name]) => !internal.includes(name));
  return new Map(shown.map(([name, value]) => [name, simplified(value ?? empty(name))]));
}

/** Moves some attributes under one name, with other facts about how the value was stored. */
function setAside(attributes: Attributes, names: readonly string[], facts: object): Reading["attributes"] {
  const moved = [...attributes].filter(([name]) => names.includes(name));
  const encoding = { ...Object.fromEntries(moved), ...facts };
  const kept = [...attributes].filter(([name]) => !names.includes(name));
  return Object.keys(encoding).length > 0 ? [...kept, [ENCODING, encoding]] : kept;
}

function paddedTexts(texts: unknown, [length, ...rest]: Sizes, fill: string): unknown {
  if (length === undefined) return texts ?? fill;
  return Array.from({ length }, (_, index) =>
    paddedTexts((texts as unknown[] | undefined)?.[index], rest, fill),
  );
}

class NetcdfReader {
  private readonly dimensions: Dimensions;

  constructor(
    objects: Objects,
    private readonly values: ValueReader,
  ) {
    this.dimensions = new Dimensions(objects, values);
  }

  group(group: Hdf5Object): Reading {
    const members = new Map<string, Link>();
    const types = new Map<string, Unread>();
    for (const [name, link] of group.links) {
      if (link instanceof Unread) members.set(name, link);
      else if (link.kind === "datatype") types.set(name, this.values.datatype(link));
      else if (!isBareDimension(link)) {
        const own = name.replace(NOT_COORDINATE, "");
        members.set(this.isTaken(group, own) ? name : own, link);
      }
    }
    const dimensions = [...group.links.values()].flatMap(
      (link) => (link instanceof Unread ? undefined : this.dimensions.byScale.get(link)) ?? [],
    );
    const unlimited = dimensions.filter(({ isUnlimited }) => isUnlimited).map(({ name }) => name);
    const attributes = [
      ...setAside(attributesOf(group, this.values), FILE_ATTRIBUTES, {
        ...(unlimited.length > 0 && { unlimited_dims: unlimited }),
        ...(types.size > 0 && { types: Object.fromEntries(types) }),
      }),
    ];
    if (dimensions.length > 0)
      attributes.push([DIMENSIONS, Object.fromEntries(dimensions.map(({ name, length }) => [name, length]))]);
    return { ...groupOf(members), attributes };
  }

  variable(object: Hdf5Object): Reading {
    const metadata = this.values.metadata(object);
    const dimensions = this.dimensions.byVariable.get(object);
    const shape = (metadata.shape ?? []).map((length, dim) =>
      dimensions?.[dim].isUnlimited ? dimensions[dim].length : length,
    );
    const own = attributesOf(object, this.values);
    const { value, attributes } = isText(metadata)
      ? { value: this.texts(object, metadata, shape, own), attributes: setAside(own, ["_Encoding"], {}) }
      : this.numbers(object, metadata, shape, own);
    const all = [...attributes, ...enumerationOf(metadata)];
    if (dimensions?.length) all.push([DIMENSIONS, dimensions.map(({ name }) => name)]);
    return { value, attributes: all };
  }

  private isTaken({ links }: Hdf5Object, name: string): boolean {
    const link = links.get(name);
    return link !== undefined && (link instanceof Unread || !isBareDimension(link));
  }

  private numbers(object: Hdf5Object, metadata: Metadata, shape: Sizes, attributes: Attributes): Reading {
    const stored = this.values.dataset(object, metadata);
    if (!(stored instanceof Tensor)) return { value: stored, attributes };
    const isFilled = this.values.file.headers.fillValue(object.address) !== undefined;
    const variable = { name: object.path.replace("/_nc4_non_coord_", "/"), attributes, isFilled };
    const whole = this.padded(stored, shape, variable);
    if (whole instanceof Unread || !(stored.dtype in DEFAULT_FILLS)) return { value: whole, attributes };
    const value = unpack(whole, variable);
    if (value instanceof Unread) return { value, attributes };
    // Every missing element is now the same NaN, and scaling may round two numbers to one.
    if (value.memory !== whole.memory) noteStoredForm(`stored values of "${variable.name}"`, () => whole);
    const facts = value.dtype === stored.dtype ? {} : { dtype: stored.dtype };
    return { value, attributes: setAside(attributes, PACKING_ATTRIBUTES, facts) };
  }

  /** A variable is stored only as far along an unlimited dimension as it was written. */
  private padded(stored: Tensor, shape: Sizes, variable: Variable): Tensor | Unread {
    if (areEqual(stored.sizes, shape)) return stored;
    const refusal = this.values.refusalOf(shape, elementCount(shape) * stored.elementSize());
    if (refusal) return refusal;
    const whole = filled(shape, fillValueOf(variable, stored.dtype), stored.dtype);
    copyInto(viewOf(whole, stored.sizes, whole.strides), stored);
    return whole;
  }

  private texts(object: Hdf5Object, metadata: Metadata, shape: Sizes, attributes: Attributes): unknown {
    const { TextDecoder, normalizeEncoding } = library("@exodus/bytes/encoding.js");
    const given = attributes.get("_Encoding");
    const name = NO_ENCODING.includes(given) ? "utf-8" : given;
    // Python also takes spellings such as "latin-1" and "utf_8".
    const spellings =
      typeof name === "string" ? [name, name.replaceAll("_", "-"), name.replace(/[-_]/, "")] : [];
    const encoding = spellings.map(normalizeEncoding).find((each) => each !== null && each !== "replacement");
    if (!encoding) return unread("its _Encoding names no encoding that is known; load it with { raw: true }");
    const decoder = new TextDecoder(encoding, { ignoreBOM: true });
    const decode = (bytes: Buffer): string => decoder.decode(bytes);

    // The last dimension of a variable of characters runs along each string.
    const storedShape = metadata.shape ?? [];
    const isCharacters = !metadata.vlen && metadata.size === 1 && storedShape.length > 0;
    const rank = shape.length - (isCharacters ? 1 : 0);
    const texts = this.values.encodedTexts(object, metadata, decode, isCharacters);
    if (texts instanceof Unread || areEqual(storedShape.slice(0, rank), shape.slice(0, rank))) return texts;
    const fill = isCharacters ? "" : attributes.get("_FillValue");
    return (
      this.values.refusalOfWhole(shape.slice(0, rank)) ??
      paddedTexts(texts, shape.slice(0, rank), typeof fill === "string" ? fill : "")
    );
  }
}

export function netcdfConvention(objects: Objects, values: ValueReader): Convention {
  const reader = new NetcdfReader(objects, values);
  return (object) => (object.kind === "group" ? reader.group(object) : reader.variable(object));
}
