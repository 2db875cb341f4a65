// What a MATLAB 7.3 file's objects stand for. MATLAB stores columns first, so HDF5 has each shape reversed.
import type { Metadata } from "h5wasm";
import { isComplex, isDType, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { asType } from "../../torch/elements/copy.ts";
import { nest } from "../../torch/elements/read.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { areEqual, contiguousStrides, indexAt, type Sizes } from "../../torch/layout/shape.ts";
import { movedim } from "../../torch/operations/views.ts";
import { Tensor, allocate, viewOf } from "../../torch/tensor.ts";
import { noteStoredForm } from "../extras.ts";
import { startsWith } from "../format.ts";
import { Unread, unread } from "../members.ts";
import { sparseMatrix } from "./matlab-sparse.ts";
import { numbersIn, type Hdf5Object, type Link, type Objects } from "./objects.ts";
import { ENCODING, groupOf, type Convention, type Reading, type Slot } from "./tree.ts";
import type { ValueReader } from "./values.ts";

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
const TYPES = new Map<unknown, DType>([
  ["double", "float64"],
  ["single", "float32"],
  ["logical", "bool"],
  ["canonical empty", "float64"],
]);
const MALFORMED = "it is not stored as MATLAB stores its class";

/** `encoding` holds what the value cannot show of how it was stored. */
type Contents = Pick<Reading, "value" | "slots"> & { readonly encoding?: object };

/** The header ends in its version, 0x0200, and a mark of byte order. The first releases wrote "7.0" in its text. */
export function isMatlab(head: Buffer): boolean {
  const hasVersion = ["\x00\x02IM", "\x02\x00MI"].includes(head.toString("latin1", 124, 128));
  return startsWith(head, hasVersion ? "MATLAB" : "MATLAB 7.3 MAT-file");
}

const dtypeOf = (name: unknown): DType | undefined => TYPES.get(name) ?? (isDType(name) ? name : undefined);
const numberIn = ({ attributes }: Hdf5Object, name: string): number =>
  Number(numbersIn(attributes.get(name))?.[0]);
const reversed = (tensor: Tensor): Tensor =>
  viewOf(tensor, tensor.sizes.toReversed(), tensor.strides.toReversed());

/** Nested arrays of a MATLAB shape. `make` gets each element's position in MATLAB's order. */
function nestInOrder<Item>(shape: Sizes, make: (position: number, index: Sizes) => Item): unknown {
  const strides = contiguousStrides(shape.toReversed()).toReversed();
  return nest(shape, (position) => {
    const index = indexAt(position, shape);
    return make(
      index.reduce((sum, each, dim) => sum + each * strides[dim], 0),
      index,
    );
  });
}

/** Of UTF-16 code units, or of the UTF-32 that hdf5storage writes. */
function textOf(codes: Uint32Array): string {
  let text = "";
  for (let start = 0; start < codes.length; start += 4096)
    text += String.fromCodePoint(
      ...codes.subarray(start, start + 4096).map((code) => (code > 0x10ffff ? 0xfffd : code)),
    );
  return text;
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
    if (!isKnown || object.attributes.has("MATLAB_object_decode"))
      return { value: unread(`it is a MATLAB object of the class ${JSON.stringify(name)}`) };
    if (object.attributes.has("MATLAB_sparse")) {
      const value = sparseMatrix(object, numberIn(object, "MATLAB_sparse"), dtypeOf(name), this.values);
      return { value, encoding: { sparse: true } };
    }
    if (object.kind === "group") return this.struct(object);
    const metadata = this.values.metadata(object);
    if (metadata.ref_type === "object") return this.cell(object, metadata);
    const stored = this.values.dataset(object, metadata);
    if (!(stored instanceof Tensor)) return { value: stored };
    if (numberIn(object, "MATLAB_empty") > 0) return this.empty(object, name, stored);
    if (name === "char" || numberIn(object, "MATLAB_int_decode") === 4)
      return { value: this.text(object, reversed(stored)) };
    if (isComplex(stored.dtype)) noteStoredForm(`class of "${object.path}"`, () => name);
    return { value: reversed(name === "logical" ? asType(stored, "bool") : stored) };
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
    if (name === "char") return { value: this.text(object, allocate(shape, "uint16", "cpu")) };
    if (name !== "cell" && name !== "struct")
      return { value: allocate(shape, dtypeOf(name) ?? "float64", "cpu") };
    if (areEqual(shape, [1, 1])) return { value: {} };
    const encoding = { class: name, shape, ...(name === "struct" && { fields: this.fieldNames(object) }) };
    return { value: this.values.refusalOfWhole(shape) ?? nest(shape, () => ({})), encoding };
  }

  /** One string for a row, and otherwise an array of the rows, with a level more for each dimension past two. */
  private text({ path }: Hdf5Object, codes: Tensor): unknown {
    if (codes.numel() === 0) noteStoredForm(`shape of "${path}"`, () => [...codes.sizes]);
    const rows = codes.ndim < 2 ? codes : movedim(codes, 1, -1);
    const length = rows.sizes.at(-1) ?? 1;
    const shape = rows.ndim === 2 && rows.sizes[0] <= 1 ? [] : rows.sizes.slice(0, -1);
    const refusal = this.values.refusalOfWhole(shape, Math.max(2 * length, 16));
    if (refusal) return refusal;
    const all = toArray(asType(rows, "uint32")) as Uint32Array;
    return nest(shape, (row) => textOf(all.subarray(row * length, (row + 1) * length)));
  }

  private cell(object: Hdf5Object, metadata: Metadata): Contents {
    const links = this.linksIn(object, metadata);
    if (!Array.isArray(links)) return { value: links };
    const shape = metadata.shape?.length ? metadata.shape.toReversed() : [1];
    const places: [index: Sizes, link: Link][] = [];
    const value = nestInOrder(shape, (position, index) => void places.push([index, links[position]]));
    const rowOf = (index: Sizes): object =>
      index.slice(0, -1).reduce((list, each) => (list as object[])[each], value as object);
    return { value, slots: places.map(([index, link]): Slot => [rowOf(index), String(index.at(-1)), link]) };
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
      return metadata.ref_type === "object" && metadata.shape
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
