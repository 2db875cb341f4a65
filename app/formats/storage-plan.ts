// Decides which elements a file stores, for the formats in which tensors are views of storages.
import { lastAtOrBefore } from "../language/code.ts";
import { contiguousStrides, type Sizes } from "../torch/layout/shape.ts";
import { extentOf, withoutRepeats } from "../torch/layout/strides.ts";
import type { Memory } from "../torch/native/memory.ts";
import { Storage } from "../torch/storage.ts";
import { Tensor } from "../torch/tensor.ts";

interface Placement {
  /** Its elements, in row-major order, are the storage. Tensors that share one get the same object. */
  readonly stored: Tensor;
  readonly offset: number;
  readonly strides: Sizes;
}

/** From the lowest position in a storage to the highest. */
type Extent = [lowest: number, highest: number];

const layoutOf = ({ dtype, offset, sizes, strides }: Tensor): string =>
  [dtype, offset, sizes.join(), strides.join()].join(" ");

/** The layouts of the tensors that a file had in each storage. */
const loadedLayouts = new WeakMap<Memory, Set<string>>();

/** A tensor as its file describes it. It is saved again in the storage that it had. */
export function loadedView(storage: Storage, offset: number, sizes: Sizes, strides: Sizes): Tensor {
  const view = storage.view(offset, sizes, strides);
  loadedLayouts.set(view.memory, (loadedLayouts.get(view.memory) ?? new Set<string>()).add(layoutOf(view)));
  return view;
}

const canBeView = (tensor: Tensor): boolean =>
  tensor.numel() > 0 && tensor.strides.every((stride) => stride >= 0);

const extentIn = ({ offset, sizes, strides }: Tensor): Extent => extentOf(offset, sizes, strides);

const lengthOf = ([lowest, highest]: Extent): number => highest - lowest + 1;

/** Joins the extents that overlap, and gives them in order. */
function joined(extents: Extent[]): Extent[] {
  const runs: Extent[] = [];
  for (const [lowest, highest] of extents.sort((a, b) => a[0] - b[0])) {
    const last = runs.at(-1);
    if (last && lowest <= last[1]) last[1] = Math.max(last[1], highest);
    else runs.push([lowest, highest]);
  }
  return runs;
}

/** The stretches of one storage that are saved whole, for its tensors of one type. */
function runsFor(views: Tensor[], isWhole: boolean): Extent[] {
  const [{ memory, dtype }] = views;
  if (isWhole) return [[0, new Storage(memory, dtype).size() - 1]];
  const usable = views.filter(canBeView);
  const gapless = usable.filter((view) => lengthOf(extentIn(view)) <= withoutRepeats(view).numel());
  const loaded = usable.filter((view) => loadedLayouts.get(memory)?.has(layoutOf(view)));
  return joined((loaded.length > 1 ? [...gapless, ...loaded] : gapless).map(extentIn));
}

interface Group {
  readonly views: Tensor[];
  /** In order, and apart from each other. */
  runs: Tensor[];
  readonly copies: Map<string, Tensor>;
}

/**
 * A storage that was loaded is saved whole if all its tensors are. Of any other, the stretches are saved that
 * tensors cover without a gap, or that loaded tensors share. A tensor outside those takes only its own bytes, once
 * however often it occurs.
 */
export class StoragePlan {
  private readonly groups = new Map<Memory, Map<string, Group>>();

  /** `values` are all that will be saved. Any that is no tensor or storage is passed over. */
  constructor(values: Iterable<unknown>) {
    for (const value of values) {
      const tensor = value instanceof Storage ? value.elements() : value;
      if (tensor instanceof Tensor) this.groupOf(tensor).views.push(tensor);
    }
    for (const [memory, byType] of this.groups) {
      const saved = new Set([...byType.values()].flatMap(({ views }) => views.map(layoutOf)));
      const loaded = loadedLayouts.get(memory);
      const isWhole = loaded !== undefined && [...loaded].every((layout) => saved.has(layout));
      for (const group of byType.values()) {
        const [{ dtype }] = group.views;
        group.runs = runsFor(group.views, isWhole).map(
          (extent) => new Tensor(memory, dtype, extent[0], [lengthOf(extent)], [1]),
        );
      }
    }
  }

  place(tensor: Tensor): Placement {
    const { offset, sizes, strides } = tensor;
    const run = this.runAround(tensor);
    if (run) return { stored: run, offset: offset - run.offset, strides };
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

  private runAround(tensor: Tensor): Tensor | undefined {
    if (tensor.strides.some((stride) => stride < 0)) return undefined;
    const { runs } = this.groupOf(tensor);
    const [lowest, highest] = tensor.numel() > 0 ? extentIn(tensor) : [tensor.offset, tensor.offset - 1];
    // A binary search, since each row of a large matrix may be a run.
    const run = runs.at(lastAtOrBefore(runs.length, (place) => runs[place].offset, lowest));
    return run && run.offset <= lowest && highest < run.offset + run.numel() ? run : undefined;
  }

  private copyOf(view: Tensor): Tensor {
    const { copies } = this.groupOf(view);
    const known = copies.get(layoutOf(view)) ?? view;
    copies.set(layoutOf(view), known);
    return known;
  }

  private groupOf({ memory, dtype }: Tensor): Group {
    const byType = this.groups.get(memory) ?? new Map<string, Group>();
    const group = byType.get(dtype) ?? { views: [], runs: [], copies: new Map<string, Tensor>() };
    this.groups.set(memory, byType.set(dtype, group));
    return group;
  }
}
