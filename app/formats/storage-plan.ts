// Decides which elements a file stores, for the formats in which tensors are views of storages.
import { contiguousStrides, type Sizes } from "../torch/layout/shape.ts";
import { extentOf, withoutRepeats } from "../torch/layout/strides.ts";
import type { Memory } from "../torch/native/memory.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";
import { leavesOf } from "./members.ts";

export interface Placement {
  /** Its elements, in row-major order, are the storage. Tensors that share one get the same object. */
  readonly stored: Tensor;
  readonly offset: number;
  readonly strides: Sizes;
}

interface Group {
  largest?: Tensor;
  readonly copies: Map<string, Tensor>;
}

/**
 * A tensor that lies inside the largest contiguous one saved from its storage is saved as a view of that one.
 * Any other takes only its own bytes, once however often it occurs.
 */
export class StoragePlan {
  private readonly groups = new Map<Memory, Group>();

  constructor(root: unknown) {
    for (const [, leaf] of leavesOf(root, "first")) {
      const tensor = leaf instanceof Storage ? leaf.elements() : leaf;
      if (!(tensor instanceof Tensor) || !tensor.isContiguous()) continue;
      const group = this.groupOf(tensor);
      if (tensor.numel() > (group.largest?.numel() ?? 0)) group.largest = tensor;
    }
  }

  place(tensor: Tensor): Placement {
    const { dtype, offset, sizes, strides } = tensor;
    const { largest } = this.groupOf(tensor);
    const [lowest, highest] = extentOf(offset, sizes, strides);
    const canView = largest?.dtype === dtype && tensor.numel() > 0 && strides.every((stride) => stride >= 0);
    if (canView && lowest >= largest.offset && highest < largest.offset + largest.numel()) {
      return { stored: largest, offset: offset - largest.offset, strides };
    }
    const distinct = withoutRepeats(tensor);
    const packed = contiguousStrides(distinct.sizes).map((stride, dim) =>
      distinct.sizes[dim] < sizes[dim] ? 0 : stride,
    );
    return { stored: this.copyOf(distinct), offset: 0, strides: packed };
  }

  /** What stands for a storage that is saved for its own sake. */
  placeStorage(storage: Storage): Tensor {
    const elements = storage.elements();
    const { stored } = this.place(elements);
    return stored.numel() === elements.numel() ? stored : this.copyOf(elements);
  }

  private copyOf(view: Tensor): Tensor {
    const { copies } = this.groupOf(view);
    const key = [view.dtype, view.offset, view.sizes.join(), view.strides.join()].join(" ");
    const known = copies.get(key) ?? view;
    copies.set(key, known);
    return known;
  }

  private groupOf({ memory }: Tensor): Group {
    const group = this.groups.get(memory) ?? { copies: new Map<string, Tensor>() };
    this.groups.set(memory, group);
    return group;
  }
}
