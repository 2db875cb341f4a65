// Where HDF5 keeps the links or attributes of an object that has many, and messages that objects share.
import { inflateSync } from "node:zlib";
import { damaged } from "../../format.ts";
import { recordsOf } from "./b-tree.ts";
import { checksumOf } from "./checksum.ts";
import { readFilters } from "./dataset.ts";
import { bytesToHold, type AddressSpace, type Fields } from "./fields.ts";

const HUGE = 1;
const TINY = 2;
const HAS_CHECKSUMS = 2;
const DEEPEST = 64;
const DEFLATE = "1";

/** `packed` is its length in the file, if it is compressed there. */
interface Place {
  readonly address: number | undefined;
  readonly packed?: number;
}

export class FractalHeap {
  private readonly hugeIndex: number | undefined;
  private hugePlaces: Map<number, [Place, length: number]> | undefined;
  /** Blocks form a table of this many columns. The first two rows have the first size, and each later one doubles. */
  private readonly columns: number;
  private readonly firstBlockBytes: number;
  /** A larger block is such a table itself. */
  private readonly largestDirectBytes: number;
  private readonly offsetBytes: number;
  private readonly lengthBytes: number;
  private readonly root: Place;
  /** None, if the root is a block of objects. */
  private readonly rootRows: number;
  private readonly hasChecksums: boolean;
  /** If so, a length and a mask of skipped filters follow the address of each block of objects. */
  private readonly isCompressed: boolean;
  /** A block's signature, version, heap and offset. */
  private readonly prefixBytes: number;
  private readonly blocks = new Map<number | undefined, Buffer>();

  constructor(
    private readonly space: AddressSpace,
    address: number | undefined,
  ) {
    const header = space.fieldsAt(address, 512, "FRHP");
    const filterBytes = header.skip(3).unsigned(2);
    this.isCompressed = filterBytes > 0;
    this.hasChecksums = (header.unsigned(1) & HAS_CHECKSUMS) !== 0;
    const largestManaged = header.unsigned(4);
    this.hugeIndex = header.skip(space.lengthBytes).address();
    this.columns = header.skip(9 * space.lengthBytes + space.addressBytes).unsigned(2);
    this.firstBlockBytes = header.length();
    this.largestDirectBytes = header.length();
    this.offsetBytes = Math.ceil(header.unsigned(2) / 8);
    this.lengthBytes = Math.min(bytesToHold(this.largestDirectBytes - 1), bytesToHold(largestManaged));
    const root = header.skip(2).address();
    this.rootRows = header.unsigned(2);
    this.root = this.placeOf(root, header);
    header.verify(filterBytes);
    if (
      this.isCompressed &&
      readFilters(header)
        .map(({ id }) => id)
        .join() !== DEFLATE
    )
      throw new Error("it has a group whose names need a filter other than gzip; copy it with h5py");
    this.prefixBytes = 5 + space.addressBytes + this.offsetBytes;
  }

  /** The object that an identifier names. */
  bytesOf(identifier: Buffer): Buffer {
    const kind = identifier[0] >> 4;
    const fields = this.space.fieldsOf(identifier.subarray(1));
    if (kind === TINY) return fields.all;
    return kind === HUGE ? this.huge(fields) : this.managed(fields);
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
      const table = space.fieldsOf(this.table(block.address, rows)).skip(this.placeInTable(entry));
      const address = table.address();
      block = blockBytes > this.largestDirectBytes ? { address } : this.placeOf(address, table);
      offset %= blockBytes;
      rows =
        blockBytes > this.largestDirectBytes ? Math.log2(blockBytes / (columns * firstBlockBytes)) + 1 : 0;
    }
    const objects = space.fieldsOf(this.objects(block, blockBytes));
    return objects.skip(offset).bytes(identifier.unsigned(this.lengthBytes));
  }

  /** `rest` stands after the address. */
  private placeOf(address: number | undefined, rest: Fields): Place {
    if (!this.isCompressed) return { address };
    const [packed, isSkipped] = [rest.length(), rest.unsigned(4) & 1];
    return isSkipped ? { address } : { address, packed };
  }

  private placeInTable(entry: number): number {
    const { addressBytes, lengthBytes } = this.space;
    const direct = (Math.log2(this.largestDirectBytes / this.firstBlockBytes) + 2) * this.columns;
    const extra = this.isCompressed ? Math.min(entry, direct) * (lengthBytes + 4) : 0;
    return this.prefixBytes + entry * addressBytes + extra;
  }

  private contents({ address, packed }: Place, length: number, signature?: string): Fields {
    const { space } = this;
    if (packed === undefined) return space.fieldsAt(address, length, signature);
    const { all } = space.fieldsAt(address, packed);
    space.spend(length);
    try {
      const bytes = inflateSync(all, { maxOutputLength: length });
      return space.fieldsOf(bytes).skip(signature?.length ?? 0);
    } catch {
      throw damaged("a heap does not inflate");
    }
  }

  private table(address: number | undefined, rows: number): Buffer {
    const known = this.blocks.get(address);
    if (known) return known;
    const length = this.placeInTable(Math.ceil(rows) * this.columns);
    const { all } = this.space.fieldsAt(address, length + 4, "FHIB").verify(length - 4);
    this.blocks.set(address, all);
    return all;
  }

  private objects(place: Place, length: number): Buffer {
    const known = this.blocks.get(place.address);
    if (known) return known;
    const block = this.contents(place, length, "FHDB").skip(this.prefixBytes - 4);
    // This checksum lies before the objects, and counts itself as zero.
    const checksum = this.hasChecksums && block.unsigned(4);
    if (checksum !== false && checksum !== checksumOf(block.all.fill(0, this.prefixBytes, block.position)))
      throw damaged("a heap's checksum is wrong");
    this.blocks.set(place.address, block.all);
    return block.all;
  }

  private huge(identifier: Fields): Buffer {
    const { space } = this;
    const placeIn = (fields: Fields): [Place, number] => [
      this.placeOf(fields.address(), fields),
      fields.length(),
    ];
    const placeBytes =
      space.addressBytes + space.lengthBytes + (this.isCompressed ? space.lengthBytes + 4 : 0);
    if (identifier.remaining >= placeBytes) return this.contents(...placeIn(identifier)).all;
    this.hugePlaces ??= new Map(
      recordsOf(space, this.hugeIndex).map((record) => {
        const place = placeIn(record);
        return [record.length(), place];
      }),
    );
    const place = this.hugePlaces.get(identifier.unsigned(identifier.remaining));
    if (place) return this.contents(...place).all;
    throw damaged("an object is missing from its heap");
  }
}
