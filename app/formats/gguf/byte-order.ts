// Python's GGUFWriter leaves blocks of bytes as they are when it writes a big-endian file, and so the 16-bit floats in
// them stay little-endian. gguf-convert-endian swaps them. Nothing in the header tells which was done, but the byte
// with a float's exponent changes little from one block to the next, while the other byte is noise.
import type { Source } from "../io/source.ts";

const MOST_BLOCKS = 256;
/** Noise changes seven bits by 43 on average. */
const LEAST_NOISE = 24;
/** Fewer changes than this could look like noise by chance. */
const LEAST_STEPS = 3;

/** For the tensors of one type in a big-endian file, which have a float at `place` in each block. */
export function wereLeftLittleEndian(tensors: readonly Source[], blockBytes: number, place: number): boolean {
  const changes = [0, 0];
  let steps = 0;
  for (const tensor of tensors) {
    if (steps >= 4 * MOST_BLOCKS) break;
    const blocks = tensor.head(MOST_BLOCKS * blockBytes);
    for (let at = place + blockBytes; at < blocks.length; at += blockBytes, steps++) {
      for (const byte of [0, 1])
        changes[byte] += Math.abs((blocks[at + byte] & 127) - (blocks[at + byte - blockBytes] & 127));
    }
  }
  return steps >= LEAST_STEPS && changes[0] > LEAST_NOISE * steps && changes[0] > 3 * changes[1];
}
