// Shards follow each other with no padding, so their elements are not aligned. They are joined as bytes, with an
// element's bytes along the last dimension, and only the whole is given its type.
import { isDType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { contiguousStrides, type Sizes } from "../../torch/layout/shape.ts";
import { Tensor, allocate, viewOf } from "../../torch/tensor.ts";
import { fromBytes } from "../encoded/blocks.ts";
import { copyOnWrite, joined } from "../encoded/joined.ts";
import { bitsOf, fromSmallFloats } from "../small-floats.ts";
import { widthOf, type Layout } from "./shard-layouts.ts";

export interface PlainShard {
  readonly start: Sizes;
  readonly layout: Layout;
  /** Its whole archive. */
  readonly bytes: Tensor;
}

const inBytes = (sizes: Sizes, width: number): Sizes => [...sizes.slice(0, -1), (sizes.at(-1) ?? 1) * width];

function bytesOfShard({ layout, bytes }: PlainShard, width: number): Tensor {
  const { sizes, position, offset } = layout;
  const strides = layout.strides.map((stride) => stride * width);
  const first = bytes.offset + position + offset * width;
  const rows = inBytes(sizes, width);
  if ((strides.at(-1) ?? width) === width)
    return new Tensor(bytes.memory, "uint8", first, rows, [...strides.slice(0, -1), 1]);
  const inOrder = copyOnWrite(new Tensor(bytes.memory, "uint8", first, [...sizes, width], [...strides, 1]));
  return viewOf(inOrder, rows, contiguousStrides(rows));
}

/** The shards tile the tensor, and have one type. */
export function joinShards(sizes: Sizes, shards: readonly PlainShard[]): Tensor {
  const { type } = shards[0].layout;
  if (elementCount(sizes) === 0) return allocate(sizes, isDType(type) ? type : "float32", "cpu");
  const width = widthOf(type);
  const parts = shards.map((shard) => ({
    tensor: bytesOfShard(shard, width),
    start: sizes.length > 0 ? inBytes(shard.start, width) : [0],
  }));
  const isWhole = parts.length === 1 && parts[0].tensor.isContiguous();
  const bytes = isWhole ? parts[0].tensor : joined(inBytes(sizes, width), "uint8", parts);
  if (isDType(type)) return fromBytes(viewOf(bytes, [bytes.numel()], [1]), sizes, type);
  return fromSmallFloats(type, bytes, bitsOf(type) === 4 ? inBytes(sizes, 2) : sizes);
}
