// The numbers and addresses of which HDF5's own structures are made.
import { startsWith } from "../../format.ts";
import { ByteReader } from "../../io/byte-reader.ts";
import { Source } from "../../io/source.ts";

/** A file from its superblock on, which is where its addresses count from. */
export class AddressSpace {
  readonly addressBytes: number;
  readonly lengthBytes: number;
  /** Of the object header that extends the superblock. */
  readonly extension: number | undefined;

  constructor(readonly source: Source) {
    const superblock = source.head(64);
    const isOld = superblock[8] < 2;
    [this.addressBytes, this.lengthBytes] = superblock.subarray(isOld ? 13 : 9);
    this.extension = isOld ? undefined : this.fieldsAt(12 + this.addressBytes, 16).address();
  }

  /** `length` is the most that will be read. The fields start after the signature. */
  fieldsAt(address: number | undefined, length: number, signature = ""): Fields {
    if (address === undefined || address > this.source.size)
      throw new Error("it is damaged: a header lies outside the file");
    const part = this.source.part(address, Math.min(length, this.source.size - address), "a header");
    const fields = new Fields(part, this);
    if (startsWith(fields.bytes(signature.length), signature)) return fields;
    throw new Error(`it is damaged: a header lacks its signature ${signature}`);
  }

  fieldsOf(bytes: Buffer): Fields {
    return new Fields(Source.ofBuffer(bytes), this);
  }
}

export class Fields extends ByteReader {
  constructor(
    source: Source,
    private readonly space: AddressSpace,
  ) {
    super(source, "a header");
  }

  /** An unsigned number of any width. */
  number(width: number): number {
    return this.bytes(width).reduceRight((sum, byte) => sum * 256 + byte, 0);
  }

  /** Undefined where the file leaves it unset. */
  address(): number | undefined {
    const address = this.number(this.space.addressBytes);
    return address < this.space.source.size ? address : undefined;
  }

  length(): number {
    return this.number(this.space.lengthBytes);
  }
}

/** The width of a field that must hold numbers up to this one. */
export const bytesToHold = (largest: number): number => Math.floor(Math.log2(largest) / 8) + 1;
