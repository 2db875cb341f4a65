// What a NetCDF-4 file's objects stand for: its groups and variables, as the netCDF4 library gives them.
import { filled } from "../../../torch/elements/copy.ts";
import { areEqual, type Sizes } from "../../../torch/layout/shape.ts";
import { Tensor } from "../../../torch/tensor.ts";
import { joined } from "../../encoded/joined.ts";
import { Unread } from "../../members.ts";
import {
  groupAttributes,
  label,
  setAside,
  shownAttributes,
  type Attributes,
} from "../../netcdf/attributes.ts";
import { fillValueOf, type Variable } from "../../netcdf/missing.ts";
import { decoderFor } from "../../netcdf/text.ts";
import { Unpacker } from "../../netcdf/unpack.ts";
import { Dimensions, isBareDimension, isCharacters, isScale } from "./dimensions.ts";
import type { Hdf5Object, Link, Objects } from "../objects.ts";
import { groupOf, type Convention, type Reading } from "../tree.ts";
import { enumerationOf, isText } from "../types.ts";
import type { Metadata, ValueReader } from "../values.ts";

/** A variable has this prefix if it shares its name with a dimension whose coordinates it does not hold. */
const NOT_COORDINATE = /^_nc4_non_coord_/;
const FILE_ATTRIBUTES = ["_NCProperties", "_nc3_strict"];
const NUMBERING_ATTRIBUTES = ["_Netcdf4Dimid", "_Netcdf4Coordinates"];
const SCALE_ATTRIBUTES = ["CLASS", "NAME", "REFERENCE_LIST"];

/** An old library may leave none of its marks in a file, and then only the name tells. */
export function isNetcdf(path: string, { byAddress }: Objects): boolean {
  const marks = [...FILE_ATTRIBUTES, ...NUMBERING_ATTRIBUTES];
  const isMarked = (object: Hdf5Object): boolean =>
    isBareDimension(object) || marks.some((name) => object.attributes.has(name));
  return /\.(nc4?|cdf|netcdf)$/i.test(path) || [...byAddress.values()].some(isMarked);
}

/** An object's attributes, less those that only tie variables to dimensions. An empty one has no dataspace. */
function attributesOf(object: Hdf5Object, values: ValueReader): Attributes {
  const empty = (name: string): unknown => (isText(values.attributeType(object, name)) ? "" : []);
  const internal = ["DIMENSION_LIST", ...NUMBERING_ATTRIBUTES, ...(isScale(object) ? SCALE_ATTRIBUTES : [])];
  const shown = [...object.attributes].filter(([name]) => !internal.includes(name));
  return shownAttributes(shown.map(([name, value]) => [name, value ?? empty(name)]));
}

/** A variable is stored only as far along an unlimited dimension as it was written. */
function padded(stored: Tensor, shape: Sizes, variable: Variable): Tensor {
  if (areEqual(stored.sizes, shape)) return stored;
  const { dtype } = stored;
  const [fill, start] = [fillValueOf(variable, dtype), shape.map(() => 0)];
  const tensor =
    stored.numel() > 0
      ? stored
      : filled(
          shape.map(() => 1),
          fill,
          dtype,
        );
  // A number travels as an int64, whose bits a uint64 keeps.
  return joined(shape, dtype, [{ tensor, start }], typeof fill === "bigint" ? BigInt.asIntN(64, fill) : fill);
}

function paddedTexts(texts: unknown, [length, ...rest]: Sizes, fill: string): unknown {
  if (length === undefined) return texts ?? fill;
  return Array.from({ length }, (_, index) =>
    paddedTexts((texts as unknown[] | undefined)?.[index], rest, fill),
  );
}

class NetcdfReader {
  private readonly dimensions: Dimensions;
  private readonly unpacker = new Unpacker();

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
    const facts = types.size > 0 ? { types: Object.fromEntries(types) } : {};
    const attributes = groupAttributes(attributesOf(group, this.values), dimensions, FILE_ATTRIBUTES, facts);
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
      ? { value: this.texts(object, metadata, shape, own), attributes: setAside(own, ["_Encoding"]) }
      : this.numbers(object, metadata, shape, own);
    const coordinate = this.dimensions.byScale.get(object)?.coordinate;
    if (coordinate) coordinate.values = value;
    const all = new Map([...attributes, ...enumerationOf(metadata)]);
    return { value, attributes: label(value, all, dimensions ?? []) };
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
    return this.unpacker.unpack(padded(stored, shape, variable), variable);
  }

  private texts(object: Hdf5Object, metadata: Metadata, shape: Sizes, attributes: Attributes): unknown {
    const decode = decoderFor(attributes);
    if (decode instanceof Unread) return decode;
    const storedShape = metadata.shape ?? [];
    const joinsLast = isCharacters(metadata);
    const rank = shape.length - (joinsLast ? 1 : 0);
    const texts = this.values.encodedTexts(object, metadata, decode, joinsLast);
    if (texts instanceof Unread || areEqual(storedShape.slice(0, rank), shape.slice(0, rank))) return texts;
    const fill = joinsLast ? "" : attributes.get("_FillValue");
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
