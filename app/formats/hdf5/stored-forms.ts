// What an HDF5 file says of a dataset or an attribute that its loaded value does not, for comparing two files.
import { elementCount } from "../../protocol/view-geometry.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { areEqual } from "../../torch/layout/shape.ts";
import { noteStoredForm } from "../extras.ts";
import { unread, type StoredForm } from "../members.ts";
import { bufferOf, elementsIn, type Elements } from "./elements.ts";
import { addressIn, type Hdf5File, type Place } from "./file.ts";
import { UNLIMITED, type DatasetHeader } from "./headers/dataset.ts";
import type { Datatype } from "./headers/datatype.ts";
import { readNumbers } from "./numbers.ts";
import { listsIn, readTexts } from "./text.ts";
import { elementTypeOf, isSelfContained, isText, typeName } from "./types.ts";

const REFERENCE_BYTES = 8;
const SHOWN_CHARACTERS = 100;

/** With no dataspace, every type loads as null. */
export function noteTypeOfEmpty(name: string, type: Datatype): null {
  noteStoredForm(`type of ${name}`, () =>
    isText(type) ? "text" : (elementTypeOf(type)?.dtype ?? typeName(type)),
  );
  return null;
}

/** Undefined for zero or an empty string, which is also what a dataset without a fill value is filled with. */
function fillValueOf(file: Hdf5File, address: number, type: Datatype): unknown {
  const bytes = file.headers.fillValue(address);
  // A value of variable length starts with that length.
  if (!bytes?.subarray(0, type.vlen ? 4 : undefined).some(Boolean)) return undefined;
  if (type.vlen) return readTexts(file, elementsIn(bytes, "a fill value", type, []));
  if (!isSelfContained(type)) return unread("it is kept elsewhere in the file");
  const numbers = elementTypeOf(type);
  if (!numbers || type.members || bytes.length !== type.size) return Uint8Array.from(bytes);
  return readNumbers(file, elementsIn(bytes, "a fill value", type, []), numbers);
}

/** Notes the maximum shape and the fill value. Other creation properties, such as chunks, only affect packing. */
export function noteCreationProperties(
  file: Hdf5File,
  { path, address }: Place,
  header: DatasetHeader,
): void {
  const { shape, maxshape, type } = header;
  if (shape && maxshape && !areEqual(shape, maxshape))
    noteStoredForm(`maxshape of "${path}"`, () =>
      maxshape.map((size) => (size === UNLIMITED ? Infinity : size)),
    );
  noteStoredForm(`fillvalue of "${path}"`, () => fillValueOf(file, address, type));
}

const isReference = ({ reference, size }: Datatype): boolean =>
  reference === "object" && size === REFERENCE_BYTES;

/**
 * References to objects, alone, in ragged lists or in records, which is how dimension scales are attached. They are
 * spelled as their targets' paths, since an address changes with the packing. Undefined for any other type, and if a
 * target has no path.
 */
export function referencesIn(file: Hdf5File, elements: Elements): StoredForm | undefined {
  const { shape } = elements;
  const { size, listItem, members } = elements.type;
  const count = elementCount(shape);
  let hasAllPaths = true;
  const targetAt = (bytes: Buffer, position: number): string | null | undefined => {
    const address = addressIn(bytes, position);
    hasAllPaths &&= address === 0 || file.paths.has(address);
    return address === 0 ? null : file.paths.get(address);
  };
  const fields = members ?? [{ ...elements.type, name: "", offset: 0 }];
  let targets: unknown[];
  if (listItem && isReference(listItem)) {
    targets = listsIn(file, elements, (list) =>
      Array.from({ length: list.length / REFERENCE_BYTES }, (_, index) =>
        targetAt(list, index * REFERENCE_BYTES),
      ),
    );
  } else if (fields.every((field) => isReference(field) || isSelfContained(field))) {
    const bytes = bufferOf(elements);
    targets = Array.from({ length: count }, (_, index) =>
      fields.map((field) => {
        const start = index * size + field.offset;
        return isReference(field) ? targetAt(bytes, start) : bytes.toString("hex", start, start + field.size);
      }),
    );
  } else return undefined;
  if (!hasAllPaths) return undefined;
  const spelling = JSON.stringify(targets);
  const bytes = Buffer.from(spelling + JSON.stringify(fields.map(({ name, type }) => [name, type])));
  const type = `references to ${spelling.slice(0, SHOWN_CHARACTERS)}`;
  return { type, shape, bytes: fromArray(bytes, "uint8", [bytes.length]) };
}
