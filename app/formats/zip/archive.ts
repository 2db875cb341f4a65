// Libraries for zip read whole entries into JavaScript buffers, or are asynchronous. This finds where each entry
// lies, so that a stored one can be mapped.
import { crc32 } from "node:zlib";
import { BEST_RATIO, inflated } from "../encoded/inflate.ts";
import { noteExtra } from "../extras.ts";
import { within } from "../format.ts";
import { noteChecksum } from "../io/places.ts";
import type { Source } from "../io/source.ts";
import { bytesOf } from "../members.ts";
import { readDirectory, type Entry, LOCAL_HEADER, LOCAL_HEADER_BYTES } from "./directory.ts";

const STORED = 0;
const DEFLATED = 8;
const HAS_DESCRIPTOR = 1 << 3;
const DESCRIPTOR = 0x08074b50;

export function firstEntryName(head: Buffer): string | undefined {
  if (head.length < LOCAL_HEADER_BYTES || head.readUInt32LE() !== LOCAL_HEADER) return undefined;
  return head.toString("utf8", LOCAL_HEADER_BYTES, LOCAL_HEADER_BYTES + head.readUInt16LE(26));
}

function checkCrc(entry: Entry, checksum: number): void {
  // PyTorch can be told to leave checksums out, and then writes 0.
  if (entry.checksum !== 0 && checksum !== entry.checksum)
    throw new Error("its checksum is wrong, so it is damaged");
}

export class ZipArchive {
  private readonly entries: Map<string, Entry>;

  constructor(private readonly file: Source) {
    const entries = readDirectory(file).filter(({ name }) => !name.endsWith("/"));
    // With no two entries on the same bytes, a file cannot stand for more than its own size inflates to.
    let reached = 0;
    for (const { name, method, size, packedSize, headerPosition } of entries.toSorted(
      (a, b) => a.headerPosition - b.headerPosition,
    )) {
      if (headerPosition < reached) throw new Error(`its entry "${name}" overlaps another`);
      reached = headerPosition + LOCAL_HEADER_BYTES + packedSize;
      file.checkHas(0, reached, `its entry "${name}"`);
      if (method === STORED ? size !== packedSize : method === DEFLATED && size > packedSize * BEST_RATIO) {
        throw new Error(`its entry "${name}" claims ${size} bytes, which its ${packedSize} cannot hold`);
      }
    }
    this.entries = new Map(entries.map((entry) => [entry.name, entry]));
    // Of entries with one name the last counts, as in Python.
    for (const entry of entries.filter((each) => this.entries.get(each.name) !== each))
      noteExtra(`an earlier entry "${entry.name}"`, () => bytesOf(this.open(entry)));
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  entryNamed(name: string): Entry | undefined {
    return this.entries.get(name);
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

  /** Of those that are filled in: in the directory, in the entry's header, and in the descriptor after its `end`. */
  private checksumPositions(entry: Entry, header: Buffer, end: number): number[] {
    if (entry.checksum === 0) return [];
    const positions = [entry.recordPosition + 16];
    if (header.readUInt32LE(14) !== 0) positions.push(entry.headerPosition + 14);
    if (header[6] & HAS_DESCRIPTOR)
      positions.push(this.file.readBytes(end, 4, "its end").readUInt32LE() === DESCRIPTOR ? end + 4 : end);
    return positions;
  }

  private open(entry: Entry): Source {
    if (entry.isEncrypted) throw new Error("it is encrypted");
    const header = this.file.readBytes(entry.headerPosition, LOCAL_HEADER_BYTES, "its header");
    if (header.readUInt32LE() !== LOCAL_HEADER) throw new Error("its header is damaged");
    const start =
      entry.headerPosition + LOCAL_HEADER_BYTES + header.readUInt16LE(26) + header.readUInt16LE(28);
    const packed = this.file.part(start, entry.packedSize, "its data");
    if (entry.method === DEFLATED) {
      const { size, checksum } = entry;
      return inflated(packed, {
        wrapper: "deflate",
        size,
        name: `the entry "${entry.name}"`,
        checksum: checksum || -1,
      });
    }
    if (entry.method !== STORED)
      throw new Error(`it is compressed by method ${entry.method}, and only deflate is known`);
    noteChecksum(packed.placeAt(0), packed.size, () =>
      this.checksumPositions(entry, header, start + packed.size).map((position) => position - start),
    );
    // Checking a mapped file would read all of it.
    if (!packed.isMapped) {
      let checksum = 0;
      for (const piece of packed.pieces()) checksum = crc32(piece, checksum);
      checkCrc(entry, checksum);
    }
    return packed;
  }
}
