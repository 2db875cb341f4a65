// A file from Python's pickle or from joblib. Libraries for pickles build the objects that a file names, or read it whole.
import { inflated, inflatedSize } from "../encoded/inflate.ts";
import { checkNothingFollows } from "../extras.ts";
import { within } from "../format.ts";
import { ByteReader } from "../io/byte-reader.ts";
import { warn } from "../io/progress.ts";
import type { Source } from "../io/source.ts";
import { warnOfUnread } from "../members.ts";
import { LEGACY_MAGIC, readPyTorch } from "../pytorch/read.ts";
import { firstEntryName } from "../zip/archive.ts";
import { PickleReader } from "./pickle-reader.ts";
import { startsAsPickle, unsupportedCompressionOf, wrapperOf } from "./signature.ts";

function unpacked(file: Source): Source {
  const head = file.head(8);
  const [wrapper, other] = [wrapperOf(head), unsupportedCompressionOf(head)];
  if (other)
    throw new Error(
      `it is compressed with ${other}, and only zlib and gzip are read; unpack it, or save it again with ` +
        `joblib.dump(joblib.load(PATH), "new.joblib")`,
    );
  if (!wrapper) return file;
  return inflated(file, { wrapper, size: inflatedSize(file, wrapper), name: "the pickle" });
}

/** pickle.dump adds a value to an open file each time that it is called. */
function readAll(file: Source): unknown {
  if (firstEntryName(file.head(512)) !== undefined) return readPyTorch(file);
  const reader = new ByteReader(file, "the pickle");
  const pickles = new PickleReader(reader);
  const values = [pickles.next()];
  if (values[0] === LEGACY_MAGIC) return readPyTorch(file);
  while (startsAsPickle(file.part(reader.position, reader.remaining, "the rest").head(64)))
    values.push(within(`pickle ${values.length + 1}`, () => pickles.next()));
  checkNothingFollows(file, reader.position);
  if (values.length === 1) return values[0];
  warn(`it holds ${values.length} pickles, one after another, and loads as a list of them`);
  return values;
}

export function readPickles(file: Source): unknown {
  const value = readAll(unpacked(file));
  warnOfUnread(value);
  return value;
}
