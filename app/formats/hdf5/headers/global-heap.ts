// Where HDF5 keeps strings and lists of variable length, and the sources of virtual datasets.
import { damaged } from "../../format.ts";
import { type AddressSpace, type Fields } from "./fields.ts";

const SMALLEST_COLLECTION = 4096;
const NOTHING = Buffer.alloc(0);

const padding = (length: number): number => -length & 7;

export class GlobalHeap {
  private readonly collections = new Map<number | undefined, Map<number, Buffer>>();

  constructor(private readonly space: AddressSpace) {}

  /** The object that the next fields name. */
  object(fields: Fields): Buffer {
    const [address, index] = [fields.address(), fields.unsigned(4)];
    if (address === 0) return NOTHING;
    const object = (this.collections.get(address) ?? this.read(address)).get(index);
    if (object) return object;
    throw damaged("a string or list is missing from its heap");
  }

  /** The items of the string or list that the next fields stand for. */
  list(fields: Fields, itemBytes: number): Buffer {
    const length = fields.unsigned(4) * itemBytes;
    if (length === 0) return NOTHING;
    const object = this.object(fields);
    if (object.length === length) return object;
    throw damaged("a string or list has another length in its heap");
  }

  private read(address: number | undefined): Map<number, Buffer> {
    const { space } = this;
    let heap = space.fieldsAt(address, SMALLEST_COLLECTION, "GCOL");
    const length = heap.skip(4).length();
    if (length !== heap.all.length) heap = space.fieldsAt(address, length).skip(heap.position);
    const spare = padding(space.lengthBytes);
    const objects = new Map<number, Buffer>();
    for (heap.skip(spare); heap.remaining >= 8 + space.lengthBytes + spare;) {
      const index = heap.unsigned(2);
      // The free space comes last.
      if (index === 0) break;
      const size = heap.skip(6).length();
      objects.set(index, heap.skip(spare).bytes(size));
      heap.skip(padding(size));
    }
    this.collections.set(address, objects);
    return objects;
  }
}
