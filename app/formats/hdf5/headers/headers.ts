// Reads from object headers what h5wasm does not tell: where a datatype keeps its bits, and a dataset's fill
// value. The layouts are those of the HDF5 File Format Specification, section IV.
import type { Source } from "../../io/source.ts";
import { recordsOf } from "./b-tree.ts";
import { AddressSpace, type Fields } from "./fields.ts";
import { FractalHeap } from "./fractal-heap.ts";

const DATATYPE = 0x03;
const FILL_VALUE = 0x05;
const ATTRIBUTE = 0x0c;
const SHARED_TABLE = 0x0f;
const CONTINUATION = 0x10;
const ATTRIBUTE_INFO = 0x15;
/** A message with this flag only says where the real one is. */
const SHARED = 2;
const HEAP_IDENTIFIER_BYTES = 8;

interface Message {
  readonly type: number;
  readonly flags: number;
  readonly body: Buffer;
}

export class Headers {
  private readonly space: AddressSpace;
  private readonly sharedHeaps = new Map<number, FractalHeap>();

  /** `source` starts at the superblock. */
  constructor(source: Source) {
    this.space = new AddressSpace(source);
  }

  /** The datatype message of a dataset or a named datatype. */
  datatype(address: number): Buffer {
    const fields = this.find(address, DATATYPE);
    if (!fields) throw new Error("it is damaged: a dataset has no datatype");
    return fields.bytes(fields.remaining);
  }

  /** The datatype message of each of an object's attributes. */
  attributeDatatypes(address: number): Map<string, Buffer> {
    return new Map(
      this.attributeMessages(address).map((message) => {
        const fields = this.resolved(message);
        const [version, flags] = fields.bytes(2);
        const [nameBytes, typeBytes] = [fields.unsigned(2), fields.unsigned(2)];
        fields.skip(version < 3 ? 2 : 3);
        const name = fields.bytes(version === 1 ? Math.ceil(nameBytes / 8) * 8 : nameBytes);
        const body = fields.bytes(typeBytes);
        const type = this.resolved({ type: DATATYPE, flags: version > 1 && flags & 1 ? SHARED : 0, body });
        return [name.toString("utf8", 0, name.indexOf(0)), type.bytes(type.remaining)];
      }),
    );
  }

  /** The bytes of the value that the writer chose for a dataset's unwritten elements, if it chose one. */
  fillValue(address: number): Buffer | undefined {
    const fields = this.find(address, FILL_VALUE);
    if (!fields) return undefined;
    const isDefined = fields.unsigned(1) >= 3 ? fields.unsigned(1) & 0x20 : fields.bytes(3)[2];
    const length = isDefined ? fields.int32() : 0;
    return length > 0 ? fields.bytes(length) : undefined;
  }

  private find(address: number | undefined, type: number): Fields | undefined {
    const message = this.messages(address).find((each) => each.type === type);
    return message && this.resolved(message);
  }

  private messages(address: number | undefined): Message[] {
    const { space } = this;
    const prefix = space.fieldsAt(address, 40);
    const start = prefix.bytes(6);
    const isOld = start[0] === 1;
    const flags = isOld ? 0 : start[5];
    prefix.skip(isOld ? 2 : (flags & 0x20 ? 16 : 0) + (flags & 0x10 ? 4 : 0));
    const length = prefix.number(isOld ? 4 : 1 << (flags & 3));
    const blocks = [space.fieldsAt(address! + (isOld ? 16 : prefix.position), length)];
    const spareBytes = isOld ? 3 : flags & 4 ? 2 : 0;
    const messages: Message[] = [];
    let allowance = space.source.size;
    // An array's iterator also visits what is added on the way.
    for (const block of blocks) {
      if ((allowance -= block.remaining) < 0) throw new Error("it is damaged: a header never ends");
      while (block.remaining >= (isOld ? 5 : 4) + spareBytes) {
        const [type, size, flags] = [block.unsigned(isOld ? 2 : 1), block.unsigned(2), block.unsigned(1)];
        block.skip(spareBytes);
        const body = block.bytes(size);
        messages.push({ type, flags, body });
        if (type !== CONTINUATION) continue;
        const next = space.fieldsOf(body);
        blocks.push(space.fieldsAt(next.address(), next.length() - (isOld ? 0 : 4), isOld ? "" : "OCHK"));
      }
    }
    return messages;
  }

  /** A few small attributes are in the header. Otherwise they are all in a heap, which a tree lists. */
  private attributeMessages(address: number): Message[] {
    const messages = this.messages(address);
    const info = messages.find(({ type }) => type === ATTRIBUTE_INFO)?.body;
    const fields = info && this.space.fieldsOf(info.subarray(info[1] & 1 ? 4 : 2));
    const heapAddress = fields?.address();
    if (heapAddress === undefined) return messages.filter(({ type }) => type === ATTRIBUTE);
    const heap = new FractalHeap(this.space, heapAddress);
    return recordsOf(this.space, fields?.address()).map((record) => {
      const owner = record[HEAP_IDENTIFIER_BYTES] & SHARED ? this.sharedHeap(ATTRIBUTE) : heap;
      const message = owner.fieldsOf(record.subarray(0, HEAP_IDENTIFIER_BYTES));
      return { type: ATTRIBUTE, flags: 0, body: message.bytes(message.remaining) };
    });
  }

  /** `hops` counts the headers that have already pointed elsewhere. */
  private resolved({ type, flags, body }: Message, hops = 0): Fields {
    const fields = this.space.fieldsOf(body);
    if (!(flags & SHARED)) return fields;
    const [version, place] = fields.bytes(2);
    if (version >= 3 && place === 1)
      return this.sharedHeap(type).fieldsOf(fields.bytes(HEAP_IDENTIFIER_BYTES));
    if (version === 1) fields.skip(6 + this.space.lengthBytes);
    const message = this.messages(fields.address()).find((each) => each.type === type);
    if (!message || hops > 1) throw new Error("it is damaged: a shared message is missing");
    return this.resolved(message, hops + 1);
  }

  private sharedHeap(type: number): FractalHeap {
    const { space } = this;
    const known = this.sharedHeaps.get(type);
    if (known) return known;
    const body = this.messages(space.extension).find((each) => each.type === SHARED_TABLE)?.body;
    const table = space.fieldsAt(body && space.fieldsOf(body.subarray(1)).address(), 512, "SMTB");
    for (;;) {
      table.skip(2);
      const types = table.unsigned(2);
      table.skip(10 + space.addressBytes);
      const address = table.address();
      if (!(types & (1 << type))) continue;
      const heap = new FractalHeap(space, address);
      this.sharedHeaps.set(type, heap);
      return heap;
    }
  }
}
