// A format is a `Format` object, listed in formats.ts. Its reader gets a `Source`, which checks every read against its
// size, and gives a tensor by reading straight into native storage or by pointing into a mapping. Its writer gets a
// `Sink` over a temporary file. So no reader or writer knows about mapping, progress, Stop or renaming.
//
// A writer fits values to its format, for `save` and `convert` alike. A reader notes what it passes over in extras.ts,
// so that `diff` can still compare that.
import { faultOf } from "../torch/native/addon.ts";
import type { Extras } from "./extras.ts";
import type { Sink } from "./io/sink.ts";
import type { Source } from "./io/source.ts";
import { describe } from "../torch/tensor.ts";

export type Options = Readonly<Record<string, unknown>>;

/** scripts/installers/file-types.js makes the installers' file associations from this and the extensions. */
interface MediaType {
  readonly name: string;
  /** Only for a type that desktops do not know. The installers then define it, and make Kindling its default. */
  readonly description?: string;
  /** The bytes that each such file starts with. */
  readonly magic?: string;
  /** Whether other programs use the same extensions for something else, and should win. */
  readonly isContested?: boolean;
}

/**
 * A kind of file. Its errors give the cause alone, as in "it is cut short"; the caller adds the file's name.
 */
export interface Format {
  /** In lower case, with the dot. */
  readonly extensions: readonly string[];
  /** Whole names that only its files have, such as "zarr.json". They count for more than a signature. */
  readonly fileNames?: readonly string[];
  /**
   * Its type on a Linux desktop, which then offers Kindling for it. Where the user has chosen no default, any program
   * that lists a type may become it, so leave this out for a common type such as PNG.
   */
  readonly mediaType?: MediaType;
  /** Whether a file that starts with these bytes, of which there are up to 512, is surely of this kind. */
  readonly recognizes?: (head: Buffer, source: Source) => boolean;
  /** The names of the options that `read` and `write` take. They check the values themselves. */
  readonly readOptions?: readonly string[];
  readonly writeOptions?: readonly string[];
  /** Set if it cannot hold any number of tensors under names. A table's columns lie side by side. */
  readonly holdsOnly?: "one array" | "columns";
  /** Whether its files hold more than can be saved, such as an image's colour profile, and so are converted to it by copying. */
  readonly isCopied?: boolean;
  /** The paths of the other files that `read` opens. */
  readonly shards?: (source: Source) => string[];
  readonly read: (source: Source, options: Options) => unknown;
  /** In place of `read`, for `convert`: it leaves nothing unread to save time. For a table, it gives flat columns. */
  readonly readInFull?: (source: Source, options: Options, isForTable?: boolean) => object;
  /** For a file that `read` refuses with a NoTensorError: what it holds instead. */
  readonly readOther?: (source: Source, options: Options) => unknown;
  /** Extras that take a pass of their own over the file, which only a comparison waits for. `value` is what was read. */
  readonly readExtras?: (source: Source, options: Options, value: unknown) => Extras;
  /** `extension` is the one that the user chose. */
  readonly write?: (value: unknown, sink: Sink, options: Options, extension: string) => void;
  /** In place of `write`, for a format that may be several files. It keeps what is at `path` until the new is whole. */
  readonly writeAt?: (value: unknown, path: string, options: Options) => void;
}

/** The file is sound, but holds no tensor that `read` could give. A format that throws this has `readOther`. */
export class NoTensorError extends Error {}

export const damaged = (cause: string): Error => new Error(`it is damaged: ${cause}`);

export function startsWith(head: Buffer, signature: string): boolean {
  return head.toString("latin1", 0, signature.length) === signature;
}

/** Starts the cause of any failure in `body` with the part of the file that it was reading. */
export function within<Result>(part: string, body: () => Result): Result {
  try {
    return body();
  } catch (error) {
    if (faultOf(error) === "stopped") throw error;
    throw new Error(`in its ${part}: ${(error as Error).message}`, { cause: error });
  }
}

/** An option that is true or false. */
export function flagOf(options: Options, name: string, byDefault: boolean): boolean {
  const { [name]: value = byDefault } = options;
  if (typeof value === "boolean") return value;
  throw new TypeError(`${name} must be true or false, but got ${describe(value)}`);
}
