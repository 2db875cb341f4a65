// Libraries for zip read whole entries into JavaScript buffers, or are asynchronous. This finds where each entry
// lies, so that a stored one can be mapped.
import { crc32 } from "node:zlib";
import { copyRoutine } from "../../torch/elements/copy.ts";
import { checkMemoryFor } from "../../torch/native/collector.ts";
import { HostArray } from "../../torch/native/entry.ts";
import { allocate, viewOf } from "../../torch/tensor.ts";
import { noteExtra } from "../extras.ts";
import { within } from "../format.ts";
import { Source } from "../io/source.ts";
import { bytesOf } from "../members.ts";
import { readDirectory, type Entry, LOCAL_HEADER, LOCAL_HEADER_BYTES } from "./directory.ts";
import { library } from "../libraries.ts";

const STORED = 0;
const DEFLATED = 8;
/** Deflate cannot shrink anything by more than this. */
export const BEST_RATIO = 1032;
const MOST_INFLATED = 64 * 2 ** 30;
/** Small, because one piece may inflate to BEST_RATIO times its size in a JavaScript buffer. */
const PIECE_BYTES = 1 << 17;

export function firstEntryName(head: Buffer): string | undefined {
  if (head.length < LOCAL_HEADER_BYTES || head.readUInt32LE() !== LOCAL_HEADER) return undefined;
  return head.toString("utf8", LOCAL_HEADER_BYTES, LOCAL_HEADER_BYTES + head.readUInt16LE(26));
}

function checkCrc(entry: Entry, checksum: number): void {
  // PyTorch can be told to leave checksums out, and then writes 0.
  if (entry.checksum !== 0 && checksum !== entry.checksum)
    throw new Error("its checksum is wrong, so it is damaged");
}

function inflate(packed: Source, entry: Entry): Source {
  const bytes = allocate([entry.size], "uint8", "cpu");
  let [filled, checksum] = [0, 0];
  const { Inflate } = library("fflate");
  const inflater = new Inflate((piece) => {
    if (piece.length === 0) return;
    if (filled + piece.length > entry.size)
      throw new Error(`it inflates to more than the ${entry.size} bytes that it claims`);
    copyRoutine(viewOf(bytes, [piece.length], [1], filled), new HostArray(piece));
    checksum = crc32(piece, checksum);
    filled += piece.length;
  });
  // The inflater keeps the unread end of a piece, so each must be a buffer of its own.
  for (const piece of packed.pieces(PIECE_BYTES)) {
    // Its buffer grows by doubling, and is then copied.
    checkMemoryFor((3 * piece.length * entry.size) / packed.size);
    inflater.push(new Uint8Array(piece));
  }
  if (filled < entry.size)
    throw new Error(`it inflates to ${filled} bytes, and not the ${entry.size} that it claims`);
  checkCrc(entry, checksum);
  return Source.ofBytes(bytes, packed.path);
}

export class ZipArchive {
  private readonly entries: Map<string, Entry>;

  constructor(private readonly file: Source) {
    const entries = readDirectory(file).filter(({ name }) => !name.endsWith("/"));
    // With no two entries on the same bytes, a file cannot ask for more memory than its own size inflates to.
    let [reached, inflated] = [0, 0];
    for (const { name, method, size, packedSize, headerPosition } of entries.toSorted(
      (a, b) => a.headerPosition - b.headerPosition,
    )) {
      if (headerPosition < reached) throw new Error(`its entry "${name}" overlaps another`);
      reached = headerPosition + LOCAL_HEADER_BYTES + packedSize;
      file.checkHas(0, reached, `its entry "${name}"`);
      if (method === STORED ? size !== packedSize : method === DEFLATED && size > packedSize * BEST_RATIO) {
        throw new Error(`its entry "${name}" claims ${size} bytes, which its ${packedSize} cannot hold`);
      }
      if (method !== STORED) inflated += size;
    }
    if (inflated > MOST_INFLATED)
      throw new Error(`it inflates to ${inflated} bytes, over the limit of 64 GiB`);
    this.entries = new Map(entries.map((entry) => [entry.name, entry]));
    // Of entries with one name the last counts, as in Python.
    for (const entry of entries.filter((each) => this.entries.get(each.name) !== each))
      noteExtra(`an earlier entry "${entry.name}"`, () => bytesOf(this.open(entry)));
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  has(name: string): boolean {
    return this.entries.has(name);
  }

  /** Gives an entry's bytes to `body`, and names the entry in any error. */
  use<Result>(name: string, body: (entry: Source) => Result): Result {
    const entry = this.entries.get(name);
    if (!entry) throw new Error(`it has no entry "${name}"`);
    return within(`entry "${name}"`, () => body(this.open(entry)));
  }

  private open(entry: Entry): Source {
    if (entry.isEncrypted) throw new Error("it is encrypted");
    const header = this.file.readBytes(entry.headerPosition, LOCAL_HEADER_BYTES, "its header");
    if (header.readUInt32LE() !== LOCAL_HEADER) throw new Error("its header is damaged");
    const start =
      entry.headerPosition + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
    const packed = this.file.part(start, entry.packedSize, "its data");
    if (entry.method === DEFLATED) return inflate(packed, entry);
    if (entry.method !== STORED)
      throw new Error(`it is compressed by method ${entry.method}, and only deflate is known`);
    // Checking a mapped file would read all of it.
    if (!packed.isMapped) {
      let checksum = 0;
      for (const piece of packed.pieces()) checksum = crc32(piece, checksum);
      checkCrc(entry, checksum);
    }
    return packed;
  }
}
