// Floats of 4, 6 and 8 bits for which there is no element type. They are decoded to float32, which holds each exactly.
import { elementCount } from "../protocol/view-geometry.ts";
import { fromArray } from "../torch/elements/typed-arrays.ts";
import { areEqual, checkSizes, contiguousStrides, shapeText, type Sizes } from "../torch/layout/shape.ts";
import { add, mul } from "../torch/operations/arithmetic.ts";
import { bitwiseRightShift } from "../torch/operations/bitwise.ts";
import { to } from "../torch/operations/conversion.ts";
import { type Tensor, viewOf } from "../torch/tensor.ts";
import { fromCodes } from "./encoded/blocks.ts";
import { copyOnWrite } from "./encoded/joined.ts";
import { computed } from "./encoded/lazy.ts";
import { type StoredAs, storedAsOf, withStoredAs } from "./stored-as.ts";

interface Layout {
  readonly bits: 4 | 6 | 8;
  readonly valueOf: (code: number) => number;
}

/** A sign, an exponent and a mantissa, with no infinities. In 8 bits, the code of minus zero is the only NaN. */
function finite(bits: Layout["bits"], mantissaBits: number, bias: number): Layout {
  const [sign, leadingOne] = [2 ** (bits - 1), 2 ** mantissaBits];
  const valueOf = (code: number): number => {
    if (bits === 8 && code === sign) return NaN;
    const exponent = (code % sign) >> mantissaBits;
    const mantissa = (code % leadingOne) + (exponent > 0 ? leadingOne : 0);
    return (code & sign ? -mantissa : mantissa) * 2 ** (Math.max(exponent, 1) - bias - mantissaBits);
  };
  return { bits, valueOf };
}

/** By PyTorch's names, and by DLPack's for the 6-bit ones, which PyTorch lacks. */
const LAYOUTS = {
  float4_e2m1fn_x2: finite(4, 1, 1),
  float6_e2m3fn: finite(6, 3, 1),
  float6_e3m2fn: finite(6, 2, 3),
  float8_e4m3fnuz: finite(8, 3, 8),
  float8_e5m2fnuz: finite(8, 2, 16),
  float8_e8m0fnu: { bits: 8, valueOf: (code: number) => (code === 255 ? NaN : 2 ** (code - 127)) },
} as const satisfies Record<string, Layout>;

export type SmallFloat = keyof typeof LAYOUTS;

export const isSmallFloat = (type: string): type is SmallFloat => Object.hasOwn(LAYOUTS, type);

export const bitsOf = (type: SmallFloat): number => LAYOUTS[type].bits;

/** What a writer needs to save them as they came. */
export class StoredFloats implements StoredAs {
  constructor(
    readonly type: SmallFloat,
    /** As uint8: in the tensor's shape but for the last size, or as a vector if its rows do not end on a byte. */
    readonly codes: Tensor,
  ) {}

  get bytes(): number {
    return this.codes.numel();
  }

  readonly parts = (): Record<string, Tensor> => ({ bytes: this.codes });
}

export function storedFloatsOf(tensor: Tensor): StoredFloats | undefined {
  const stored = storedAsOf(tensor);
  return stored instanceof StoredFloats ? stored : undefined;
}

/** A byte for each 6-bit code, of which three bytes hold four. The two bits above a code are those of the next. */
function spreadOut(packed: Tensor): Tensor {
  const byteAt = (place: number): Tensor =>
    to(viewOf(packed, [packed.numel() / 3, 1], [3, 1], packed.offset + place), "int32");
  const shifts = fromArray(Int32Array.of(0, 6, 12, 18), "int32", [4]);
  return computed(() =>
    to(bitwiseRightShift(add(byteAt(0), add(mul(byteAt(1), 256), mul(byteAt(2), 65536))), shifts), "uint8"),
  );
}

/**
 * The elements of `packed`, a uint8 tensor of any shape and strides, are the bytes. Codes follow each other with no gap
 * between rows, and the earlier of two in a byte has its lower bits. The result says how it is stored.
 */
export function fromSmallFloats(type: SmallFloat, packed: Tensor, sizes: Sizes): Tensor {
  checkSizes(sizes);
  const { bits, valueOf } = LAYOUTS[type];
  const count = elementCount(sizes);
  const needed = Math.ceil((count * bits) / 8);
  if (packed.numel() !== needed)
    throw new Error(`it has ${packed.numel()} bytes, but ${type} ${shapeText(sizes)} needs ${needed}`);
  if (bits === 6 && count % 4 !== 0) throw new Error(`its ${count} elements of ${type} do not end on a byte`);
  const inOrder = packed.isContiguous() ? packed : copyOnWrite(packed);
  const bytes = bits === 6 && count > 0 ? spreadOut(inOrder) : inOrder;
  const table = Float32Array.from({ length: bits === 4 ? 16 : 256 }, (_, code) => valueOf(code % 2 ** bits));
  const row = viewOf(bytes, [1, bytes.numel()], [bytes.numel(), 1]);
  const tensor = fromCodes(row, sizes, fromArray(table, "float32", [table.length]));
  const rowBytes = ((sizes.at(-1) ?? 1) * bits) / 8;
  const shape = !Number.isInteger(rowBytes) ? [needed] : sizes.length > 0 ? sizes.with(-1, rowBytes) : [];
  const isShaped = packed.ndim === 0 || areEqual(packed.sizes, shape);
  const codes = isShaped ? packed : viewOf(inOrder, shape, contiguousStrides(shape));
  return withStoredAs(tensor, new StoredFloats(type, codes));
}
