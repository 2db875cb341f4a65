import { deviceAt, indexOfDevice, type Device } from "../../protocol/device.ts";
import { addon, type Owner } from "./addon.ts";
import { reply, runDue } from "./call.ts";
import { beforeCollection, noteFreed, withDeviceMemoryFor, withMemoryFor } from "./collector.ts";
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
const isEncoded = bindNative(addon.isEncoded, "int handle");
const publish = bindNative(addon.publish, "int handle");

// These two write their words by hand. Each result over 1 KB calls one, and each tensor that autograd saves the other, so
// binding them would add up to a tenth to a small operation.
const { words } = addon;
const allocate = withSignature(addon.allocate, "int bytes, bool zeroed");
const heldVersion = withSignature(addon.heldVersion, "int handle");

/** Bytes that are yet to be computed. */
export interface Pending {
  /** Calls `adopt` or `fail` on their memory. */
  settle(): void;
  /** Says that they never will be. */
  discard(): void;
}

function failing(error: () => unknown): Pending {
  return {
    settle(): never {
      throw error();
    },
    discard: () => undefined,
  };
}

const RECYCLED = failing(() => new Error("a temporary result was used after its memory had been given away"));

// The bytes of a temporary go to the next result of their size, which finds them in cache and needs no finalizer. Larger
// ones go back to the addon at once, so that these few hold little.
const MOST_SPARES = 8;
const LARGEST_SPARE = 256 << 10;
const spares = new Array<Memory | undefined>(MOST_SPARES).fill(undefined);
let nextSpare = 0;
beforeCollection(() => spares.fill(undefined));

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
  pending: Pending | undefined = undefined;
  /** Whether its tensors are on their way from one operation to another, and so out of the user's reach. */
  isTemporary = false;
  /** Whether only a deferred result has yet to read it. */
  isGarbage = false;
  /** The next in the list of that result's garbage. */
  nextGarbage: Memory | undefined = undefined;
  /** The number of bytes for as long as no other memory, thread or derivative knows of them. Otherwise it is -1. */
  private soleBytes = -1;
  private birth = -1;

  /** Counts the memories that have had bytes to themselves. It wraps round. */
  static births = 0;

  private constructor(
    private owner: Owner | undefined,
    private nativeHandle: number,
    readonly device: Device = "cpu",
  ) {}

  static deferred(pending: Pending, device: Device): Memory {
    const memory = new Memory(undefined, -1, device);
    memory.pending = pending;
    return memory;
  }

  static allocate(bytes: number, zeroed: boolean): Memory {
    if (bytes > LARGEST_IN_SLAB)
      return ((!zeroed && Memory.spare(bytes)) || Memory.allocateAlone(bytes, zeroed)).born(bytes);
    if (Memory.slab === undefined || Memory.slabUsed + bytes > SLAB_BYTES) {
      Memory.slab = Memory.allocateAlone(SLAB_BYTES, true);
      Memory.slabUsed = 0;
    }
    const memory = new Memory(Memory.slab.owner, Memory.slab.nativeHandle);
    memory.start = Memory.slabUsed;
    memory.bytesInSlab = bytes;
    Memory.slabUsed += (bytes + SLAB_ALIGNMENT - 1) & -SLAB_ALIGNMENT;
    return memory;
  }

  /** A GPU must have been opened. */
  static allocateOn(device: Device, bytes: number, zeroed: boolean): Memory {
    if (device === "cpu") return Memory.allocate(bytes, zeroed);
    const index = indexOfDevice(device);
    const owner = withDeviceMemoryFor(index, bytes, () => allocateOnGpu(bytes, zeroed, index));
    return new Memory(owner, reply(0), device).born(bytes);
  }

  private static spare(bytes: number): Memory | undefined {
    for (let age = 1; age <= MOST_SPARES; age++) {
      const place = (nextSpare + MOST_SPARES - age) % MOST_SPARES;
      const spare = spares[place];
      if (spare?.soleBytes !== bytes) continue;
      spares[place] = undefined;
      if (age === 1) nextSpare = place;
      return spare;
    }
    return undefined;
  }

  /** Never in a slab, which would outlast it. */
  static allocateAlone(bytes: number, zeroed: boolean): Memory {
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

  /** A storage of its own with no bytes, which `define` gives an encoding through its handle. */
  static encoded(define: (handle: number) => void): Memory {
    const memory = Memory.allocateAlone(0, false);
    // An encoding may keep a file open, so running out of descriptors prompts a collection.
    withMemoryFor(0, () => define(memory.nativeHandle));
    return memory;
  }

  /** The published storage with this id, whichever thread made it. */
  static open(id: number): Memory {
    const [owner, handle] = [open(id), reply(0)];
    const memory = new Memory(owner, handle, deviceAt(deviceIndex(handle)));
    memory.id = id;
    return memory;
  }

  get handle(): number {
    if (this.pending) this.settle();
    return this.nativeHandle;
  }

  /** Computes the bytes, if that has been put off. It throws if that has failed. */
  settle(): void {
    while (this.pending) this.pending.settle();
  }

  /** Takes over another memory's bytes, which nothing may use any more. */
  adopt(other: Memory): void {
    this.owner = other.owner;
    this.nativeHandle = other.nativeHandle;
    this.start = other.start;
    this.bytesInSlab = other.bytesInSlab;
    this.soleBytes = other.soleBytes;
    this.pending = undefined;
    other.empty(RECYCLED);
  }

  fail(error: unknown): void {
    this.pending = failing(() => error);
  }

  /** Gives the bytes away, without waiting for a collection. Using this memory is an error from now on. */
  recycle(): void {
    const { pending, soleBytes } = this;
    if (soleBytes > LARGEST_SPARE || (soleBytes > 0 && this.device !== "cpu")) {
      resize(this.nativeHandle, 0);
      noteFreed(this.device, soleBytes);
    } else if (soleBytes > 0 && !addon.isSanitized) {
      const spare = new Memory(this.owner, this.nativeHandle);
      spare.soleBytes = soleBytes;
      spares[nextSpare] = spare;
      nextSpare = (nextSpare + 1) % MOST_SPARES;
    }
    this.empty(RECYCLED);
    pending?.discard();
  }

  isSoleOwnerOf(bytes: number): boolean {
    return this.soleBytes === bytes;
  }

  /** Whether it is the latest of the memories that `births` has counted since it had this value. */
  isNewestSince(births: number): boolean {
    return this.birth === Memory.births && births !== Memory.births;
  }

  get bytes(): number {
    this.settle();
    if (this.bytesInSlab >= 0) return this.bytesInSlab;
    return byteLength(this.handle);
  }

  /** Whether its elements are decoded when they are read. Asking does not compute a deferred result, which never is. */
  get isEncoded(): boolean {
    return !this.pending && isEncoded(this.nativeHandle);
  }

  get address(): number {
    this.share();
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
    this.share();
    return new Memory(separate(this.handle, this.start + start, bytes, alignment), reply(0), this.device);
  }

  resize(bytes: number): void {
    runDue();
    this.leaveSlab();
    const run = (): void => resize(this.handle, bytes);
    if (this.device === "cpu") withMemoryFor(bytes, run);
    else withDeviceMemoryFor(indexOfDevice(this.device), bytes, run);
  }

  private born(bytes: number): this {
    this.soleBytes = bytes;
    this.birth = Memory.births = (Memory.births + 1) & 0x3fffffff;
    return this;
  }

  private empty(pending: Pending): void {
    this.owner = undefined;
    this.nativeHandle = this.soleBytes = -1;
    this.pending = pending;
  }

  private share(): void {
    this.settle();
    this.soleBytes = -1;
  }

  private leaveSlab(): void {
    this.share();
    if (this.bytesInSlab < 0) return;
    ({ owner: this.owner, nativeHandle: this.nativeHandle } = this.part(0, this.bytesInSlab, 1));
    this.start = 0;
    this.bytesInSlab = -1;
  }
}
