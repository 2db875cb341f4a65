// The fixed and extensible arrays that list chunks by their numbers. A long block of either is cut into pages.
import { damaged } from "../../format.ts";
import { onceEach, type AddressSpace, type Fields } from "./fields.ts";

const CHECKSUM_BYTES = 4;
/** An address, a length and a mask. */
const LARGEST_ENTRY = 28;

/** `entry` stands at the array's entry for this number. */
export type Visit = (number: number, entry: Fields, entryBytes: number) => void;

class Blocks {
  readonly once = onceEach();

  constructor(
    private readonly space: AddressSpace,
    readonly entryBytes: number,
    readonly perPage: number,
    private readonly visit: Visit,
    /** Entries from this number on were never set. */
    private readonly end = Infinity,
  ) {
    if (entryBytes < space.addressBytes || entryBytes > LARGEST_ENTRY)
      throw damaged("an index has no valid size");
  }

  /** Fields that stand at the `length` bytes which follow the signature, the version, the kind and the header's address. */
  at(address: number | undefined, signature: string, length: number): Fields {
    const skipped = 2 + this.space.addressBytes;
    const fields = this.space.fieldsAt(this.once(address), 4 + skipped + length + CHECKSUM_BYTES, signature);
    return fields.skip(skipped).verify(length);
  }

  entries(fields: Fields, first: number, count: number): void {
    const { position } = fields;
    for (let index = 0; index < count && first + index < this.end; index++) {
      fields.position = position + index * this.entryBytes;
      this.visit(first + index, fields, this.entryBytes);
    }
    fields.position = position + count * this.entryBytes;
  }

  /** Those pages are read whose bits are set, from `firstBit` on. */
  pages(address: number, first: number, count: number, bits: Buffer, firstBit = 0): void {
    const { perPage, entryBytes } = this;
    for (let page = 0; page * perPage < count && first + page * perPage < this.end; page++) {
      const bit = firstBit + page;
      if (!(bits[Math.floor(bit / 8)] & (0x80 >> (bit % 8)))) continue;
      const held = Math.min(perPage, count - page * perPage);
      const place = address + page * (perPage * entryBytes + CHECKSUM_BYTES);
      const fields = this.space.fieldsAt(place, held * entryBytes + CHECKSUM_BYTES).verify(held * entryBytes);
      this.entries(fields, first + page * perPage, held);
    }
  }
}

export function eachInFixedArray(space: AddressSpace, address: number, visit: Visit): void {
  const header = space.fieldsAt(address, 64, "FAHD").skip(2);
  const [entryBytes, pageBits] = header.bytes(2);
  const [count, place] = [header.length(), header.address()];
  header.verify();
  if (place === undefined) return;
  const blocks = new Blocks(space, entryBytes, 2 ** pageBits, visit);
  if (count <= blocks.perPage) return blocks.entries(blocks.at(place, "FADB", count * entryBytes), 0, count);
  const bitBytes = Math.ceil(count / blocks.perPage / 8);
  const block = blocks.at(place, "FADB", bitBytes);
  blocks.pages(place + block.all.length, 0, count, block.bytes(bitBytes));
}

/**
 * After its first few entries, it has levels of data blocks, where each level doubles in turn the length or the number
 * of its blocks. The index block lists those of the first levels itself, and a super block those of each later one.
 */
export function eachInExtensibleArray(space: AddressSpace, address: number, visit: Visit): void {
  const { addressBytes, lengthBytes } = space;
  const header = space.fieldsAt(address, 160, "EAHD").skip(2);
  const [entryBytes, numberBits, direct, shortestBlock, fewestBlocks, pageBits] = header.bytes(6);
  const end = header.skip(4 * lengthBytes).length();
  const place = header.skip(lengthBytes).address();
  header.verify();
  if (place === undefined) return;
  const [levels, ownLevels] = [1 + numberBits - Math.log2(shortestBlock), 2 * Math.log2(fewestBlocks)];
  if (!Number.isInteger(levels) || !Number.isInteger(ownLevels / 2) || levels < ownLevels || numberBits > 64)
    throw damaged("an index has no valid size");

  const blocks = new Blocks(space, entryBytes, 2 ** pageBits, visit, end);
  const offsetBytes = Math.ceil(numberBits / 8);
  const addresses = 2 * (fewestBlocks - 1) + levels - ownLevels;
  const index = blocks.at(place, "EAIB", direct * entryBytes + addresses * addressBytes);
  blocks.entries(index, 0, direct);
  for (let level = 0, first = direct; level < levels && first < end; level++) {
    const [count, length] = [2 ** Math.floor(level / 2), shortestBlock * 2 ** Math.ceil(level / 2)];
    const pages = length > blocks.perPage ? length / blocks.perPage : 0;
    const bitBytes = level < ownLevels ? 0 : count * Math.ceil(pages / 8);
    let list: Fields | undefined = index;
    if (level >= ownLevels) {
      const superBlock = index.address();
      const listBytes = offsetBytes + bitBytes + count * addressBytes;
      list =
        superBlock === undefined ? undefined : blocks.at(superBlock, "EASB", listBytes).skip(offsetBytes);
    }
    const bits = list?.bytes(bitBytes);
    for (let each = 0; list && each < count && first + each * length < end; each++) {
      const [data, start] = [list.address(), first + each * length];
      if (data === undefined) continue;
      const block = blocks.at(data, "EADB", offsetBytes + (bits?.length ? 0 : length * entryBytes));
      if (bits?.length) blocks.pages(data + block.all.length, start, length, bits, each * pages);
      else blocks.entries(block.skip(offsetBytes), start, length);
    }
    first += count * length;
  }
}
