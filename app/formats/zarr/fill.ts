// The value of chunks that were never written, in each of its spellings.
import { ELEMENT_BYTES, isComplex, isFloating, type DType } from "../../protocol/dtype.ts";
import { fromNested } from "../../torch/elements/nested.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { isPlainObject } from "../../torch/members.ts";
import { asBytes } from "../members.ts";
import { quoted } from "./json.ts";
import { kindOf, numpyType, type ElementType } from "./types.ts";

const NOT_A_TIME = -(2n ** 63n);
const WIDEST_ELEMENT = 1 << 26;

function floatBytes(value: unknown, dtype: DType): Uint8Array | undefined {
  if (typeof value === "string" && /^0x[\da-f]+$/i.test(value))
    return Buffer.from(value.slice(2), "hex").reverse();
  const isNumber = typeof value === "string" ? /^nan$/i.test(value) || !Number.isNaN(Number(value)) : true;
  if (!isNumber || typeof value === "object") return undefined;
  return toArray(asBytes(fromNested(Number(value), dtype))) as Uint8Array;
}

/** Undefined if the type cannot hold it. */
export function integerBytes(value: unknown, dtype: DType): Uint8Array | undefined {
  const isWhole =
    typeof value === "string"
      ? /^-?\d{1,20}$/.test(value)
      : typeof value !== "number" || Number.isInteger(value);
  if (!isWhole || typeof value === "object") return undefined;
  const [whole, width] = [BigInt(value as string | number | bigint | boolean), ELEMENT_BYTES[dtype]];
  const held = dtype.startsWith("int") ? BigInt.asIntN(8 * width, whole) : BigInt.asUintN(8 * width, whole);
  return held === whole ? new Uint8Array(BigUint64Array.of(whole).buffer, 0, width) : undefined;
}

function joinedBytes(parts: readonly (Uint8Array | undefined)[]): Uint8Array | undefined {
  return parts.every((part) => part !== undefined) ? Buffer.concat(parts) : undefined;
}

function numberBytes(value: unknown, dtype: DType): Uint8Array | undefined {
  if (dtype === "bool") return integerBytes(value === true || value === 1 ? 1 : value ? null : 0, "uint8");
  if (!isComplex(dtype)) return isFloating(dtype) ? floatBytes(value, dtype) : integerBytes(value, dtype);
  const parts: unknown[] = Array.isArray(value) ? value : [value, 0];
  return joinedBytes(parts.map((part) => floatBytes(part, dtype === "complex64" ? "float32" : "float64")));
}

function bytesFor(value: unknown, type: ElementType, spelling: unknown): Uint8Array | undefined {
  const { dtype, width } = type;
  const kind = kindOf(type);
  if (kind === "M" || kind === "m")
    return integerBytes(value === "NaT" ? NOT_A_TIME : (value ?? NOT_A_TIME), "int64");
  if (value == null) return Buffer.alloc(width);
  if (dtype) return numberBytes(value, dtype);
  const padded = (bytes: Uint8Array): Buffer => Buffer.concat([bytes], width);
  if (typeof value === "string" && kind === "U")
    return padded(new Uint8Array(Uint32Array.from(value, (letter) => letter.codePointAt(0)!).buffer));
  if (typeof value === "string") return padded(Buffer.from(value, "base64"));
  if (Array.isArray(value)) return joinedBytes(value.map((byte) => integerBytes(byte, "uint8")));
  if (value === 0) return Buffer.alloc(width);
  if (!isPlainObject(value) || !Array.isArray(spelling)) return undefined;
  return joinedBytes(
    (spelling as [string, unknown][]).map(([name, inner]) => {
      const field = numpyType(inner);
      return field.isBigEndian ? undefined : bytesFor(value[name], field, inner);
    }),
  );
}

/** One element, little-endian. `spelling` is what `numpyType` made the type from. */
export function fillBytes(value: unknown, type: ElementType, spelling: unknown): Uint8Array {
  if (type.width > WIDEST_ELEMENT) throw new Error("its elements are over the limit of 64 MiB each");
  const bytes = bytesFor(value, type, spelling);
  // A copy, which is aligned for any type.
  if (bytes?.length === type.width) return new Uint8Array(bytes);
  throw new Error(`its fill value ${quoted(value)} does not suit its type`);
}
