// A tensor's elements, in each of the ways in which a message can hold them.
import { isUtf8 } from "node:buffer";
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { nest } from "../../torch/elements/read.ts";
import { contiguousStrides, shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { entry } from "../../torch/native/entry.ts";
import { allocate, viewOf, type Tensor } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { copyOnWrite, joined } from "../encoded/joined.ts";
import { lazyTensor, nameArgument } from "../encoded/lazy.ts";
import type { Source } from "../io/source.ts";
import { DELIMITED, FIXED32, FIXED64, VARINT, type Field, type Message } from "./protobuf.ts";

const varintsRoutine = entry(
  "encodeVarints",
  "int target, int[] shape, ScalarType dtype, Tensor packed, Tensor name",
);

const MOST_PIECES = 1000;
/** A shape with a 0 in it costs the file nothing, however large its other sizes. */
const MOST_EMPTY_LISTS = 1000;

/** One tensor is at fault, and is left unread. */
export class TensorError extends Error {}

export function checkLength(found: number, needed: number, unit: string, sizes: Sizes): void {
  if (found !== needed)
    throw new TensorError(
      `it is damaged: it has ${found} ${unit}, but its shape ${shapeText(sizes)} needs ${needed}`,
    );
}

/** Without `mayTake`, the bytes are neither mapped nor copied until they are read. */
export function fromRaw(bytes: Source, sizes: Sizes, dtype: DType, mayTake: boolean): Tensor {
  checkLength(bytes.size, elementCount(sizes) * ELEMENT_BYTES[dtype], "bytes", sizes);
  return mayTake
    ? bytes.readTensor(0, sizes, dtype, "a tensor")
    : fromBytes(bytes.packedBytes(), sizes, dtype);
}

/** The bytes of a repeated field as one vector, as if it were packed. Varints that are not packed keep their tags. */
function bytesIn({ reader }: Message, fields: readonly Field[]): Tensor {
  if (fields.length > MOST_PIECES) throw new TensorError(`its elements are in over ${MOST_PIECES} pieces`);
  let length = 0;
  const parts = fields.map((field) => {
    const { wireType, tagStart, start, end, count } = field;
    let tensor = reader.part({ start: wireType === VARINT ? tagStart : start, end }).packedBytes();
    if (wireType === FIXED32 || wireType === FIXED64) {
      const width = wireType === FIXED32 ? 4 : 8;
      const rows = viewOf(tensor, [count, width], [width + start - tagStart, 1]);
      tensor = viewOf(copyOnWrite(rows), [count * width], [1]);
    }
    length += tensor.numel();
    return { tensor, start: [length - tensor.numel()] };
  });
  if (length === 0) return allocate([0], "uint8", "cpu");
  return parts.length === 1 ? parts[0].tensor : joined([length], "uint8", parts);
}

/** `width` is that of the field's numbers, of which a complex element takes two. */
export function fromFloats(
  message: Message,
  number: number,
  width: 4 | 8,
  sizes: Sizes,
  dtype: DType,
): Tensor {
  const fields = message.numbers(number, width === 4 ? FIXED32 : FIXED64);
  const needed = elementCount(sizes) * ELEMENT_BYTES[dtype];
  const [first] = fields;
  if (fields.length === 1 && first.wireType === DELIMITED) {
    const bytes = message.reader.part(first);
    return fromRaw(bytes, sizes, dtype, !bytes.isMapped);
  }
  const bytes = bytesIn(message, fields);
  checkLength(bytes.numel(), needed, "bytes", sizes);
  return fromBytes(bytes, sizes, dtype);
}

/** Each element has the low bits of its number. `name` is for an error when it is read. */
export function fromVarints(
  message: Message,
  number: number,
  sizes: Sizes,
  dtype: DType,
  name: string,
): Tensor {
  const fields = message.numbers(number, VARINT);
  const isTagged = fields.some(({ wireType }) => wireType === VARINT);
  if (isTagged && fields.some(({ wireType }) => wireType === DELIMITED))
    throw new TensorError("only some of its numbers are packed; load and save it with the onnx package");
  const [bytes, count, step] = [bytesIn(message, fields), elementCount(sizes), isTagged ? 2 : 1];
  if (bytes.numel() < count || bytes.numel() > 10 * step * count)
    throw new TensorError(
      `it is damaged: its ${bytes.numel()} bytes do not suit its shape ${shapeText(sizes)}`,
    );
  const label = nameArgument(`${JSON.stringify(name)} in ${message.reader.source.path}`);
  const numbers = lazyTensor([step * count], dtype, (target) =>
    varintsRoutine(target, [step * count], dtype, bytes, label),
  );
  const elements = isTagged ? withoutTags(numbers, count) : numbers;
  return viewOf(elements, sizes, contiguousStrides(sizes));
}

/** Every second element, since each follows its tag. */
function withoutTags(numbers: Tensor, count: number): Tensor {
  return joined([count], numbers.dtype, [
    { tensor: viewOf(numbers, [count], [2], numbers.offset + 1), start: [0] },
  ]);
}

/** A text, or nested lists of them. Bytes that are not UTF-8 stay bytes. */
export function fromTexts({ reader }: Message, fields: readonly Field[], sizes: Sizes): unknown {
  checkLength(fields.length, elementCount(sizes), "texts", sizes);
  if (fields.length === 0 && elementCount(sizes.slice(0, sizes.indexOf(0))) > MOST_EMPTY_LISTS)
    throw new TensorError(`it has no texts, in over ${MOST_EMPTY_LISTS} empty lists`);
  return nest(sizes, (position) => {
    const bytes = reader.bytes(fields[position]);
    return isUtf8(bytes) ? bytes.toString() : new Uint8Array(bytes);
  });
}
