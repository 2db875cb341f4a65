// Turns one stored row of a PNG into pixels.
import type { Png } from "./png-chunks.ts";

type Samples = Uint8Array | Uint16Array;

function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const toCorner = Math.abs(left + above - 2 * corner);
  return toLeft <= toAbove && toLeft <= toCorner ? left : toAbove <= toCorner ? above : corner;
}

/** In place. `step` is the distance in bytes to the pixel on the left. */
export function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  switch (filter) {
    case 0:
      return;
    case 1:
      for (let index = step; index < length; index++) row[index] += row[index - step];
      return;
    case 2:
      for (let index = 0; index < length; index++) row[index] += above[index];
      return;
    case 3:
      for (let index = 0; index < step; index++) row[index] += above[index] >> 1;
      for (let index = step; index < length; index++) row[index] += (row[index - step] + above[index]) >> 1;
      return;
    case 4:
      for (let index = 0; index < step; index++) row[index] += above[index];
      for (let index = step; index < length; index++)
        row[index] += paeth(row[index - step], above[index], above[index - step]);
      return;
    default:
      throw new Error(`a row has the unknown filter ${filter}, so it is damaged`);
  }
}

function unpack(row: Uint8Array, depth: number, count: number): Samples {
  if (depth === 8) return row;
  const samples = new Uint16Array(count);
  if (depth === 16) {
    for (let index = 0; index < count; index++) samples[index] = (row[2 * index] << 8) | row[2 * index + 1];
    return samples;
  }
  for (let index = 0, bit = 0; index < count; index++, bit += depth)
    samples[index] = (row[bit >> 3] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
  return samples;
}

/** The stored samples of the one transparent colour, in an image that has neither a palette nor alpha. */
function colorKeyOf({ palette, transparency, samples }: Png): Samples | undefined {
  const applies = !palette && samples % 2 === 1 && transparency?.length === 2 * samples;
  return applies ? unpack(transparency, 16, samples) : undefined;
}

export function channelsOf(png: Png): number {
  if (png.palette) return png.transparency ? 4 : 3;
  return png.samples + (colorKeyOf(png) ? 1 : 0);
}

/** An index past the end of the palette is opaque black, as in Pillow and in browsers. */
function lookUp(indices: Samples, palette: Buffer, alphas: Buffer | undefined): Samples {
  const pixels = new Uint8Array(indices.length * (alphas ? 4 : 3));
  let filled = 0;
  for (const index of indices) {
    for (let channel = 0; channel < 3; channel++) pixels[filled++] = palette[3 * index + channel] ?? 0;
    if (alphas) pixels[filled++] = alphas[index] ?? 255;
  }
  return pixels;
}

/** Stretches samples of under 8 bits to the whole range, and adds alpha for a transparent colour. */
function widen(stored: Samples, { depth, samples }: Png, key: Samples | undefined): Samples {
  const length = (stored.length / samples) * (samples + (key ? 1 : 0));
  const pixels = depth === 16 ? new Uint16Array(length) : new Uint8Array(length);
  const opaque = depth === 16 ? 65535 : 255;
  const scale = opaque / (2 ** depth - 1);
  for (let read = 0, filled = 0; read < stored.length;) {
    let isKey = true;
    for (let channel = 0; channel < samples; channel++, read++) {
      isKey &&= stored[read] === key?.[channel];
      pixels[filled++] = stored[read] * scale;
    }
    if (key) pixels[filled++] = isKey ? 0 : opaque;
  }
  return pixels;
}

/** An indexed image that comes without its palette gives its indices. */
export function pixelsOf(row: Uint8Array, width: number, png: Png): Samples {
  const stored = unpack(row, png.depth, width * png.samples);
  if (png.palette) return lookUp(stored, png.palette, png.transparency);
  if (png.isIndexed) return png.depth >= 8 ? stored : Uint8Array.from(stored);
  const key = colorKeyOf(png);
  return key || png.depth < 8 ? widen(stored, png, key) : stored;
}
