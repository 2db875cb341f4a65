// What a MATLAB 7.3 file's objects stand for. MATLAB stores columns first, so HDF5 has each shape reversed.
import { isComplex } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { asType } from "../../torch/elements/copy.ts";
import { nest } from "../../torch/elements/read.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { areEqual, indexAt, type Sizes } from "../../torch/layout/shape.ts";
import { isPlainObject } from "../../torch/members.ts";
import { reshape } from "../../torch/operations/reshaping.ts";
import { Tensor, allocate } from "../../torch/tensor.ts";
import { noteStoredForm } from "../extras.ts";
import { ENCODING } from "../labels.ts";
import { complexOf, unreadComplex } from "../matlab/complex.ts";
import { SPARSE_ENCODING, sparseMatrix } from "../matlab/sparse.ts";
import {
  dtypeOf,
  encodingOfEmpty,
  inShape,
  nestInOrder,
  rowsOf,
  textOf,
  unreadObject,
  widened,
} from "../matlab/values.ts";
import { Unread, unread } from "../members.ts";
import { numbersIn } from "../netcdf/attributes.ts";
import { storedAsOf, withStoredAs } from "../stored-as.ts";
import type { Hdf5Object, Link, Objects } from "./objects.ts";
import { nestedBytes } from "./text-limit.ts";
import { groupOf, type Convention, type Reading, type Slot } from "./tree.ts";
import type { Metadata, ValueReader } from "./values.ts";

/** Where the contents of cells are kept, and the private data of objects. */
const INTERNAL_GROUPS = ["#refs#", "#subsystem#"];
/** These attributes are dropped, since the loaded value already shows what they say. */
const CONSUMED = [
  "MATLAB_class",
  "MATLAB_empty",
  "MATLAB_int_decode",
  "MATLAB_fields",
  "MATLAB_sparse",
  "H5PATH",
];
const MALFORMED = "it is not stored as MATLAB stores its class";

/** `encoding` holds what the value cannot show of how it was stored. */
type Contents = Pick<Reading, "value" | "slots"> & { readonly encoding?: object };

const numberIn = ({ attributes }: Hdf5Object, name: string): number =>
  Number(numbersIn(attributes.get(name))?.[0]);

/** MATLAB stores a complex number as a record of two parts, which for some types are read as two tensors. */
function withPartsJoined(stored: unknown): unknown {
  if (!isPlainObject(stored)) return stored;
  const { real, imag } = stored;
  if (!(real instanceof Tensor && imag instanceof Tensor && real.dtype === imag.dtype)) return stored;
  return complexOf(real, imag) ?? unreadComplex(real, imag, real.sizes.toReversed());
}

class MatlabReader {
  constructor(
    private readonly objects: Objects,
    private readonly values: ValueReader,
  ) {}

  contents(object: Hdf5Object): Contents {
    if (object === this.objects.root)
      return groupOf([...object.links].filter(([name]) => !INTERNAL_GROUPS.includes(name)));
    if (object.kind === "datatype") return { value: this.values.datatype(object) };
    const name = object.attributes.get("MATLAB_class");
    const isKnown =
      name === undefined || dtypeOf(name) || ["char", "cell", "struct"].includes(name as string);
    if (!isKnown || object.attributes.has("MATLAB_object_decode")) return { value: unreadObject(name) };
    if (object.attributes.has("MATLAB_sparse"))
      return { value: this.sparse(object, name), encoding: { ...SPARSE_ENCODING } };
    if (object.kind === "group") return this.struct(object);
    const metadata = this.values.metadata(object);
    if (metadata.reference === "object") return this.cell(object, metadata);
    const stored = withPartsJoined(this.values.dataset(object, metadata));
    if (!(stored instanceof Tensor)) return { value: stored };
    if (numberIn(object, "MATLAB_empty") > 0) return this.empty(object, name, stored);
    const shape = stored.sizes.toReversed();
    if (name === "char" || numberIn(object, "MATLAB_int_decode") === 4)
      return { value: this.text(object, shape, stored) };
    if (isComplex(stored.dtype)) noteStoredForm(`class of "${object.path}"`, () => name);
    const value = inShape(name === "logical" ? widened(stored, "bool") : stored, shape);
    const packing = storedAsOf(stored);
    return { value: packing ? withStoredAs(value, packing) : value };
  }

  private sparse(object: Hdf5Object, name: unknown): Tensor | Unread {
    const dtype = dtypeOf(name);
    const parts = ["data", "ir", "jc"].map((part) => {
      const link = object.links.get(part);
      // A matrix of zeros has only `jc`.
      if (!link) return allocate([0], part === "data" ? "float64" : "uint64", "cpu");
      if (link instanceof Unread || link.kind !== "dataset") return link;
      const stored = withPartsJoined(this.values.dataset(link, this.values.metadata(link)));
      return stored instanceof Tensor && stored.ndim !== 1 ? reshape(stored, [stored.numel()]) : stored;
    });
    if (!parts.every((part) => part instanceof Tensor))
      return parts.find((part) => part instanceof Unread) ?? unread(MALFORMED);
    const [data, ir, jc] = parts;
    const rows = numberIn(object, "MATLAB_sparse");
    if (!Number.isSafeInteger(rows)) return unread(MALFORMED);
    const values = dtype && !isComplex(data.dtype) ? widened(data, dtype) : data;
    return sparseMatrix([rows, jc.numel() - 1], values, ir, jc);
  }

