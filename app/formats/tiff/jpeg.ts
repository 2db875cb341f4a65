// Strips and tiles that are each a JPEG image. The decoder runs on this thread, so they are decoded as the file opens.
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyInto } from "../../torch/elements/copy.ts";
import { allocate, viewOf, type Tensor } from "../../torch/tensor.ts";
import { withExtras } from "../extras.ts";
import { within } from "../format.ts";
import { readJpeg } from "../image/read-jpeg.ts";
import { Source } from "../io/source.ts";
import { chunksOf, gridOf } from "./chunks.ts";
import { REWRITE } from "./packing.ts";
import type { Page } from "./pages.ts";
import type { Stack } from "./stack.ts";
import { PHOTOMETRIC, SAMPLE_FORMAT, TAG } from "./tags.ts";

const MOST_DECODED = 128 * 2 ** 20;
const START_OF_IMAGE = Buffer.from([0xff, 0xd8]);
/** Adobe's segment that says that the three components are red, green and blue. */
const UNCONVERTED = Buffer.from("\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\0", "latin1");

/** The segments that a page's chunks leave out. */
function sharedSegments(page: Page): Buffer {
  const tables = page.values(TAG.JPEGTables).map((stream) => stream.subarray(2, -2));
  const colours = page.layout.photometric === PHOTOMETRIC.yCbCr ? [] : [UNCONVERTED];
  return Buffer.concat([START_OF_IMAGE, ...colours, ...tables]);
}

/** For one file, with all its series. */
export class JpegReader {
  #bytesLeft = MOST_DECODED;

  read(pages: readonly Page[], fill: Tensor): Stack {
    const { layout, file } = pages[0];
    const { stored, chunk, bits, sampleFormat } = layout;
    const isPlanarColour = stored[0] > 1 && layout.photometric === PHOTOMETRIC.yCbCr;
    if (
      bits !== 8 ||
      sampleFormat !== SAMPLE_FORMAT.unsigned ||
      ![1, 3].includes(chunk[4]) ||
      chunk[1] > 1 ||
      isPlanarColour
    )
      throw new Error(`it is compressed with JPEG, and is not 8-bit grey or colour; ${REWRITE}`);
    const grid = gridOf(layout);
    const count = elementCount(grid);
    const size = pages.length * count * elementCount(chunk);
    if (size > this.#bytesLeft)
      throw new RangeError(`its JPEG images are over the limit of 128 MiB once decoded; ${REWRITE}`);
    this.#bytesLeft -= size;

    const tensor = allocate([pages.length * stored[0] * stored[1], ...stored.slice(2)], "uint8", "cpu");
    const [planeStride, ...strides] = tensor.strides;
    let bytes = 0;
    for (const [number, page] of pages.entries()) {
      const [positions, lengths] = chunksOf(page, count);
      const shared = sharedSegments(page);
      for (let index = 0; index < count; index++) {
        const plane = Math.floor((number * count + index) / (grid[2] * grid[3]));
        const [top, left] = [
          (Math.floor(index / grid[3]) % grid[2]) * chunk[2],
          (index % grid[3]) * chunk[3],
        ];
        const sizes = [Math.min(chunk[2], stored[2] - top), Math.min(chunk[3], stored[3] - left), chunk[4]];
        const target = viewOf(
          tensor,
          sizes,
          strides,
          plane * planeStride + top * strides[0] + left * strides[1],
        );
        const isWritten = positions[index] !== 0 || lengths[index] !== 0;
        within(`${layout.isTiled ? "tile" : "strip"} ${index} of page ${number}`, () => {
          const coded = isWritten && file.read(positions[index], lengths[index], "it").subarray(2);
          copyInto(target, coded ? decode(Buffer.concat([shared, coded]), sizes, chunk) : fill);
        });
        bytes += lengths[index];
      }
    }
    return { tensor, bytes };
  }
}

function decode(stream: Buffer, sizes: readonly number[], chunk: readonly number[]): Tensor {
  // A chunk's segments are no extras of the file.
  const [image] = withExtras(() => readJpeg(Source.ofBuffer(stream), { applyExifOrientation: false }));
  if (image.sizes.some((size, dim) => size < sizes[dim] || size > chunk[dim + 2] + (dim < 2 ? 15 : 0)))
    throw new Error("its JPEG image has the wrong shape");
  return viewOf(image, sizes, image.strides);
}
