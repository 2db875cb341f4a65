// The start of a GGUF file: its metadata, and where each tensor lies. @huggingface/gguf reads this too, but only
// asynchronously. The layout is that of docs/gguf.md in ggml.
import { MAX_RANK } from "../../protocol/view.ts";
import { startsWith, within } from "../format.ts";
import type { Source } from "../io/source.ts";
import { underDistinctNames } from "../plain-values.ts";
import { ValueReader, type Typed } from "./values.ts";

const DEFAULT_ALIGNMENT = 32;
const MOST_TENSORS = 1e6;

/** The magic numbers of the formats that GGUF replaced, as they lie in a file. */
const FORERUNNERS = ["lmgg", "fmgg", "tjgg"];

export interface TensorInfo {
  readonly name: string;
  /** In row-major order, which is the reverse of the file's. */
  readonly sizes: readonly number[];
  readonly typeId: number;
  /** From the start of the data. */
  readonly offset: number;
}

export interface Header {
  readonly isBigEndian: boolean;
  readonly metadata: ReadonlyMap<string, Typed>;
  readonly tensors: readonly TensorInfo[];
  readonly alignment: number;
  /** Where the header ends, before any padding. */
  readonly end: number;
}

function checkStart(file: Source): { isBigEndian: boolean } {
  if (FORERUNNERS.some((magic) => startsWith(file.head(4), magic)))
    throw new Error(
      "it is in the older GGML format; convert it with llama.cpp's convert_llama_ggml_to_gguf.py",
    );
  if (!startsWith(file.head(4), "GGUF")) throw new Error("it does not start as a GGUF file does");
  const word = file.readBytes(4, 4, "the header");
  const isBigEndian = word.readUInt16LE() === 0;
  const version = isBigEndian ? word.readUInt32BE() : word.readUInt32LE();
  if (version === 2 || version === 3) return { isBigEndian };
  throw new Error(
    `it has version ${version} of GGUF, and Kindling reads 2 and 3; ` +
      (version === 1 ? "convert the model again with a newer llama.cpp" : "look for a newer Kindling"),
  );
}

function readMetadata(reader: ValueReader, count: number): Map<string, Typed> {
  reader.expect(count, 13, "keys");
  const entries = Array.from({ length: count }, () => {
    const key = reader.text();
    return [key, within(`metadata ${JSON.stringify(key.slice(0, 100))}`, () => reader.typed())] as const;
  });
  // Some editors of metadata add a key a second time.
  return underDistinctNames(entries);
}

function readTensorInfo(reader: ValueReader): TensorInfo {
  const [name, rank] = [reader.text(), reader.uint32()];
  if (rank > MAX_RANK)
    throw new Error(
      `the tensor ${JSON.stringify(name)} has ${rank} dimensions, over the limit of ${MAX_RANK}`,
    );
  const sizes = Array.from({ length: rank }, () => reader.uint64()).reverse();
  return { name, sizes, typeId: reader.uint32(), offset: reader.uint64() };
}

export function readHeader(file: Source): Header {
  const { isBigEndian } = checkStart(file);
  const reader = new ValueReader(file, isBigEndian);
  // The magic number and the version.
  reader.uint64();
  const tensorCount = reader.uint64();
  const metadata = readMetadata(reader, reader.uint64());
  if (tensorCount > MOST_TENSORS)
    throw new Error(`it claims ${tensorCount} tensors, over the limit of a million`);
  reader.expect(tensorCount, 24, "tensors");
  const tensors = Array.from({ length: tensorCount }, () => readTensorInfo(reader));
  const alignment = metadata.get("general.alignment")?.value ?? DEFAULT_ALIGNMENT;
  if (typeof alignment !== "number" || !Number.isSafeInteger(alignment) || alignment < 1)
    throw new Error("its general.alignment is not a positive whole number");
  return { isBigEndian, metadata, tensors, alignment, end: reader.position };
}
