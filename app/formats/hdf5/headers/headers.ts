// Object headers, and the messages of which they are made. The layouts in this folder are those of the HDF5 File
// Format Specification. No library fits: h5wasm does not tell where chunks or a number's bits are, refuses a file
// that is being written, and takes 0.4 ms for each object. Native HDF5 would open whatever other files one names.
import type { Source } from "../../io/source.ts";
import { damaged } from "../../format.ts";
import { CacheImage } from "./cache-image.ts";
import { readDatatype, type Datatype } from "./datatype.ts";
import { AddressSpace, onceEach, type Fields } from "./fields.ts";
import { FractalHeap } from "./fractal-heap.ts";

export const MESSAGES = {
  padding: 0x00,
  dataspace: 0x01,
  linkInfo: 0x02,
  datatype: 0x03,
  oldFillValue: 0x04,
  fillValue: 0x05,
  link: 0x06,
  externalFiles: 0x07,
  layout: 0x08,
  filters: 0x0b,
  attribute: 0x0c,
  sharedTable: 0x0f,
  continuation: 0x10,
  symbolTable: 0x11,
  attributeInfo: 0x15,
  cacheImage: 0x18,
} as const;

/** A message with this flag only says where the real one is. */
export const SHARED = 2;
export const HEAP_IDENTIFIER_BYTES = 8;
const USUAL_HEADER_BYTES = 512;
const NEVER_FILLED = 1;

export interface Message {
  readonly type: number;
  readonly flags: number;
  readonly body: Buffer;
  /** Its place in the order of creation, if the writer kept that. */
  readonly order?: number;
}

export class Headers {
  readonly space: AddressSpace;
  private readonly sharedHeaps = new Map<number, FractalHeap>();
  /** A header is read once, so that it stays the same while its writer goes on. */
  private readonly known = new Map<number | undefined, Message[]>();
  private readonly datatypes = new Map<string, Datatype>();

  /** `source` starts at the superblock. */
  constructor(source: Source) {
    const space = (this.space = new AddressSpace(source));
    const image = space.extension === undefined ? undefined : this.find(space.extension, MESSAGES.cacheImage);
    const address = image?.skip(1).address();
    if (image && address !== undefined)
      space.image = new CacheImage(space.fieldsAt(address, image.length(), "MDCI"), space.addressBytes);
  }

  /** Of a dataset or a named datatype. */
  datatype(address: number): Datatype {
    const fields = this.find(address, MESSAGES.datatype);
    if (!fields) throw damaged("an object has no datatype");
    return this.datatypeIn(fields);
  }

  datatypeIn(message: Fields): Datatype {
    const key = message.all.toString("latin1");
    const datatype = this.datatypes.get(key) ?? readDatatype(message);
    this.datatypes.set(key, datatype);
    return datatype;
  }

  /** The bytes of the value that the writer chose for a dataset's unwritten elements, if it chose one. */
  fillValue(address: number): Buffer | undefined {
    return this.filling(address).value;
  }

  /** A writer may choose a value, and yet say that nothing is to be filled with it. */
  filling(address: number): { value?: Buffer; isUsed: boolean } {
    const valueIn = (fields?: Fields): Buffer | undefined => {
      const length = (fields?.unsigned(4) ?? 0) | 0;
      return length > 0 ? fields?.bytes(length) : undefined;
    };
    const fields = this.find(address, MESSAGES.fillValue);
    if (!fields) return { value: valueIn(this.find(address, MESSAGES.oldFillValue)), isUsed: true };
    const [version, flags] = [fields.unsigned(1), fields.unsigned(1)];
    const [time, isDefined] =
      version < 3 ? [fields.unsigned(1), fields.unsigned(1)] : [(flags >> 2) & 3, flags & 0x20];
    return { value: isDefined ? valueIn(fields) : undefined, isUsed: time !== NEVER_FILLED };
  }

  has(address: number | undefined, type: number): boolean {
    return this.messages(address).some((each) => each.type === type);
  }

  find(address: number | undefined, type: number): Fields | undefined {
    const message = this.messages(address).find((each) => each.type === type);
    return message && this.resolved(message);
  }

  messages(address: number | undefined): Message[] {
    const messages = this.known.get(address) ?? this.read(address);
    this.known.set(address, messages);
    return messages;
  }

  /** `hops` counts the headers that have already pointed elsewhere. */
  resolved({ type, flags, body }: Message, hops = 0): Fields {
    const fields = this.space.fieldsOf(body);
    if (!(flags & SHARED)) return fields;
    const [version, place] = fields.bytes(2);
    if (version >= 3 && place === 1)
      return this.space.fieldsOf(this.sharedHeap(type).bytesOf(fields.bytes(HEAP_IDENTIFIER_BYTES)));
    if (version === 1) fields.skip(6 + this.space.lengthBytes);
    const message = this.messages(fields.address()).find((each) => each.type === type);
    if (!message || hops > 1) throw damaged("a shared message is missing");
    return this.resolved(message, hops + 1);
  }

  sharedHeap(type: number): FractalHeap {
    const { space } = this;
    const known = this.sharedHeaps.get(type);
    if (known) return known;
    const body = this.messages(space.extension).find((each) => each.type === MESSAGES.sharedTable)?.body;
    const table = space.fieldsAt(body && space.fieldsOf(body).skip(1).address(), 512, "SMTB");
    for (;;) {
      const types = table.skip(2).unsigned(2);
      const address = table.skip(10 + space.addressBytes).address();
      if (!(types & (1 << type))) continue;
      const heap = new FractalHeap(space, address);
      this.sharedHeaps.set(type, heap);
      return heap;
    }
  }

  private read(address: number | undefined): Message[] {
    const { space } = this;
    let first = space.fieldsAt(address, USUAL_HEADER_BYTES);
    const start = first.bytes(6);
    const isOld = start[0] === 1;
    if (!isOld && start.toString("latin1", 0, 5) !== "OHDR\x02") throw damaged("an object has no header");
    const flags = isOld ? 0 : start[5];
    first.skip(isOld ? 2 : (flags & 0x20 ? 16 : 0) + (flags & 0x10 ? 4 : 0));
    const length = first.unsigned(isOld ? 4 : 1 << (flags & 3));
    first.skip(isOld ? 4 : 0);
    if (length + 4 > first.remaining)
      first = space.fieldsAt(address, first.position + length + 4).skip(first.position);
    const blockIn = (fields: Fields, count: number): Fields =>
      space.fieldsOf((isOld ? fields : fields.verify(count)).bytes(count));

    const blocks = [blockIn(first, length)];
    const hasOrder = (flags & 4) !== 0;
    const messages: Message[] = [];
    const once = onceEach();
    // An array's iterator also visits what is added on the way.
    for (const block of blocks) {
      while (block.remaining >= (isOld ? 8 : hasOrder ? 6 : 4)) {
        const [type, size, flags] = [block.unsigned(isOld ? 2 : 1), block.unsigned(2), block.unsigned(1)];
        const order = hasOrder ? block.unsigned(2) : undefined;
        if (type === MESSAGES.padding) {
          block.skip((isOld ? 3 : 0) + size);
          continue;
        }
        const body = block.skip(isOld ? 3 : 0).bytes(size);
        messages.push({ type, flags, body, order });
        if (type !== MESSAGES.continuation) continue;
        const next = space.fieldsOf(body);
        const [place, count] = [once(next.address()), next.length()];
        blocks.push(blockIn(space.fieldsAt(place, count, isOld ? "" : "OCHK"), count - (isOld ? 0 : 8)));
      }
    }
    return messages;
  }
}
