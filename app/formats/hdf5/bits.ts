// Numbers that no element type stores in the same bits, such as 12-bit integers and 24-bit floats.
import type { Bits, FloatLayout, IntegerLayout } from "./headers/datatype.ts";

/** Of at most 53 bits, in the little-endian element at `position`. */
function bitsAt(bytes: Buffer, position: number, start: number, count: number): number {
  let value = 0;
  for (let end = start + count; end > start;) {
    const low = Math.max(start, (end - 1) & ~7);
    const width = 1 << (end - low);
    value = value * width + ((bytes[position + (low >> 3)] >> (low & 7)) & (width - 1));
    end = low;
  }
  return value;
}

/** Integers of at most 53 bits. */
export function decodeIntegers(
  bytes: Buffer,
  { size, signed, value: [start, count] }: IntegerLayout,
): Float64Array {
  const values = new Float64Array(bytes.length / size);
  const range = 2 ** count;
  for (let index = 0; index < values.length; index++) {
    const value = bitsAt(bytes, index * size, start, count);
    values[index] = signed && 2 * value >= range ? value - range : value;
  }
  return values;
}

/** Integers of 32 to 64 bits. */
export function decodeLongIntegers(bytes: Buffer, { size, signed, value }: IntegerLayout): BigUint64Array {
  const [start, count] = value;
  return BigUint64Array.from({ length: bytes.length / size }, (_, index) => {
    const part = (...[from, length]: Bits): bigint =>
      BigInt(bitsAt(bytes, index * size, start + from, length));
    const bits = (part(32, count - 32) << 32n) | part(0, 32);
    return signed ? BigInt.asIntN(count, bits) : bits;
  });
}

/** The 6-bit and 4-bit floats of the OCP's microscaling formats use their top exponent for numbers too. */
function hasInfinities({ exponent: [, exponent], mantissa: [, mantissa], bias }: FloatLayout): boolean {
  return !["2 3 1", "3 2 3", "2 1 1"].includes(`${exponent} ${mantissa} ${bias}`);
}

/** Floats that float64 holds exactly. */
export function decodeFloats(bytes: Buffer, layout: FloatLayout): Float64Array {
  const { size, sign, bias } = layout;
  const [[exponentStart, exponentBits], [mantissaStart, mantissaBits]] = [layout.exponent, layout.mantissa];
  const leadingOne = 2 ** mantissaBits;
  const top = hasInfinities(layout) ? 2 ** exponentBits - 1 : -1;
  const units = Float64Array.from(
    { length: 2 ** exponentBits },
    (_, exponent) => 2 ** (Math.max(exponent, 1) - bias - mantissaBits),
  );
  const values = new Float64Array(bytes.length / size);
  for (let index = 0, position = 0; index < values.length; index++, position += size) {
    const exponent = bitsAt(bytes, position, exponentStart, exponentBits);
    const mantissa = bitsAt(bytes, position, mantissaStart, mantissaBits);
    const special = mantissa === 0 ? Infinity : NaN;
    const magnitude =
      exponent === top ? special : (mantissa + (exponent > 0 ? leadingOne : 0)) * units[exponent];
    values[index] = bitsAt(bytes, position, sign, 1) ? -magnitude : magnitude;
  }
  return values;
}
