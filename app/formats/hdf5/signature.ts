import { startsWith } from "../format.ts";
import type { Source } from "../io/source.ts";

export const SIGNATURE = "\x89HDF\r\n\x1a\n";

/** MATLAB 7.3's user block ends in its version, 0x0200, and a mark of byte order. Early ones say "7.0" in their text. */
export function isMatlab(head: Buffer): boolean {
  const hasVersion = ["\x00\x02IM", "\x02\x00MI"].includes(head.toString("latin1", 124, 128));
  return startsWith(head, hasVersion ? "MATLAB" : "MATLAB 7.3 MAT-file");
}

/** The signature may follow a block of the writer's own, of 512 bytes or a larger power of two. */
export function findSuperblock(source: Source): number {
  for (let position = 0; position + SIGNATURE.length <= source.size; position = position * 2 || 512)
    if (startsWith(source.readBytes(position, SIGNATURE.length, "the signature"), SIGNATURE)) return position;
  throw new Error("it does not start as an HDF5 file does");
}
