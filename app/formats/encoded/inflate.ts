// One deflate stream as a source, of which only what is read is inflated.
import { encodedTensor } from "../../torch/encoded.ts";
import { enumeration, faultOf } from "../../torch/native/addon.ts";
import { reply } from "../../torch/native/call.ts";
import { entry } from "../../torch/native/entry.ts";
import { withPackedPlace } from "../io/places.ts";
import { Source } from "../io/source.ts";
import { decodeIfSmall, nameArgument } from "./lazy.ts";

const streamRoutine = entry(
  "encodeStream",
  "int target, int[] shape, Tensor packed, int wrapper, int checksum, bool isPrefix, Tensor name",
);
const measureRoutine = entry("measureStream", "Tensor packed, int wrapper");
const WRAPPERS = enumeration("wrapper", ["deflate", "zlib", "gzip"]);

/** Deflate cannot shrink anything by more than this. */
export const BEST_RATIO = 1032;

interface Stream {
  readonly wrapper: keyof typeof WRAPPERS;
  /** What it inflates to. A gzip stream may go on after that. */
  readonly size: number;
  /** For errors, such as `the entry "a.npy"`. The file's path is added. */
  readonly name: string;
  /** The CRC-32 of a stream with no wrapper. */
  readonly checksum?: number;
  /** Set to read only its first `size` bytes, such as a header that gives the true size. No checksum is then checked. */
  readonly isPrefix?: boolean;
}

/** A checksum is checked when a read reaches the end, which for a small stream is at once. */
export function inflated(
  packed: Source,
  { wrapper, size, name, checksum = -1, isPrefix = false }: Stream,
): Source {
  if (size > packed.size * BEST_RATIO)
    throw new Error(`${name} claims ${size} bytes, which its ${packed.size} cannot hold`);
  const label = packed.path ? `${name} of ${packed.path}` : name;
  const bytes = encodedTensor([size], "uint8", (target) =>
    streamRoutine(
      target,
      [size],
      packed.packedBytes(),
      WRAPPERS[wrapper],
      checksum,
      isPrefix,
      nameArgument(label),
    ),
  );
  const place = packed.placeAt(0);
  if (wrapper === "gzip" && place?.position === 0 && !place.isInflated)
    withPackedPlace(bytes, { ...place, isInflated: true });
  try {
    return Source.ofBytes(decodeIfSmall(bytes), packed.path);
  } catch (error) {
    // An error while the file loads is given its names by the callers.
    if (error instanceof Error) error.message = error.message.replace(label, "it");
    throw error;
  }
}

/** For a stream that does not state its size. This inflates all of it, and keeps none. */
export function inflatedSize(packed: Source, wrapper: Stream["wrapper"]): number {
  try {
    measureRoutine(packed.packedBytes(), WRAPPERS[wrapper]);
  } catch (cause) {
    if (faultOf(cause) !== "range") throw cause;
    throw new Error(`it is damaged: ${(cause as Error).message}`, { cause });
  }
  return reply(0);
}
