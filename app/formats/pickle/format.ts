import type { Format } from "../format.ts";
import type { Source } from "../io/source.ts";
import { readPickles } from "./read.ts";
import { isDeflatedPickle, startsAsPickle, unsupportedCompressionOf, wrapperOf } from "./signature.ts";

/** PyTorch's reader takes a bare pickle too, and keeps it so that it can be saved as it came. */
const PYTORCH_NAME = /\.(pt|pth|ckpt|bin)$/i;
const COMPRESSED_NAME = /\.(pkl|pickle|joblib)\.(gz|z|bz2|xz|lzma|lz4|zst)$/i;

function recognizes(head: Buffer, file: Source): boolean {
  if (startsAsPickle(head)) return !PYTORCH_NAME.test(file.path);
  if (COMPRESSED_NAME.test(file.path))
    return (wrapperOf(head) ?? unsupportedCompressionOf(head)) !== undefined;
  return isDeflatedPickle(head, file);
}

export const pickle: Format = {
  extensions: [".pkl", ".pickle", ".joblib", ".pkl.gz", ".pickle.gz", ".joblib.gz"],
  recognizes,
  read: readPickles,
};
