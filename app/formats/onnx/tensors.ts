// TensorProto and SparseTensorProto.
import { ELEMENT_BYTES } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { MAX_RANK } from "../../protocol/view.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { checkSizes, shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { transpose } from "../../torch/operations/views.ts";
import { Tensor, viewOf } from "../../torch/tensor.ts";
import { fromCodes } from "../encoded/blocks.ts";
import type { Source } from "../io/source.ts";
import { unread, type Unread } from "../members.ts";
import { bitsOf, fromSmallFloats } from "../small-floats.ts";
import { SparseError, fromCoordinates, fromPositions } from "../sparse.ts";
import { withStoredAs } from "../stored-as.ts";
import { TensorError, checkLength, fromFloats, fromRaw, fromTexts, fromVarints } from "./elements.ts";
import { VARINT, type Message } from "./protobuf.ts";
import { DATA_TYPES, SPARSE, STRING_TYPE, TENSOR, type DataType } from "./schema.ts";

/** A tensor's plain elements, wherever they lie. */
export interface Raw {
  readonly bytes: Source;
  /** As for `fromRaw`. */
  readonly mayTake: boolean;
}

function sizesIn(message: Message, number: number): Sizes {
  const fields = message.numbers(number, VARINT);
  const sizes = fields.flatMap((field) => message.reader.integers(field, 4 * MAX_RANK)).map(Number);
  try {
    checkSizes(sizes);
  } catch (cause) {
    throw new TensorError((cause as Error).message, { cause });
  }
  return sizes;
}

function fromSmallIntegers(bits: number, isSigned: boolean, bytes: Tensor, sizes: Sizes): Tensor {
  const codes = Array.from({ length: 2 ** bits }, (_, code) => code);
  const table = isSigned
    ? fromArray(
        Int8Array.from(codes, (code) => (code << (32 - bits)) >> (32 - bits)),
        "int8",
        [codes.length],
      )
    : fromArray(Uint8Array.from(codes), "uint8", [codes.length]);
  const tensor = fromCodes(viewOf(bytes, [1, bytes.numel()], [bytes.numel(), 1]), sizes, table);
  const type = `${isSigned ? "int" : "uint"}${bits}`;
  return withStoredAs(tensor, { type, bytes: bytes.numel(), parts: () => ({ bytes }) });
}

function bitsIn(type: DataType): number {
  return "dtype" in type ? 8 * ELEMENT_BYTES[type.dtype] : "float" in type ? bitsOf(type.float) : type.bits;
}

const rawLength = (type: DataType, sizes: Sizes): number =>
  Math.ceil((elementCount(sizes) * bitsIn(type)) / 8);

const typeCodeOf = (tensor: Message): number => Number(tensor.integer(TENSOR.dataType) ?? 0);

/** The bytes in its plain elements, and in one of them. */
export function rawLayoutOf(tensor: Message): { length: number; width: number } | undefined {
  const type = DATA_TYPES[typeCodeOf(tensor)];
  return (
    type && { length: rawLength(type, sizesIn(tensor, TENSOR.dims)), width: Math.ceil(bitsIn(type) / 8) }
  );
}

function elementsOf(
  tensor: Message,
  type: DataType,
  sizes: Sizes,
  name: string,
  raw: Raw | undefined,
): Tensor {
  if ("dtype" in type) {
    const { dtype, field } = type;
    if (raw) return fromRaw(raw.bytes, sizes, dtype, raw.mayTake);
    if (field === TENSOR.floatData) return fromFloats(tensor, field, 4, sizes, dtype);
    if (field === TENSOR.doubleData) return fromFloats(tensor, field, 8, sizes, dtype);
    return fromVarints(tensor, field, sizes, dtype, name);
  }
  const length = rawLength(type, sizes);
  if (raw) checkLength(raw.bytes.size, length, "bytes", sizes);
  const bytes = raw?.bytes.packedBytes() ?? fromVarints(tensor, TENSOR.int32Data, [length], "uint8", name);
  return "float" in type
    ? fromSmallFloats(type.float, bytes, sizes)
    : fromSmallIntegers(type.bits, type.isSigned, bytes, sizes);
}

/** It is compared by its message, unless its elements are in another file. */
function unreadMessage({ reader, pieces }: Message, reason: string, isWhole: boolean): Unread {
  const bytes = isWhole && pieces.length === 1 ? reader.part(pieces[0]).packedBytes() : undefined;
  return unread(reason, {}, bytes && { type: "an ONNX message", bytes });
}

export function orUnread(message: Message, isWhole: boolean, read: () => unknown): unknown {
  try {
    return read();
  } catch (error) {
    if (error instanceof TensorError || error instanceof SparseError)
      return unreadMessage(message, error.message, isWhole);
    throw error;
  }
}

function ownRaw(tensor: Message): Raw | undefined {
  const field = tensor.all(TENSOR.rawData).at(-1);
  // Elements are seldom aligned within a message, and to map those would copy them whole.
  return field && { bytes: tensor.reader.part(field), mayTake: !tensor.reader.source.isMapped };
}

/** `external` is given for a tensor whose elements are in another file. */
export function readTensor(tensor: Message, name: string, external?: Raw): unknown {
  return orUnread(tensor, !external, () => {
    const [sizes, code] = [sizesIn(tensor, TENSOR.dims), typeCodeOf(tensor)];
    if (tensor.message(TENSOR.segment))
      throw new TensorError("it is one segment of a tensor, which the onnx package does not read either");
    if (code === STRING_TYPE && !external) return fromTexts(tensor, tensor.all(TENSOR.stringData), sizes);
    const [type, raw] = [DATA_TYPES[code], external ?? ownRaw(tensor)];
    if (type) return elementsOf(tensor, type, sizes, name, raw);
    const reason = `Kindling does not know ONNX's data type ${code}; a Cast node can turn it into float`;
    if (!raw) throw new TensorError(reason);
    return unread(
      reason,
      { shape: sizes },
      { type: `ONNX's type ${code}`, shape: sizes, bytes: raw.bytes.packedBytes() },
    );
  });
}

/** `parts` are its values and indices, which have been read. */
export function readSparse(sparse: Message, parts: readonly unknown[], isWhole: boolean): unknown {
  return orUnread(sparse, isWhole, () => {
    const [sizes, [values, indices]] = [sizesIn(sparse, SPARSE.dims), parts];
    if (!(values instanceof Tensor && indices instanceof Tensor))
      throw new TensorError(`it is a sparse ${shapeText(sizes)} whose values or indices are not numbers`);
    const tensor =
      indices.ndim === 2
        ? fromCoordinates(sizes, transpose(indices, 0, 1), values)
        : fromPositions(sizes, indices, values);
    const bytes = [values, indices].reduce((sum, part) => sum + part.numel() * part.elementSize(), 0);
    return withStoredAs(tensor, { type: "sparse_coo", bytes, parts: () => ({ values, indices }) });
  });
}
