// Where HDF5 keeps the links or attributes of an object that has many, and messages that objects share.
import { recordsOf } from "./b-tree.ts";
import { checksumOf } from "./checksum.ts";
import { bytesToHold, damaged, type AddressSpace, type Fields } from "./fields.ts";

const HUGE = 1;
const TINY = 2;
const HAS_CHECKSUMS = 2;
const DEEPEST = 64;

type Place = [address: number | undefined, length: number];

export class FractalHeap {
  private readonly hugeIndex: number | undefined;
  private hugePlaces: Map<number, Place> | undefined;
  /** Blocks form a table of this many columns. The first two rows have the first size, and each later one doubles. */
  private readonly columns: number;
  private readonly firstBlockBytes: number;
  /** A larger block is such a table itself. */
  private readonly largestDirectBytes: number;
  private readonly offsetBytes: number;
  private readonly lengthBytes: number;
  private readonly root: number | undefined;
  /** None, if the root is a block of objects. */
  private readonly rootRows: number;
  private readonly hasChecksums: boolean;
  /** A block's signature, version, heap and offset. */
  private readonly prefixBytes: number;
  private readonly blocks = new Map<number | undefined, Buffer>();

  constructor(
    private readonly space: AddressSpace,
    address: number | undefined,
  ) {
    const header = space.fieldsAt(address, 512, "FRHP");
    if (header.skip(3).unsigned(2) > 0)
      throw new Error('it has a group whose names are compressed; copy it with "h5repack"');
    this.hasChecksums = (header.unsigned(1) & HAS_CHECKSUMS) !== 0;
    const largestManaged = header.unsigned(4);
    this.hugeIndex = header.skip(space.lengthBytes).address();
    this.columns = header.skip(9 * space.lengthBytes + space.addressBytes).unsigned(2);
    this.firstBlockBytes = header.length();
    this.largestDirectBytes = header.length();
    this.offsetBytes = Math.ceil(header.unsigned(2) / 8);
    this.lengthBytes = Math.min(bytesToHold(this.largestDirectBytes - 1), bytesToHold(largestManaged));
    this.root = header.skip(2).address();
    this.rootRows = header.unsigned(2);
    header.verify();
    this.prefixBytes = 5 + space.addressBytes + this.offsetBytes;
  }

  /** The object that an identifier names. */
  bytesOf(identifier: Buffer): Buffer {
    const kind = identifier[0] >> 4;
    const fields = this.space.fieldsOf(identifier.subarray(1));
    if (kind === TINY) return fields.all;
    return kind === HUGE ? this.space.fieldsAt(...this.hugePlace(fields)).all : this.managed(fields);
  }

  private managed(identifier: Fields): Buffer {
    const { space, columns, firstBlockBytes } = this;
    let offset = identifier.unsigned(this.offsetBytes);
    let [block, blockBytes, rows] = [this.root, firstBlockBytes, this.rootRows];
    for (let depth = 0; rows > 0; depth++) {
      if (depth > DEEPEST) throw damaged("a heap leads back to itself");
      const row = Math.max(0, Math.floor(Math.log2(offset / (columns * firstBlockBytes))) + 1);
      blockBytes = firstBlockBytes * 2 ** Math.max(0, row - 1);
      if (row > 0) offset -= columns * blockBytes;
      const entry = row * columns + Math.floor(offset / blockBytes);
      const table = space.fieldsOf(this.table(block, rows));
      block = table.skip(this.prefixBytes + entry * space.addressBytes).address();
      offset %= blockBytes;
      rows =
        blockBytes > this.largestDirectBytes ? Math.log2(blockBytes / (columns * firstBlockBytes)) + 1 : 0;
    }
    const objects = space.fieldsOf(this.objects(block, blockBytes));
    return objects.skip(offset).bytes(identifier.unsigned(this.lengthBytes));
  }

  private table(address: number | undefined, rows: number): Buffer {
    const known = this.blocks.get(address);
    if (known) return known;
    const length = this.prefixBytes + Math.ceil(rows) * this.columns * this.space.addressBytes;
    const { all } = this.space.fieldsAt(address, length + 4, "FHIB").verify(length - 4);
    this.blocks.set(address, all);
    return all;
  }

  private objects(address: number | undefined, length: number): Buffer {
    const known = this.blocks.get(address);
    if (known) return known;
    const block = this.space.fieldsAt(address, length, "FHDB").skip(this.prefixBytes - 4);
    // This checksum lies before the objects, and counts itself as zero.
    const checksum = this.hasChecksums && block.unsigned(4);
    if (checksum !== false && checksum !== checksumOf(block.all.fill(0, this.prefixBytes, block.position)))
      throw damaged("a heap's checksum is wrong");
    this.blocks.set(address, block.all);
    return block.all;
  }

  private hugePlace(identifier: Fields): Place {
    const { space } = this;
    if (identifier.remaining >= space.addressBytes + space.lengthBytes)
      return [identifier.address(), identifier.length()];
    this.hugePlaces ??= new Map(
      recordsOf(space, this.hugeIndex).map((record) => {
        const place: Place = [record.address(), record.length()];
        return [record.length(), place];
      }),
    );
    return this.hugePlaces.get(identifier.unsigned(identifier.remaining)) ?? [undefined, 0];
  }
}
