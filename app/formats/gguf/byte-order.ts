// Python's GGUFWriter leaves blocks of bytes as they are when it writes a big-endian file, and so the 16-bit floats in
// them stay little-endian. gguf-convert-endian swaps them. Nothing in the header tells which was done, but the byte
// with a float's exponent changes little from one block to the next, while the other byte is noise.
import { listed, warn } from "../io/progress.ts";
import type { Extent } from "./extents.ts";
import type { GgmlType } from "./types.ts";

const MOST_BLOCKS = 256;
const ENOUGH_STEPS = 1024;
/** Noise changes seven bits by 43 on average. Round numbers have none, and their exponents change by less than this. */
const LEAST_NOISE = 16;

/** By the floats in these tensors' blocks. Undefined if they are too few, or too much alike, to tell. */
function areSwapped(extents: readonly Extent[]): boolean | undefined {
  const changes = [0, 0];
  let steps = 0;
  for (const { type, bytes } of extents) {
    if (steps >= ENOUGH_STEPS) break;
    const step = type.block!.bytes;
    const blocks = bytes.head(MOST_BLOCKS * step);
    for (const place of type.halves!) {
      for (let at = place + step; at < blocks.length; at += step) {
        // The step to or from a zero says nothing.
        if (blocks.readUInt16LE(at) === 0 || blocks.readUInt16LE(at - step) === 0) continue;
        steps++;
        for (const byte of [0, 1])
          changes[byte] += Math.abs((blocks[at + byte] & 127) - (blocks[at + byte - step] & 127));
      }
    }
  }
  const isNoise = (byte: number): boolean =>
    changes[byte] > LEAST_NOISE * Math.max(steps, 2) && changes[byte] > 2 * changes[1 - byte];
  return isNoise(0) ? false : isNoise(1) || undefined;
}

/** The types whose floats are big-endian, in a file whose header is. */
export function swappedTypes(extents: readonly Extent[]): Set<GgmlType> {
  const swapped = new Set(extents.map(({ type }) => type));
  const inDoubt = extents.filter(
    ({ type, isSized, bytes }) => isSized && bytes.size > 0 && type.halves?.length,
  );
  // A writer treats all quantised types alike, but may be given BF16 as words or as bytes.
  for (const isPlain of [false, true]) {
    const alike = inDoubt.filter(({ type }) => !!type.dtype === isPlain);
    const [types, verdict] = [[...new Set(alike.map(({ type }) => type))], areSwapped(alike)];
    if (types.length === 0 || verdict) continue;
    const tensors = `its ${listed(types.map(({ name }) => name))} tensors`;
    if (verdict === false) for (const type of types) swapped.delete(type);
    warn(
      verdict === false
        ? `the file is big-endian, but ${tensors} were left little-endian, and are read as such`
        : `the file is big-endian, and ${tensors} are read as such. They are wrong if Python's GGUFWriter was given them as little-endian bytes`,
    );
  }
  return swapped;
}
