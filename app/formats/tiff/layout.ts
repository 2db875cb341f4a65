// The shape of a page's image, and how it is packed.
import { areEqual, type Sizes } from "../../torch/layout/shape.ts";
import type { Page, TiffFile } from "./pages.ts";
import { PHOTOMETRIC, SAMPLE_FORMAT, TAG, UNCOMPRESSED } from "./tags.ts";

/** Pages of one file that are alike in all this share one object. */
export interface Layout {
  readonly file: TiffFile;
  /** The samples that are stored apart, then depth, height, width, and the samples that are stored together. */
  readonly stored: Sizes;
  /** Of a strip or a tile, in those five dimensions. */
  readonly chunk: Sizes;
  readonly isTiled: boolean;
  /** As tifffile gives the page, and with its letters. */
  readonly sizes: Sizes;
  readonly axes: readonly string[];
  /** Each is 0 if the samples differ in it. */
  readonly bits: number;
  readonly sampleFormat: number;
  readonly compression: number;
  readonly predictor: number;
  readonly isLowBitFirst: boolean;
  readonly photometric: number;
  readonly isSubsampled: boolean;
}

function common(values: number[], samples: number, byDefault: number): number {
  return values.every((value, index) => index >= samples || value === values[0])
    ? (values[0] ?? byDefault)
    : 0;
}

function bitsOf(page: Page): number[] {
  const bits = page.numbers(TAG.BitsPerSample);
  if (!page.file.isLsm || bits.length !== 2 || bits[0] === bits[1]) return bits;
  // Zeiss puts the two values elsewhere, although they fit in place of their position.
  const values = page.file.read(bits[0] + bits[1] * 2 ** 16, 4, "its BitsPerSample");
  return [values.readUInt16LE(0), values.readUInt16LE(2)];
}

function fieldsOf(page: Page): number[] {
  const samples = page.number(TAG.SamplesPerPixel, 1);
  const height = page.number(TAG.ImageLength, 0);
  const tileWidth = page.number(TAG.TileWidth, 0);
  const photometric = page.number(TAG.PhotometricInterpretation, 0);
  const bits = common(bitsOf(page), samples, 1);
  const usualFormat = page.file.isIndica && bits === 32 ? SAMPLE_FORMAT.float : SAMPLE_FORMAT.unsigned;
  return [
    samples,
    samples > 1 ? page.number(TAG.PlanarConfiguration, 1) : 1,
    page.number(TAG.ImageDepth, 1),
    height,
    page.number(TAG.ImageWidth, 0),
    tileWidth ? page.number(TAG.TileDepth, 1) : 1,
    tileWidth ? page.number(TAG.TileLength, 0) : Math.min(page.number(TAG.RowsPerStrip, 0) || height, height),
    tileWidth,
    bits,
    common(page.numbers(TAG.SampleFormat), samples, usualFormat),
    page.number(TAG.Compression, UNCOMPRESSED),
    page.number(TAG.Predictor, 1),
    page.number(TAG.FillOrder, 1),
    photometric,
    Number(photometric === PHOTOMETRIC.yCbCr && !areEqual(page.numbers(TAG.YCbCrSubSampling), [1, 1])),
  ];
}

function makeLayout(file: TiffFile, fields: number[]): Layout {
  if (!fields.every(Number.isSafeInteger) || fields.some((field) => field < 0))
    throw new Error("a page's size or type is not a whole number");
  const [samples, planar, depth, height, width, tileDepth, rows, tileWidth, ...rest] = fields;
  const [bits, sampleFormat, compression, predictor, fillOrder, photometric, subsampled] = rest;
  const [apart, together] = planar === 1 ? [1, samples] : [samples, 1];
  const stored = [apart, depth, height, width, together];
  const isShown = (_: unknown, dim: number): boolean => stored[dim] !== 1 || dim === 2 || dim === 3;
  return {
    file,
    stored,
    chunk: [1, tileDepth, rows, tileWidth || width, together],
    isTiled: tileWidth > 0,
    sizes: stored.filter(isShown),
    axes: ["S", "Z", "Y", "X", "S"].filter(isShown),
    bits,
    sampleFormat,
    compression,
    // Zeiss sets a predictor that it has not used.
    predictor: predictor === 0 || (file.isLsm && compression === UNCOMPRESSED) ? 1 : predictor,
    isLowBitFirst: fillOrder === 2,
    photometric,
    isSubsampled: subsampled === 1,
  };
}

/** Gives one file's pages their layouts. A page is usually like the one before it. */
export class Layouts {
  readonly #byFields = new Map<string, Layout>();
  #last: [fields: number[], layout: Layout] | undefined;

  of(page: Page): Layout {
    const fields = fieldsOf(page);
    if (this.#last && areEqual(fields, this.#last[0])) return this.#last[1];
    const key = fields.join();
    const layout = this.#byFields.get(key) ?? makeLayout(page.file, fields);
    this.#byFields.set(key, layout);
    this.#last = [fields, layout];
    return layout;
  }
}
