// What a datatype message says.
import { elementCount } from "../../../protocol/view-geometry.ts";
import { damaged } from "../../format.ts";
import { bytesToHold, type Fields } from "./fields.ts";

/** In the order of H5T_class_t. */
export const CLASSES = [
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

const IMPLIED_LEADING_ONE = 2;
const VAX_ORDER = 0x40;
const DEEPEST = 32;

/** `start` counts from the least significant bit. */
export type Bits = readonly [start: number, count: number];

export interface IntegerLayout {
  readonly size: number;
  readonly signed: boolean;
  readonly value: Bits;
}

export interface FloatLayout {
  readonly size: number;
  readonly sign: number;
  readonly exponent: Bits;
  readonly mantissa: Bits;
  readonly bias: number;
}

export type Layout = IntegerLayout | FloatLayout;

export interface Datatype {
  /** Its place in `CLASSES`. A string of variable length counts as a string. */
  readonly type: number;
  readonly size: number;
  /** Also set for a type that has no byte order. */
  readonly littleEndian: boolean;
  /** As the file holds it. */
  readonly message: Buffer;
  readonly signed?: boolean;
  /** Of one number, or of each part of a complex one. Absent where no rule here gives its value. */
  readonly layout?: Layout;
  /** Whether it is a string of variable length. */
  readonly vlen?: boolean;
  /** How a string is padded, as in H5T_str_t. */
  readonly padding?: number;
  readonly reference?: "object" | "region";
  readonly enumeration?: Readonly<Record<string, number>>;
  /** Of a compound type. */
  readonly members?: readonly Member[];
  readonly array?: { readonly item: Datatype; readonly shape: readonly number[] };
  /** Of a ragged list. */
  readonly listItem?: Datatype;
}

export type Member = Datatype & { name: string; offset: number };

type Details = Partial<Datatype>;

/** What every class of message starts with. `flags` are 16 bits. */
interface Start {
  readonly version: number;
  readonly flags: number;
  readonly size: number;
  readonly inner: () => Datatype;
}

function float(fields: Fields, { flags, size }: Start): Details {
  fields.skip(4);
  const [exponent, mantissa] = [0, 1].map((): Bits => [fields.unsigned(1), fields.unsigned(1)]);
  const layout = { size, sign: flags >> 8, exponent, mantissa, bias: fields.unsigned(4) };
  if (Math.max(layout.sign + 1, exponent[0] + exponent[1], mantissa[0] + mantissa[1]) > 8 * size)
    throw damaged("a float's bits lie outside it");
  const isKnown = ((flags >> 4) & 3) === IMPLIED_LEADING_ONE && !(flags & VAX_ORDER) && exponent[1] <= 16;
  return { littleEndian: !(flags & 1), layout: isKnown ? layout : undefined };
}

function arrayOf(item: Datatype, shape: number[]): Details & { size: number } {
  const { littleEndian, size } = item;
  if (shape.includes(0)) throw damaged("an array type is empty");
  return { littleEndian, size: size * elementCount(shape), array: { item, shape } };
}

function compound(fields: Fields, { version, flags: count, size, inner }: Start): Details {
  const members = Array.from({ length: count }, (): Member => {
    const name = fields.name(version < 3 ? 8 : 1).toString();
    const offset = fields.unsigned(version < 3 ? 4 : bytesToHold(size));
    // Before there were array types, a member had up to 4 dimensions of its own.
    const old = version === 1 ? fields.bytes(28) : undefined;
    const shape = old ? [12, 16, 20, 24].slice(0, old[0]).map((place) => old.readUInt32LE(place)) : [];
    let type = inner();
    if (shape.length > 0)
      type = { littleEndian: true, type: 10, message: fields.all, ...arrayOf(type, shape) };
    return { ...type, name, offset };
  });
  let reached = 0;
  for (const member of members.toSorted((a, b) => a.offset - b.offset)) {
    if (member.offset < reached || (reached = member.offset + member.size) > size)
      throw damaged("a record's fields overlap or lie outside it");
  }
  const littleEndian = members.every((member) => member.littleEndian);
  return { littleEndian, members };
}

function enumeration(fields: Fields, { version, flags: count, size, inner }: Start): Details {
  const { signed, littleEndian, layout, size: baseSize } = inner();
  if (baseSize !== size || size > 16) throw damaged("an enumeration has no valid size");
  const names = Array.from({ length: count }, () => fields.name(version < 3 ? 8 : 1).toString());
  const values = names.map((name) => {
    const bytes = Buffer.from(fields.bytes(size));
    const bits = BigInt(`0x${(littleEndian ? bytes.reverse() : bytes).toString("hex")}`);
    return [name, Number(signed ? BigInt.asIntN(8 * size, bits) : bits)] as const;
  });
  return { signed, littleEndian, layout, enumeration: Object.fromEntries(values) };
}

function detailsOf(kind: (typeof CLASSES)[number], fields: Fields, start: Start): Details {
  const { version, flags, size, inner } = start;
  switch (kind) {
    case "integers":
    case "bit fields": {
      const signed = kind === "integers" && (flags & 8) !== 0;
      const value: Bits = [fields.unsigned(2), fields.unsigned(2)];
      return { signed, littleEndian: !(flags & 1), layout: { size, signed, value } };
    }
    case "floats":
      return float(fields, start);
    case "times":
      fields.skip(2);
      return { littleEndian: !(flags & 1) };
    case "strings":
      return { padding: flags & 15 };
    case "opaque bytes":
      fields.skip(flags & 255);
      return {};
    case "compound records":
      return compound(fields, start);
    case "references":
      return { reference: (flags & 15) === 0 ? "object" : "region" };
    case "enumerations":
      return enumeration(fields, start);
    case "ragged lists": {
      const item = inner();
      return (flags & 15) === 1 ? { type: CLASSES.indexOf("strings"), vlen: true } : { listItem: item };
    }
    case "nested arrays": {
      const rank = fields.unsigned(1);
      fields.skip(version < 3 ? 3 : 0);
      const shape = Array.from({ length: rank }, () => fields.unsigned(4));
      fields.skip(version < 3 ? 4 * rank : 0);
      return arrayOf(inner(), shape);
    }
    case "complex numbers": {
      const { layout, littleEndian, size: partSize } = inner();
      // Polar forms have other flags.
      return { layout: flags === 1 ? layout : undefined, littleEndian, size: 2 * partSize };
    }
  }
}

export function readDatatype(fields: Fields, depth = 0): Datatype {
  const { position } = fields;
  const [first, flags, size] = [fields.unsigned(1), fields.unsigned(2), fields.skip(1).unsigned(4)];
  const [type, version] = [first & 15, first >> 4];
  if (type >= CLASSES.length || version < 1 || version > 5 || size === 0 || depth > DEEPEST)
    throw damaged("a datatype is of no known kind");
  const inner = (): Datatype => readDatatype(fields, depth + 1);
  const details = detailsOf(CLASSES[type], fields, { version, flags, size, inner });
  if ((details.size ?? size) !== size) throw damaged("a datatype has another size than its parts");
  const message = fields.all.subarray(position, fields.position);
  return { littleEndian: true, type, size, message, ...details };
}
