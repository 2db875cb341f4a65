// Numbers as tensors.
import { ELEMENT_BYTES, isComplex } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyRoutine } from "../../torch/elements/copy.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { contiguousStrides } from "../../torch/layout/shape.ts";
import { HostArray } from "../../torch/native/entry.ts";
import { allocate, Tensor, viewOf } from "../../torch/tensor.ts";
import { computed } from "../encoded/lazy.ts";
import { advance } from "../io/progress.ts";
import { leftEncodedIf } from "./allowance.ts";
import { asBytes, reverseEach, type Elements } from "./elements.ts";
import type { Hdf5File } from "./file.ts";
import type { ElementType } from "./types.ts";

const PIECE_BYTES = 1 << 23;

function decoded(
  file: Hdf5File,
  elements: Elements,
  { dtype }: ElementType,
  decode: NonNullable<ElementType["decode"]>,
): Tensor {
  const { shape } = elements;
  const { size, littleEndian } = elements.type;
  const [count, step] = [elementCount(shape), Math.ceil(PIECE_BYTES / size)];
  file.allowance.take(shape, count * Math.max(ELEMENT_BYTES[dtype], size));
  const [bytes, tensor] = [asBytes(elements), allocate(shape, dtype, "cpu")];
  for (let start = 0; start < count; start += step) {
    const length = Math.min(step, count - start);
    const piece = Buffer.from(
      toArray(viewOf(bytes, [length * size], [1], bytes.offset + start * size)).buffer,
    );
    const [values, held] = decode(
      littleEndian ? piece : reverseEach(piece, isComplex(dtype) ? size / 2 : size),
    );
    copyRoutine(viewOf(tensor, [length], [1], start), new HostArray(values, held, [length]));
    advance(0);
  }
  return tensor;
}

export function readNumbers(file: Hdf5File, elements: Elements, type: ElementType): Tensor {
  const { dtype, steps, decode } = type;
  if (decode) return decoded(file, elements, type, decode);
  const { shape } = elements;
  const isBigEndian = !elements.type.littleEndian;
  if (!steps) return elements.as({ dtype, inner: [], isBigEndian });
  const stored = elements.as({ dtype: steps.stored, inner: isComplex(dtype) ? [2] : [], isBigEndian });
  const { memory } = leftEncodedIf(stored.memory.isEncoded, () => computed(() => steps.apply(stored)));
  return new Tensor(memory, dtype, 0, shape, contiguousStrides(shape));
}
