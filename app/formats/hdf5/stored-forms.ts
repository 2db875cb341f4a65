// What an HDF5 file says of a dataset or an attribute that its loaded value does not, for comparing two files.
import type { Metadata } from "h5wasm";
import { elementCount } from "../../protocol/view-geometry.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { areEqual, type Sizes } from "../../torch/layout/shape.ts";
import { noteStoredForm } from "../extras.ts";
import { unread, type StoredForm } from "../members.ts";
import { addressIn, nameOf, type Hdf5File, type Place, type Selection } from "./file.ts";
import { elementsIn } from "./numbers.ts";
import { elementTypeOf, isSelfContained, isText, typeName } from "./types.ts";

/** H5S_UNLIMITED, as a float rounds it. */
export const UNLIMITED = 2 ** 64;
const REFERENCE_BYTES = 8;
const SHOWN_CHARACTERS = 100;

/** With no dataspace, every type loads as null. `message` gives the datatype as the file holds it. */
export function noteTypeOfEmpty(selection: Selection, metadata: Metadata, message: () => Buffer): void {
  noteStoredForm(`type of ${nameOf(selection)}`, () =>
    isText(metadata) ? "text" : (elementTypeOf(metadata, message())?.dtype ?? typeName(metadata, message())),
  );
}

/** Undefined for zero or an empty string, which is also what a dataset without a fill value is filled with. */
function fillValueOf({ headers }: Hdf5File, address: number, metadata: Metadata): unknown {
  const bytes = headers.fillValue(address);
  // A value of variable length starts with that length.
  if (!bytes?.subarray(0, metadata.vlen ? 4 : undefined).some(Boolean)) return undefined;
  if (!isSelfContained(metadata)) return unread("it is kept elsewhere in the file");
  const type = isText(metadata) ? undefined : elementTypeOf(metadata, headers.datatype(address));
  if (!type || metadata.compound_type || bytes.length !== metadata.size) return Uint8Array.from(bytes);
  const copy = Buffer.from(Uint8Array.from(bytes).buffer);
  return fromArray(...elementsIn(metadata.littleEndian ? copy : copy.reverse(), type), [], type.dtype);
}

/** Notes the maximum shape and the fill value. Other creation properties, such as chunks, only affect packing. */
export function noteCreationProperties(file: Hdf5File, { path, address }: Place, metadata: Metadata): void {
  const { shape, maxshape } = metadata;
  if (shape && maxshape && !areEqual(shape, maxshape))
    noteStoredForm(`maxshape of "${path}"`, () =>
      maxshape.map((size) => (size === UNLIMITED ? Infinity : size)),
    );
  noteStoredForm(`fillvalue of "${path}"`, () => fillValueOf(file, address, metadata));
}

const isReference = ({ ref_type, size }: Metadata): boolean =>
  ref_type === "object" && size === REFERENCE_BYTES;

/**
 * References to objects, alone, in ragged lists or in records, which is how dimension scales are attached. They are
 * spelled as their targets' paths, since an address changes with the packing. Undefined for any other type, and if a
 * target has no path.
 */
export function referencesIn(
  file: Hdf5File,
  selection: Selection,
  metadata: Metadata,
  shape: Sizes,
): StoredForm | undefined {
  const { size, vlen_type, compound_type } = metadata;
  const count = elementCount(shape);
  let hasAllPaths = true;
  const targetAt = (bytes: Buffer, position: number): string | null | undefined => {
    const address = addressIn(bytes, position);
    hasAllPaths &&= address === 0 || file.paths.has(address);
    return address === 0 ? null : file.paths.get(address);
  };
  const fields = compound_type?.members ?? [{ ...metadata, name: "", offset: 0 }];
  let targets: unknown[];
  if (vlen_type && isReference(vlen_type)) {
    targets = file.lists(selection, count, REFERENCE_BYTES, (list) =>
      Array.from({ length: list.length / REFERENCE_BYTES }, (_, index) =>
        targetAt(list, index * REFERENCE_BYTES),
      ),
    );
  } else if (fields.every((field) => isReference(field) || isSelfContained(field))) {
    const bytes = file.bytes(selection, count * size);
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
