import { deviceAt, indexOfDevice, type Device } from "../../protocol/device.ts";
import { addon, type Owner } from "./addon.ts";
import { reply, runDue } from "./call.ts";
import { withDeviceMemoryFor, withMemoryFor } from "./collector.ts";
import { HostArray, bindNative, withSignature } from "./entry.ts";

// A finalizer costs more than a small operation does, so small results share a slab and its one finalizer.
// Slabs stay small because one survivor pins a whole slab.
const SLAB_BYTES = 8192;
// The sanitizer would not see one result run into the next.
const LARGEST_IN_SLAB = addon.isSanitized ? -1 : 1024;
const SLAB_ALIGNMENT = 16;

const allocateOnGpu = bindNative(addon.cuda.allocate, "int bytes, bool zeroed, int index");
const mapFile = bindNative(addon.mapFile, "int descriptor, int bytes, bool shared, Tensor name");
const open = bindNative(addon.open, "int id");
const separate = bindNative(addon.separate, "int handle, int start, int bytes, int alignment");
const resize = bindNative(addon.resize, "int handle, int bytes");
const address = bindNative(addon.address, "int handle");
const byteLength = bindNative(addon.byteLength, "int handle");
const deviceIndex = bindNative(addon.deviceIndex, "int handle");
const publish = bindNative(addon.publish, "int handle");

// These two write their words by hand. Each result over 1 KB calls one, and each tensor that autograd saves the other, so
// binding them would add up to a tenth to a small operation.
const { words } = addon;
const allocate = withSignature(addon.allocate, "int bytes, bool zeroed");
const heldVersion = withSignature(addon.heldVersion, "int handle");

/** The native bytes behind tensors, without an element type. They are freed when this is collected. */
export class Memory {
  private static slab: Memory | undefined;
  private static slabUsed = SLAB_BYTES;

  /** The storage's id in the process's table, or 0 until it is published. */
  private id = 0;
  /** Where the bytes start in the native storage, which is past 0 only in a slab. */
  start = 0;
  /** The number of bytes while they lie in a slab. Otherwise it is -1, and the addon is asked. */
  private bytesInSlab = -1;
  /** Whether it holds a number that a user's call has computed, such as a loss or a label, and not a model's or a file's. */
  isResult = false;

  private constructor(
    private owner: Owner,
    public handle: number,
    readonly device: Device = "cpu",
  ) {}

  static allocate(bytes: number, zeroed: boolean): Memory {
    if (bytes > LARGEST_IN_SLAB) return Memory.allocateAlone(bytes, zeroed);
    if (Memory.slab === undefined || Memory.slabUsed + bytes > SLAB_BYTES) {
      Memory.slab = Memory.allocateAlone(SLAB_BYTES, true);
      Memory.slabUsed = 0;
    }
    const memory = new Memory(Memory.slab.owner, Memory.slab.handle);
    memory.start = Memory.slabUsed;
    memory.bytesInSlab = bytes;
    Memory.slabUsed += (bytes + SLAB_ALIGNMENT - 1) & -SLAB_ALIGNMENT;
    return memory;
  }

  /** The device must have been opened. */
  static allocateOn(device: Device, bytes: number, zeroed: boolean): Memory {
    const index = indexOfDevice(device);
    const owner = withDeviceMemoryFor(index, bytes, () => allocateOnGpu(bytes, zeroed, index));
    return new Memory(owner, reply(0), device);
  }

  private static allocateAlone(bytes: number, zeroed: boolean): Memory {
    const owner = withMemoryFor(bytes, () => {
      words[0] = bytes;
      words[1] = Number(zeroed);
      return allocate();
    });
    return new Memory(owner, reply(0));
  }

  /** The first bytes of an open file. Writes reach the file only if it is `shared`. */
  static mapFile(descriptor: number, bytes: number, shared: boolean, path: string): Memory {
    // Mappings are few, and take no tensor memory, so running out of them is what prompts a collection.
    const owner = withMemoryFor(0, () =>
      mapFile(descriptor, bytes, shared, new HostArray(Buffer.from(path))),
    );
    return new Memory(owner, reply(0));
  }

  /** The published storage with this id, whichever thread made it. */
  static open(id: number): Memory {
    const [owner, handle] = [open(id), reply(0)];
    const memory = new Memory(owner, handle, deviceAt(deviceIndex(handle)));
    memory.id = id;
    return memory;
  }

  get bytes(): number {
    if (this.bytesInSlab >= 0) return this.bytesInSlab;
    return byteLength(this.handle);
  }

  get address(): number {
    return address(this.handle) + this.start;
  }

  /** Rises with each write, by any thread. A slab has one version for all its results, so these bytes leave it first. */
  currentVersion(): number {
    this.leaveSlab();
    words[0] = this.handle;
    return heldVersion();
  }

  isSameAs(other: Memory): boolean {
    return this === other || (this.id !== 0 && this.id === other.id);
  }

  /** Gives the id by which other threads, and the window, can find these bytes. */
  publish(): number {
    if (this.id === 0) {
      this.leaveSlab();
      this.id = publish(this.handle);
    }
    return this.id;
  }

  /**
   * Some of these bytes as a memory of their own. If they lack the alignment, they are copied when first
   * used.
   */
  part(start: number, bytes: number, alignment: number): Memory {
    return new Memory(separate(this.handle, this.start + start, bytes, alignment), reply(0), this.device);
  }

  resize(bytes: number): void {
    runDue();
    this.leaveSlab();
    const run = (): void => resize(this.handle, bytes);
    if (this.device === "cpu") withMemoryFor(bytes, run);
    else withDeviceMemoryFor(indexOfDevice(this.device), bytes, run);
  }

  private leaveSlab(): void {
    if (this.bytesInSlab < 0) return;
    ({ owner: this.owner, handle: this.handle } = this.part(0, this.bytesInSlab, 1));
    this.start = 0;
    this.bytesInSlab = -1;
  }
}
