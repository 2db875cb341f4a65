// A writer may close a file by saving its whole cache of headers in one block. Their own places are then out of date.
import { damaged } from "../../format.ts";
import { type Fields } from "./fields.ts";

type Entry = readonly [address: number, bytes: Buffer];

export class CacheImage {
  private readonly entries: Entry[] = [];

  /** `block` stands after its signature. */
  constructor(block: Fields, addressBytes: number) {
    block.verify(block.remaining - 4);
    block.skip(2).length();
    for (let left = block.unsigned(4); left > 0; left--) {
      const parents = block.skip(8).unsigned(2);
      const [address = Infinity, length] = [block.skip(4).address(), block.length()];
      this.entries.push([address, block.skip(parents * addressBytes).bytes(length)]);
    }
    let reached = 0;
    for (const [address, { length }] of this.entries.sort(([a], [b]) => a - b)) {
      if (address < reached || length === 0) throw damaged("the headers in its image of a cache overlap");
      reached = address + length;
    }
  }

  /** Brings up to date the bytes that were read at `address`. */
  update(target: Buffer, address: number): void {
    const { entries } = this;
    let [first, end] = [0, entries.length];
    while (first < end) {
      const middle = (first + end) >> 1;
      const [start, { length }] = entries[middle];
      if (start + length <= address) first = middle + 1;
      else end = middle;
    }
    for (; first < entries.length && entries[first][0] < address + target.length; first++) {
      const [start, bytes] = entries[first];
      bytes.copy(target, Math.max(start - address, 0), Math.max(address - start, 0));
    }
  }
}
