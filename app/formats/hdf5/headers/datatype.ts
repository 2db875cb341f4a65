// What a datatype message says of where a number's bits are.
import { ByteReader } from "../../io/byte-reader.ts";
import { Source } from "../../io/source.ts";
import { bytesToHold } from "./fields.ts";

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

/** The numbers of an element, in order, or none if it holds anything else. Only records of two are followed. */
function parse(fields: ByteReader, isMember: boolean): Layout[] {
  const [first, flags, high] = fields.bytes(4);
  const size = fields.unsigned(4);
  const [kind, version] = [CLASSES[first & 15], first >> 4];
  if (kind === "integers" || kind === "bit fields")
    return [
      {
        size,
        signed: kind === "integers" && (flags & 8) !== 0,
        value: [fields.unsigned(2), fields.unsigned(2)],
      },
    ];
  if (kind === "floats") {
    fields.skip(4);
    const [exponent, mantissa] = [0, 1].map((): Bits => [fields.unsigned(1), fields.unsigned(1)]);
    const bias = fields.unsigned(4);
    return ((flags >> 4) & 3) === IMPLIED_LEADING_ONE ? [{ size, sign: high, exponent, mantissa, bias }] : [];
  }
  if (isMember) return [];
  if (kind === "enumerations") return parse(fields, true);
  if (kind === "complex numbers") return parse(fields, true).flatMap((part) => [part, part]);
  if (kind !== "compound records" || flags !== 2 || high !== 0) return [];
  const member = (): Layout[] => {
    const { length } = fields.until((byte) => byte === 0, Infinity);
    fields.skip(version < 3 ? 7 - (length % 8) + (version === 1 ? 32 : 4) : bytesToHold(size));
    return parse(fields, true);
  };
  const [one] = member();
  const [other] = one ? member() : [];
  return other ? [one, other] : [];
}

export const layoutsIn = (message: Buffer): Layout[] =>
  parse(new ByteReader(Source.ofBuffer(message), "a datatype"), false);
