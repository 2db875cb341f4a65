import { isFloating } from "../../protocol/dtype.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { checkMemoryFor } from "../../torch/native/collector.ts";
import { describe, type Tensor } from "../../torch/tensor.ts";
import type { Sink } from "../io/sink.ts";
import { loneTensor } from "../members.ts";
import { checkImageSize } from "./limits.ts";
import { library } from "../libraries.ts";

const isChannelCount = (size: number): boolean => size >= 1 && size <= 4;

function shapeAdvice({ sizes }: Tensor): string {
  if (sizes.length === 3 && isChannelCount(sizes[0]))
    return "; if its channels come first, save x.permute(1, 2, 0)";
  return sizes.length > 2 ? "; to pick one image of a batch, save x[0]" : "; save x.reshape(height, width)";
}

function checkImage(image: Tensor): void {
  const { sizes, dtype } = image;
  if (sizes.length !== 2 && !(sizes.length === 3 && isChannelCount(sizes[2])))
    throw new RangeError(
      `an image is height x width, or height x width x 1 to 4 channels, but got ${describe(image)}${shapeAdvice(image)}`,
    );
  if (dtype === "uint8" || dtype === "uint16" || dtype === "bool") return;
  const advice = isFloating(dtype)
    ? 'for values from 0 to 1, save x.mul(255).round().clamp(0, 255).to("uint8")'
    : `for values from 0 to 255, save x${dtype.startsWith("complex") ? ".abs()" : ""}.to("uint8")`;
  throw new TypeError(`a PNG holds uint8, uint16 or bool, but got ${dtype}; ${advice}`);
}

export function writePng(value: unknown, sink: Sink): void {
  const image = loneTensor(value);
  checkImage(image);
  const [height, width, channels = 1] = image.sizes;
  checkImageSize(height, width, channels * image.elementSize());
  // The samples, their rows, and what those deflate to, in buffers that grow by doubling.
  checkMemoryFor(6 * image.numel() * image.elementSize());
  const samples = toArray(image) as Uint8Array | Uint16Array;
  const data = image.dtype === "bool" ? samples.map((sample) => sample * 255) : samples;
  const { encode } = library("fast-png");
  sink.write(encode({ height, width, channels, depth: image.dtype === "uint16" ? 16 : 8, data }));
}
