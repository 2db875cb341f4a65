// The numbers and addresses of which HDF5's own structures are made.
import { damaged, startsWith } from "../../format.ts";
import type { Source } from "../../io/source.ts";
import { checksumOf } from "./checksum.ts";

const LONGEST_STRUCTURE = 2 ** 30;
/** Reads overlap a little, but structures that share their parts could make the work grow faster than the file. */
const MOST_PASSES = 64;
const WIDTHS = [2, 4, 8, 16];
/** Among the superblock's flags. HDF5 1.6 left both of these set in every file. */
const [OPEN_FOR_WRITING, CONSISTENT] = [1, 2];

/** A file from its superblock on, which is where its addresses count from. */
export class AddressSpace {
  readonly addressBytes: number;
  readonly lengthBytes: number;
  /** Of the object header that extends the superblock. */
  readonly extension: number | undefined;
  readonly root: number | undefined;
  /** Also set if the writer ended without closing it. */
  readonly isBeingWritten: boolean;
  /** Set if some headers are newer elsewhere than in their own places. */
  image: { update(bytes: Buffer, address: number): void } | undefined;
  private bytesRead = 0;

  constructor(public source: Source) {
    const head = source.head(256);
    const superblock = new Fields(head, this);
    const version = superblock.skip(8).unsigned(1);
    if (version > 3) throw new Error(`its superblock has the unknown version ${version}`);
    const isOld = version < 2;
    [this.addressBytes, this.lengthBytes] = superblock.skip(isOld ? 4 : 0).bytes(2);
    if (!WIDTHS.includes(this.addressBytes) || !WIDTHS.includes(this.lengthBytes))
      throw damaged("its addresses have no valid size");
    this.isBeingWritten =
      (superblock.skip(isOld ? 5 : 0).unsigned(1) & (OPEN_FOR_WRITING | CONSISTENT)) === OPEN_FOR_WRITING;
    const base = superblock.skip(isOld ? 3 + 4 * version : 0).address() ?? 0;
    const extension = superblock.address();
    const length = (superblock.address() ?? Infinity) - base;
    this.extension = isOld ? undefined : extension;
    this.root = superblock.skip(isOld ? this.addressBytes + this.lengthBytes : 0).address();
    if (!isOld) superblock.verify();
    if (this.isBeingWritten) source.allowGrowth();
    else source.checkHas(0, length, "its content");
  }

  /** The file, which reaches `end` if its writer has come so far. */
  reaching(end: number): Source {
    if (this.isBeingWritten && end > this.source.size) this.source = this.source.grown();
    return this.source;
  }

  /** `length` is the most that will be read. The fields start after the signature. */
  fieldsAt(address: number | undefined, length: number, signature = ""): Fields {
    const source = this.reaching((address ?? 0) + length);
    if (address === undefined || address > source.size) throw damaged("a header lies outside the file");
    const count = Math.min(length, source.size - address);
    this.spend(count);
    const fields = this.fieldsOf(source.readBytes(address, count, "a header"));
    this.image?.update(fields.all, address);
    if (!signature || startsWith(fields.all, signature)) return fields.skip(signature.length);
    throw damaged(`a header lacks its signature ${signature}`);
  }

  /** Counts bytes of headers that are about to be read or inflated. */
  spend(count: number): void {
    if (count > LONGEST_STRUCTURE) throw new Error("it has a header that is over the limit of 1 GiB");
    if ((this.bytesRead += count) > MOST_PASSES * this.source.size) throw damaged("its headers never end");
  }

  fieldsOf(bytes: Buffer): Fields {
    return new Fields(bytes, this);
  }
}

/** Unlike a ByteReader it has all its bytes at hand, since there is one for each of a file's many small parts. */
export class Fields {
  position = 0;

  constructor(
    readonly all: Buffer,
    private readonly widths: { readonly addressBytes: number; readonly lengthBytes: number },
  ) {}

  get remaining(): number {
    return this.all.length - this.position;
  }

  skip(length: number): this {
    if (!(length >= 0 && length <= this.remaining)) throw damaged("a header is shorter than what it holds");
    this.position += length;
    return this;
  }

  bytes(length: number): Buffer {
    return this.all.subarray(this.position, this.skip(length).position);
  }

  /** A little-endian number of any width, which is rounded beyond 2^53. */
  unsigned(width: number): number {
    const { all, position } = this;
    this.skip(width);
    if (width === 8) return all.readUInt32LE(position) + all.readUInt32LE(position + 4) * 2 ** 32;
    let sum = 0;
    for (let place = position + width - 1; place >= position; place--) sum = sum * 256 + all[place];
    return sum;
  }

  /** Undefined where every bit is set, which stands for "none" or "unlimited". */
  optional(width: number): number | undefined {
    const number = this.unsigned(width);
    for (let place = this.position - width; place < this.position; place++)
      if (this.all[place] !== 255) return number;
    return undefined;
  }

  address(): number | undefined {
    return this.optional(this.widths.addressBytes);
  }

  length(): number {
    return this.unsigned(this.widths.lengthBytes);
  }

  /** Up to a zero, after which it is padded to a multiple of `alignment`. */
  name(alignment = 1): Buffer {
    const length = this.all.indexOf(0, this.position) - this.position;
    const name = this.bytes(length);
    this.skip(alignment - (length % alignment));
    return name;
  }

  /** Checks the checksum that follows the next `length` bytes, and covers all before it. */
  verify(length = 0): this {
    const end = this.position + length;
    if (end + 4 <= this.all.length && checksumOf(this.all.subarray(0, end)) === this.all.readUInt32LE(end))
      return this;
    throw damaged("a header's checksum is wrong");
  }
}

/** The width of a field that must hold numbers up to this one. */
export const bytesToHold = (largest: number): number => Math.floor(Math.log2(largest) / 8) + 1;

/** Gives a check that no part of one structure is reached twice. */
export function onceEach(): (address: number | undefined) => number | undefined {
  const seen = new Set<number | undefined>();
  return (address) => {
    if (seen.has(address)) throw damaged("a header leads back to itself");
    seen.add(address);
    return address;
  };
}
