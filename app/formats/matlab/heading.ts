// What comes first in a MATLAB 5 array: its class, flags, shape and name.
import { checkSizes, type Sizes } from "../../torch/layout/shape.ts";
import { damaged } from "../format.ts";
import { nameIn, type Elements } from "./elements.ts";

/** By mxClassID, from 1. */
const CLASSES = [
  "cell",
  "struct",
  "object",
  "char",
  "sparse",
  "double",
  "single",
  "int8",
  "uint8",
  "int16",
  "uint16",
  "int32",
  "uint32",
  "int64",
  "uint64",
  "function_handle",
  "opaque",
];
const [LOGICAL, GLOBAL, COMPLEX] = [0x200, 0x400, 0x800];

export interface Heading {
  /** One of `CLASSES`, or else its number. */
  readonly kind: string;
  readonly isLogical: boolean;
  readonly isGlobal: boolean;
  readonly isComplex: boolean;
  readonly shape: Sizes;
  /** Empty inside another array. */
  readonly name: string;
}

export function readHeading(parts: Elements): Heading {
  const flags = parts.words().at(0);
  if (flags === undefined) throw damaged("an array has no class");
  const kind = CLASSES[(flags & 0xff) - 1] ?? String(flags & 0xff);
  // An object of a classdef class keeps its shape with its data.
  const shape = kind === "opaque" ? [] : parts.words();
  checkSizes(shape);
  return {
    kind,
    isLogical: (flags & LOGICAL) !== 0,
    isGlobal: (flags & GLOBAL) !== 0,
    isComplex: (flags & COMPLEX) !== 0,
    shape,
    name: nameIn(parts.letters()),
  };
}
