// The storages of an archive that is being written, and the plain tensors that view them.
import { ELEMENT_BYTES, isDType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { copyOf } from "../../torch/elements/copy.ts";
import { areEqual } from "../../torch/layout/shape.ts";
import type { Memory } from "../../torch/native/memory.ts";
import { Storage } from "../../torch/storage.ts";
import type { Tensor } from "../../torch/tensor.ts";
import type { Unread } from "../members.ts";
import { StoragePlan } from "../storage-plan.ts";
import {
  Global,
  Instance,
  Persistent,
  type Tuple,
  callOf,
  globalAt,
  listOf,
  pathOf,
  textOf,
  tuple,
} from "./pickle-model.ts";
import { STORAGE_CLASSES, UNTYPED_STORAGE, standInFor, typeOfStorageClass } from "./storage-types.ts";

/** A storage of the archive that is being written, unlike a `Persistent` of the one that was read. */
export class StorageReference extends Persistent {}

const UNTYPED = new Global("torch.storage", UNTYPED_STORAGE);

export const isDTypePath = (path: string): boolean =>
  path.startsWith("torch.") && (isDType(path.slice(6)) || standInFor(path.slice(6)) !== undefined);

/** PyTorch saves an empty dictionary where a tensor's hooks once went. */
export const noHooks = (): Instance => callOf("collections.OrderedDict");

/** A copy of the elements in row-major order, as bytes. */
export const packedBytes = (tensor: Tensor): Tensor => new Storage(copyOf(tensor).memory, "uint8").elements();

/** The elements of an unread tensor whose type PyTorch has, in a type of the same width. */
export function standInOf({ stored }: Unread): Tensor | undefined {
  const dtype = stored && standInFor(stored.type);
  if (!dtype || !stored.shape || !stored.bytes) return undefined;
  const { shape, bytes } = stored;
  if (bytes.dtype === dtype && areEqual(bytes.sizes, shape)) return bytes;
  if (bytes.numel() * bytes.elementSize() !== elementCount(shape) * ELEMENT_BYTES[dtype]) return undefined;
  return new Storage(packedBytes(bytes).memory, dtype).view(0, shape, null);
}

const idOf = (storage: unknown): unknown[] => listOf(storage instanceof Persistent && storage.id);

/** The class of a storage's node, if it suits this value. */
export function storageClassOf(storage: unknown, { dtype }: Tensor | Storage): Global | undefined {
  const [kind, type] = idOf(storage);
  return textOf(kind) === "storage" && type instanceof Global && typeOfStorageClass(type.path) === dtype
    ? type
    : undefined;
}

interface Use {
  readonly value: Tensor | Storage;
  /** The storage's id, and for a tensor its call's arguments. Both are finished last. */
  readonly id: Tuple;
  readonly args?: Tuple;
}

export class StorageTable {
  private readonly uses: Use[] = [];

  /** `origin` is the node of the storage that it had, whose device it keeps. */
  storage(value: Storage, origin: unknown): StorageReference {
    const id = this.idFor(value, origin, storageClassOf(origin, value));
    this.uses.push({ value, id });
    return new StorageReference(id);
  }

  /** The arguments that each of PyTorch's calls for a tensor starts with: storage, offset, shape and strides. */
  view(value: Tensor, origin: unknown, type?: Global): Tuple {
    const id = this.idFor(value, origin, type);
    const args = tuple([new StorageReference(id), 0, tuple(value.sizes), null]);
    this.uses.push({ value, id, args });
    return args;
  }

  /** `type` is PyTorch's name for the elements. */
  tensor(value: Tensor, type: string, requiresGrad: boolean, storage: unknown): Instance {
    const isTyped = isDType(type) && STORAGE_CLASSES.has(type);
    const args = this.view(value, storage, isTyped ? undefined : UNTYPED);
    args.push(requiresGrad, noHooks(), ...(isTyped ? [] : [new Global("torch", type)]));
    return new Instance(globalAt(`torch._utils._rebuild_tensor_v${isTyped ? 2 : 3}`), args);
  }

  /** Places every tensor, now that all are known. Gives the storages' elements, whose keys are their positions. */
  finish(): Tensor[] {
    const plan = new StoragePlan(this.uses.map(({ value }) => value));
    const storages: Tensor[] = [];
    const keys = new Map<Memory, Map<Tensor | string, number>>();
    for (const { value, id, args } of this.uses) {
      const placement = value instanceof Storage ? undefined : plan.place(value);
      const stored = placement?.stored ?? plan.placeStorage(value as Storage);
      if (args && placement) [args[1], args[3]] = [placement.offset, tuple(placement.strides)];
      const isBytes = stored.dtype === "uint8" || pathOf(id[1]) === UNTYPED.path;
      const [start, length] = [stored.offset, stored.numel()].map((count) => count * stored.elementSize());
      // PyTorch lets tensors of several types share a storage only if that is a storage of bytes.
      const identity = isBytes && stored.isContiguous() ? `${start} ${length}` : stored;
      const known = keys.get(stored.memory) ?? new Map<Tensor | string, number>();
      if (!known.has(identity)) keys.set(stored.memory, known.set(identity, storages.push(stored) - 1));
      [id[2], id[4]] = [String(known.get(identity)), isBytes ? length : stored.numel()];
    }
    return storages;
  }

  private idFor({ dtype }: Tensor | Storage, origin: unknown, type: Global | undefined): Tuple {
    const name = STORAGE_CLASSES.get(dtype);
    const device = textOf(idOf(origin)[3]) ?? "cpu";
    return tuple(["storage", type ?? (name ? new Global("torch", name) : UNTYPED), "", device, 0]);
  }
}
