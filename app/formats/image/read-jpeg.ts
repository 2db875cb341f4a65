import { fromArray } from "../../torch/elements/typed-arrays.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { flagOf, type Options } from "../format.ts";
import type { Source } from "../io/source.ts";
import { parseJpeg } from "./jpeg-segments.ts";
import { decodeJpeg } from "./libjpeg.ts";
import { upright } from "./orientation.ts";

/** In place, as Pillow converts. Like it, this takes the inks to be stored inverted, which is Adobe's way. */
function cmykToRgb(pixels: Buffer): Buffer {
  let filled = 0;
  for (let read = 0; read < pixels.length; read += 4) {
    const light = pixels[read + 3];
    for (let ink = read; ink < read + 3; ink++) pixels[filled++] = (pixels[ink] * light + 127) / 255;
  }
  return pixels.subarray(0, filled);
}

export function readJpeg(source: Source, options: Options): Tensor {
  const isTurned = flagOf(options, "applyExifOrientation", true);
  const jpeg = parseJpeg(source);
  const { height, width, components } = jpeg;
  const image = decodeJpeg(jpeg, (pixels) =>
    fromArray(components === 4 ? cmykToRgb(pixels) : pixels, "uint8", [
      height,
      width,
      Math.min(components, 3),
    ]),
  );
  return isTurned ? upright(image, jpeg.exif) : image;
}
