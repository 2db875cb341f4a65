// The tensors of one GGUF file.
import { contiguousStrides } from "../../torch/layout/shape.ts";
import { entry } from "../../torch/native/entry.ts";
import { viewOf, type Tensor } from "../../torch/tensor.ts";
import { asRows, fromBytes } from "../encoded/blocks.ts";
import { copyOnWrite, joined } from "../encoded/joined.ts";
import { lazyTensor } from "../encoded/lazy.ts";
import type { Source } from "../io/source.ts";
import { unread, type Unread } from "../members.ts";
import { withStoredAs } from "../stored-as.ts";
import { swappedTypes } from "./byte-order.ts";
import { extentsIn, type Extent } from "./extents.ts";
import type { Header } from "./header.ts";
import type { GgmlType } from "./types.ts";

const ggmlRoutine = entry("encodeGgml", "int target, int[] shape, Tensor packed, int type, int[] swapped");

/** Mapping a file that was just written waits until all of it is on the disk, which a few norms are not worth. */
const LEAST_MAPPED_SHARE = 0.1;

function obstacleTo(
  { type: { name, block, dtype, halves }, isSized }: Extent,
  isBigEndian: boolean,
): string | undefined {
  if (!block)
    return `Kindling does not decode ${name}; llama-quantize --allow-requantize can turn it into F16`;
  if (!isSized)
    return `its rows are not whole blocks of ${block.elements}, as ${name} needs; convert the model again`;
  if (isBigEndian && !dtype && !halves)
    return `GGUF does not say how ${name} is stored in a big-endian file; use the model's little-endian file`;
  return undefined;
}

function undecoded({ sizes: shape, type, bytes }: Extent, reason: string): Unread {
  const packed = bytes.packedBytes();
  return unread(reason, { shape, bytes: copyOnWrite(packed) }, { type: type.name, shape, bytes: packed });
}

/** The blocks as a little-endian file has them. */
function littleEndian(packed: Tensor, { block, halves = [] }: GgmlType): Tensor {
  const sizes = [packed.numel() / block!.bytes, block!.bytes];
  const columns = (first: number, count: number, step: number): Tensor =>
    viewOf(packed, [sizes[0], count], [sizes[1], step], packed.offset + first);
  const swapped = halves.map((place) => ({ tensor: columns(place + 1, 2, -1), start: [0, place] }));
  return joined(sizes, "uint8", [{ tensor: columns(0, sizes[1], 1), start: [0, 0] }, ...swapped]);
}

function dequantised({ sizes, type, typeId, bytes }: Extent, isSwapped: boolean): Tensor {
  const packed = bytes.packedBytes();
  const tensor = lazyTensor(sizes, "float32", (target) =>
    ggmlRoutine(target, ...asRows(packed, sizes), typeId, isSwapped ? type.halves! : []),
  );
  const { elements, bytes: blockBytes } = type.block!;
  const shape = [...sizes.slice(0, -1), Math.ceil(sizes.at(-1)! / elements) * blockBytes];
  const parts = (): Record<string, Tensor> => ({
    blocks: viewOf(isSwapped ? littleEndian(packed, type) : packed, shape, contiguousStrides(shape)),
  });
  return withStoredAs(tensor, { type: type.name, bytes: bytes.size, parts });
}

export function tensorsIn(file: Source, header: Header): [name: string, tensor: Tensor | Unread][] {
  const extents = extentsIn(file, header);
  const swapped = swappedTypes(header.isBigEndian ? extents : []);
  const plainBytes = extents.reduce((sum, { type, bytes }) => sum + (type.dtype ? bytes.size : 0), 0);
  const avoidsMapping = file.isMapped && plainBytes < LEAST_MAPPED_SHARE * file.size;
  const read = (extent: Extent): Tensor | Unread => {
    const { name, sizes, type, bytes } = extent;
    const obstacle = obstacleTo(extent, header.isBigEndian);
    if (obstacle) return undecoded(extent, obstacle);
    if (!type.dtype) return dequantised(extent, swapped.has(type));
    return avoidsMapping
      ? fromBytes(bytes.packedBytes(), sizes, type.dtype, swapped.has(type))
      : bytes.readTensor(0, sizes, type.dtype, name, swapped.has(type));
  };
  return extents.map((extent) => [extent.name, read(extent)]);
}
