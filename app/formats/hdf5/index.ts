import { startsWith, type Format } from "../format.ts";
import type { Source } from "../io/source.ts";
import { Hdf5File } from "./file.ts";
import { withThread } from "./thread.ts";
import { readTree } from "./tree.ts";

const SIGNATURE = "\x89HDF\r\n\x1a\n";

/** The signature may follow a block of the writer's own, of 512 bytes or a larger power of two. */
function checkSignature(source: Source): void {
  for (let position = 0; position + SIGNATURE.length <= source.size; position = position * 2 || 512)
    if (startsWith(source.readBytes(position, SIGNATURE.length, "the signature"), SIGNATURE)) return;
  throw new Error("it does not start as an HDF5 file does");
}

export const hdf5: Format = {
  extensions: [".h5", ".hdf5"],
  recognizes: (head) => startsWith(head, SIGNATURE) || startsWith(head, "MATLAB 7.3 MAT-file"),
  read(source) {
    checkSignature(source);
    return withThread((thread) => readTree(new Hdf5File(thread, source)));
  },
};
