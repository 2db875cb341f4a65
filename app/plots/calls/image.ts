import type { PublicTensor } from "../../torch/methods.ts";
import { describe } from "../../torch/tensor.ts";
import type { Drawn } from "./handle.ts";
import type { IMAGE_OPTIONS, Read } from "./options.ts";
import { tensorOf } from "./values.ts";

const CHANNEL_COUNTS = [1, 3, 4];

/** Height by width, and then by channels if there are several. A shape that could be either is taken as HWC. */
function channelsLast(given: PublicTensor): PublicTensor {
  const image = given.ndim === 4 && given.sizes[0] === 1 ? given.select(0, 0) : given;
  if (image.ndim === 2) return image;
  if (image.ndim === 3 && CHANNEL_COUNTS.includes(image.sizes[2])) return image.squeeze(2);
  if (image.ndim === 3 && CHANNEL_COUNTS.includes(image.sizes[0])) return image.permute([1, 2, 0]).squeeze(2);
  throw new RangeError(
    `expected [H, W], or [H, W, C] or [C, H, W] with 1, 3 or 4 channels, but got ${describe(given)}`,
  );
}

export function image(data: unknown, options: Read<typeof IMAGE_OPTIONS>): Drawn {
  const given = tensorOf(data, "the image");
  if (given.numel() === 0)
    throw new RangeError(`expected an image with some pixels, but got ${describe(given)}`);
  const pixels = channelsLast(given);

  const copy = pixels.clone();
  return { figure: { kind: "image", ...options, view: copy.cdata }, keep: copy };
}
