// A compressed MATLAB 5 variable: one zlib stream, which holds the array's own element.
import { constants, inflateSync } from "node:zlib";
import { inflated, inflatedSize } from "../encoded/inflate.ts";
import { Source } from "../io/source.ts";
import { damaged } from "../format.ts";
import { Bytes } from "./bytes.ts";
import { Elements, TAG_BYTES } from "./elements.ts";
import { readHeading } from "./heading.ts";

/** So much of a stream has its array's class, shape and name. */
const PEEKED_BYTES = 1024;
/** A smaller variable is all inflated at its first read, and so has its checksum checked. */
const SMALLEST_PEEKED = 1 << 16;

function inflateStart(packed: Buffer): Buffer {
  try {
    return inflateSync(packed, { finishFlush: constants.Z_SYNC_FLUSH });
  } catch (cause) {
    throw damaged(`a variable does not inflate (${(cause as Error).message})`);
  }
}

function nameIn(first: Bytes): string | undefined {
  try {
    return readHeading(new Elements(first, TAG_BYTES)).name;
  } catch {
    // Reading the variable meets any fault that this has.
    return undefined;
  }
}

export class Compressed {
  /** Undefined if its first bytes do not tell. */
  readonly name: string | undefined;
  private readonly head: Buffer;
  /** What it inflates to, as its array's tag says. */
  private size: number;

  constructor(
    readonly packed: Source,
    private readonly isBigEndian: boolean,
  ) {
    this.head = inflateStart(packed.head(PEEKED_BYTES));
    if (this.head.length < TAG_BYTES) throw damaged("a variable inflates to no array");
    const first = new Bytes(Source.ofBuffer(this.head), isBigEndian, this.head);
    [this.name, this.size] = [nameIn(first), TAG_BYTES + first.uint32(4)];
  }

  /** Each opening keeps its own place in the stream. */
  open(): Bytes {
    const { size, name } = this;
    const source = inflated(this.packed, { wrapper: "zlib", size, name: `the variable "${name ?? "?"}"` });
    return new Bytes(source, this.isBigEndian, size < SMALLEST_PEEKED ? undefined : this.head);
  }

  /** Finds its size by inflating it all, for a tag that may overstate that. It says whether this one did. */
  measure(): boolean {
    const { size } = this;
    this.size = Math.min(size, inflatedSize(this.packed, "zlib"));
    return this.size < size;
  }
}
