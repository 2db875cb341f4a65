// Where HDF5 keeps the attributes of an object that has many, and messages that objects share.
import { recordsOf } from "./b-tree.ts";
import { bytesToHold, type AddressSpace, type Fields } from "./fields.ts";

const HUGE = 1;
const TINY = 2;
/** A block's signature and version. */
const BLOCK_START = 5;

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
  private readonly isRootTable: boolean;

  constructor(
    private readonly space: AddressSpace,
    address: number | undefined,
  ) {
    const header = space.fieldsAt(address, 512, "FRHP");
    header.skip(6);
    const largestManaged = header.unsigned(4);
    header.length();
    this.hugeIndex = header.address();
    header.skip(9 * space.lengthBytes + space.addressBytes);
    this.columns = header.unsigned(2);
    this.firstBlockBytes = header.length();
    this.largestDirectBytes = header.length();
    this.offsetBytes = Math.ceil(header.unsigned(2) / 8);
    this.lengthBytes = Math.min(bytesToHold(this.largestDirectBytes - 1), bytesToHold(largestManaged));
    header.skip(2);
    this.root = header.address();
    this.isRootTable = header.unsigned(2) > 0;
  }

  /** The object that an identifier names. */
  fieldsOf(identifier: Buffer): Fields {
    const kind = identifier[0] >> 4;
    const fields = this.space.fieldsOf(identifier.subarray(1));
    if (kind === TINY) return fields;
    return this.space.fieldsAt(...(kind === HUGE ? this.hugePlace(fields) : this.managedPlace(fields)));
  }

  private managedPlace(identifier: Fields): Place {
    const { space, columns, firstBlockBytes } = this;
    let offset = identifier.number(this.offsetBytes);
    let block = this.root;
    for (let isTable = this.isRootTable; isTable;) {
      const row = Math.max(0, Math.floor(Math.log2(offset / (columns * firstBlockBytes))) + 1);
      const blockBytes = firstBlockBytes * 2 ** Math.max(0, row - 1);
      if (row > 0) offset -= columns * blockBytes;
      const entry = row * columns + Math.floor(offset / blockBytes);
      const position = BLOCK_START + this.offsetBytes + (1 + entry) * space.addressBytes;
      block = space.fieldsAt(block && block + position, space.addressBytes).address();
      offset %= blockBytes;
      isTable = row > 0 && blockBytes > this.largestDirectBytes;
    }
    return [block && block + offset, identifier.number(this.lengthBytes)];
  }

  private hugePlace(identifier: Fields): Place {
    const { space } = this;
    if (identifier.remaining >= space.addressBytes + space.lengthBytes)
      return [identifier.address(), identifier.length()];
    this.hugePlaces ??= new Map(
      recordsOf(space, this.hugeIndex).map((bytes) => {
        const record = space.fieldsOf(bytes);
        const place: Place = [record.address(), record.length()];
        return [record.length(), place];
      }),
    );
    return this.hugePlaces.get(identifier.number(identifier.remaining)) ?? [undefined, 0];
  }
}