  /** An empty array stores its shape in the place of its elements, and so does a struct without fields. */
  private empty(object: Hdf5Object, name: unknown, stored: Tensor): Contents {
    const [given, inPython] = [stored, object.attributes.get("Python.Shape")].map(
      (lengths) => numbersIn(lengths)?.map(Number) ?? [],
    );
    // hdf5storage 0.1 stores the shape reversed. That can be told where it has also recorded the shape that Python had.
    const shape = areEqual(given.toReversed(), inPython) ? inPython : given;
    const isValid = shape.length > 0 && shape.every((length) => Number.isSafeInteger(length) && length >= 0);
    if (!isValid || (elementCount(shape) > 0 && name !== "struct")) return { value: unread(MALFORMED) };
    if (name === "char") return { value: this.text(object, shape, allocate([0], "uint16", "cpu")) };
    if (name !== "cell" && name !== "struct")
      return { value: allocate(shape, dtypeOf(name) ?? "float64", "cpu") };
    if (areEqual(shape, [1, 1])) return { value: {} };
    const encoding = encodingOfEmpty(shape, name === "struct" ? this.fieldNames(object) : undefined);
    return { value: this.values.refusalOfWhole(shape) ?? nest(shape, () => ({})), encoding };
  }

  /** The codes are UTF-16, or the UTF-32 that hdf5storage writes. */
  private text({ path }: Hdf5Object, shape: Sizes, codes: Tensor): unknown {
    const [nesting, length] = rowsOf(shape);
    const refusal = this.values.refusalOfWhole(nesting, nestedBytes(nesting, 2 * length));
    return refusal ?? textOf(path, shape, toArray(asType(codes, "uint32")) as Uint32Array);
  }

  private cell(object: Hdf5Object, metadata: Metadata): Contents {
    const links = this.linksIn(object, metadata);
    if (!Array.isArray(links)) return { value: links };
    const shape = metadata.shape?.length ? metadata.shape.toReversed() : [1];
    const places: Link[] = [];
    const value = nestInOrder(shape, (position) => void places.push(links[position]));
    const rowOf = (index: Sizes): object =>
      index.slice(0, -1).reduce((list, each) => (list as object[])[each], value as object);
    const slots = places.map((link, place): Slot => {
      const index = indexAt(place, shape);
      return [rowOf(index), String(index.at(-1)), link];
    });
    return { value, slots };
  }

  /** In an array of structs, each field is a dataset of references that has no class. */
  private struct(object: Hdf5Object): Contents {
    const names = new Set([...this.fieldNames(object), ...object.links.keys()]);
    const fields = [...names].flatMap((name) => {
      const link = object.links.get(name);
      return link ? [[name, link] as const] : [];
    });
    const columns = fields.flatMap(([name, link]) => {
      if (link instanceof Unread || link.kind !== "dataset" || link.attributes.has("MATLAB_class")) return [];
      const metadata = this.values.metadata(link);
      return metadata.reference === "object" && metadata.shape
        ? [{ name, link, metadata, shape: metadata.shape }]
        : [];
    });
    if (columns.length === 0 || columns.length < fields.length) return groupOf(fields);
    const [{ shape }] = columns;
    if (!columns.every((column) => areEqual(column.shape, shape))) return { value: unread(MALFORMED) };
    const lists: Link[][] = [];
    for (const { link, metadata } of columns) {
      const links = this.linksIn(link, metadata);
      if (!Array.isArray(links)) return { value: links };
      lists.push(links);
    }
    const slots: Slot[] = [];
    const value = nestInOrder(shape.toReversed(), (position) => {
      const element = {};
      for (const [field, { name }] of columns.entries()) slots.push([element, name, lists[field][position]]);
      return element;
    });
    return { value, slots };
  }

  /** In MATLAB's order, which a group does not keep. */
  private fieldNames(object: Hdf5Object): string[] {
    return object.attributes.has("MATLAB_fields")
      ? this.values.attributeLists(object, "MATLAB_fields", String)
      : [];
  }

  private linksIn(object: Hdf5Object, metadata: Metadata): Link[] | Unread | null {
    const addresses = this.values.references(object, metadata);
    if (!Array.isArray(addresses)) return addresses;
    return addresses.map(
      (address) => this.objects.byAddress.get(address) ?? unread("it refers to nothing that is in this file"),
    );
  }
}

export function matlabConvention(objects: Objects, values: ValueReader): Convention {
  const reader = new MatlabReader(objects, values);
  return (object) => {
    const { encoding, ...contents } = reader.contents(object);
    const isRead = !(contents.value instanceof Unread);
    const attributes = [...object.attributes].filter(([name]) => !(isRead && CONSUMED.includes(name)));
    if (isRead && encoding) attributes.push([ENCODING, encoding]);
    return { ...contents, attributes };
  };
}
