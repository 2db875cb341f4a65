// The record of how tensors were computed. Edges point back, from a node to the values that it read.
import type { Device } from "../../protocol/device.ts";
import type { DType } from "../../protocol/dtype.ts";
import type { Sizes } from "../layout/shape.ts";
import { geometryOf, type Geometry } from "../layout/strides.ts";
import type { Memory } from "../native/memory.ts";
import type { Tensor } from "../tensor.ts";

/** A gradient that is zero outside some elements. Adding it costs only as much as those. */
export class Patch {
  constructor(readonly addInto: (contiguous: Tensor) => void) {}
}

/**
 * Turns the gradients of a node's results into those of its inputs. A result that nothing used has none, and an input
 * that needs none may get none. The engine sums over what was broadcast, converts the type, and moves the gradient to its input's device.
 */
export type Backward = (...gradients: (Tensor | undefined)[]) => readonly (Tensor | Patch | undefined)[];

/** A node that reads or writes part of a tensor is described by this alone. regions.ts has the derivative. */
export class Region {
  readonly part: Geometry;
  readonly whole: Geometry;

  constructor(
    readonly access: "read" | "write",
    part: Geometry,
    whole: Geometry,
  ) {
    [this.part, this.whole] = [geometryOf(part), geometryOf(whole)];
  }
}

type Hook = (gradient: Tensor) => unknown;

/** A value that a derivative will read. */
interface Saved {
  readonly tensor: Tensor;
  readonly memory: Memory;
  readonly version: number;
}

let nodes = 0;

export class Node {
  /** A node comes after all those that it reads. */
  readonly order = nodes++;
  readonly results: (Edge | undefined)[] = [];
  saved: Saved[] = [];
  /** Undefined once the node is freed. */
  backward: Backward | Region | undefined;
  /** Whether `backward` may keep the gradients that it gives. */
  sharesGradients = false;

  constructor(
    readonly name: string,
    public inputs: readonly (Edge | undefined)[],
  ) {}

  /** A node that saved nothing is not freed, so that a view made outside a training loop works in every step. */
  free(): void {
    if (this.saved.length === 0) return;
    this.saved = [];
    this.inputs = [];
    this.backward = undefined;
  }
}

/** One value of one tensor. A write in place gives the tensor another edge. */
export class Edge {
  readonly sizes: Sizes;
  readonly dtype: DType;
  readonly device: Device;
  /** The tensor whose `grad` collects the gradient: a leaf, or one that asked to retain it. */
  keeper: Tensor | undefined;
  /** Recorded activations that stand for this value. Each collects the gradient too. */
  copies: Tensor[] | undefined;
  hooks: Set<Hook> | undefined;

  constructor(
    tensor: Tensor,
    /** A leaf has none. */
    readonly node: Node | undefined,
  ) {
    this.sizes = tensor.sizes;
    this.dtype = tensor.dtype;
    this.device = tensor.memory.device;
    if (!node) this.keeper = tensor;
  }
}

/** What a tensor knows of the graph. */
export class AutogradMeta {
  edge: Edge | undefined;
  /** Kept while `requiresGrad` is off, so that earlier graphs and hooks still reach the leaf once it is on again. */
  leafEdge: Edge | undefined;
  /** Receives each new `grad`, so that the window can show it. */
  watch: { see(grad: Tensor | undefined): void } | undefined;
  #grad: Tensor | undefined;

  constructor(
    /** For a view, the tensor whose memory it shares, which is never a view itself. A write to either changes both. */
    readonly base?: Tensor,
    /** The base's edge when `edge` was derived from it. If the base now has another, it has been written since. */
    public baseEdge?: Edge,
    /** The nearest tensor with labels that this is a view of. */
    readonly labelled?: Tensor,
  ) {}

  get grad(): Tensor | undefined {
    return this.#grad;
  }

  set grad(grad: Tensor | undefined) {
    this.#grad = grad;
    this.watch?.see(grad);
  }
}
