// Which of HDF5's datatypes are a tensor's.
import type { Metadata } from "h5wasm";
import { isDType, type DType } from "../../protocol/dtype.ts";

/** In the order of H5T_class_t. */
const CLASSES = [
  "integers",
  "floats",
  "times",
  "strings",
  "bit fields",
  "opaque bytes",
  "compound records",
  "references",
  "enumerations",
  "ragged lists",
  "nested arrays",
  "complex numbers",
] as const;

export const isText = ({ type }: Metadata): boolean => CLASSES[type] === "strings";

/** h5py writes a bool as an enumeration of FALSE and TRUE. */
function isBool({ size, enum_type }: Metadata): boolean {
  return (
    size === 1 && enum_type?.nmembers === 2 && enum_type.members.FALSE === 0 && enum_type.members.TRUE === 1
  );
}

/** h5py and MATLAB write a complex number as a record of two floats. */
function isComplex({ size, littleEndian, compound_type }: Metadata): boolean {
  const members = compound_type?.members ?? [];
  return (
    /^(r,i|re,im|real,imag)$/i.test(members.map(({ name }) => name).join()) &&
    members.every(
      (member, index) =>
        CLASSES[member.type] === "floats" &&
        member.littleEndian === littleEndian &&
        member.size * 2 === size &&
        member.offset === index * member.size,
    )
  );
}

function nameOf(metadata: Metadata): string | undefined {
  const bits = metadata.size * 8;
  const integer = `${metadata.signed ? "int" : "uint"}${bits}`;
  switch (CLASSES[metadata.type]) {
    case "integers":
      return integer;
    case "enumerations":
      // h5wasm cannot change the byte order of an enumeration.
      return isBool(metadata) ? "bool" : metadata.littleEndian ? integer : undefined;
    case "floats":
      return `float${bits}`;
    case "complex numbers":
      return `complex${bits}`;
    default:
      return isComplex(metadata) ? `complex${bits}` : undefined;
  }
}

export function dtypeOf(metadata: Metadata): DType | undefined {
  const name = nameOf(metadata);
  return isDType(name) ? name : undefined;
}

export function whyNoTensor({ type, size }: Metadata): string {
  return `it holds ${CLASSES[type] ?? "elements"} of a kind that no tensor has (${size} bytes each)`;
}
