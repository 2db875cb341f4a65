import { copyOf } from "../../torch/elements/copy.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { checkRoomFor } from "../../torch/native/collector.ts";
import { narrow } from "../../torch/operations/views.ts";
import type { Tensor } from "../../torch/tensor.ts";
import type { Source } from "../io/source.ts";
import { readJpegHeader, type JpegHeader } from "./jpeg-header.ts";
import { checkFileSize, checkImageSize } from "./limits.ts";
import { library } from "../libraries.ts";

const END_OF_IMAGE = Buffer.of(0xff, 0xd9);
/** jpeg-js keeps an object for each 64 samples, and many more than this would fill the JavaScript heap. */
const MOST_SAMPLES = 400e6;
/** A block of 64 samples takes at least one bit. */
const MOST_SAMPLES_PER_BYTE = 64 * 8;

function decode(bytes: Buffer, { height, width, components, samples, isRgb }: JpegHeader): Uint8Array {
  const decoder = library("jpeg-js");
  const workBytes = 5 * samples + (components + 3) * height * width;
  // With the object that it keeps for each block.
  checkRoomFor(workBytes + 3 * samples);
  try {
    return decoder.decode(bytes, {
      useTArray: true,
      formatAsRGBA: false,
      colorTransform: components === 3 ? !isRgb : undefined,
      // Its own limits refuse large photographs. These fit the header, and so refuse a second, larger frame.
      maxResolutionInMP: Math.ceil((height * width + 1) / 1e6),
      maxMemoryUsageInMB: 64 + workBytes / 1e6,
    }).data;
  } catch (error) {
    // A TypeError is the decoder tripping over a table that the file lacks.
    const cause = error instanceof TypeError ? "a table or a component is missing" : (error as Error).message;
    throw new Error(`it is damaged: ${cause}`, { cause: error });
  }
}

export function readJpeg(source: Source): Tensor {
  const header = readJpegHeader(source);
  const { height, width, components, samples } = header;
  checkImageSize(height, width, components);
  checkFileSize(source.size);
  if (samples > MOST_SAMPLES)
    throw new RangeError(
      `its ${height} x ${width} pixels are over the limit of 400 million samples for a JPEG`,
    );
  const bytes = source.readBytes(0, source.size, "the image");
  if (samples > bytes.length * MOST_SAMPLES_PER_BYTE || !bytes.includes(END_OF_IMAGE, header.scanPosition))
    throw new Error("it is cut short: it holds fewer pixels than its header claims");
  const image = fromArray(decode(bytes, header), "uint8", [height, width, 3]);
  return components === 1 ? copyOf(narrow(image, 2, 0, 1)) : image;
}
