// Adds up the gradients that reach one edge, in place wherever nothing else can see the memory.
import { areEqual, broadcastsTo, positions, shapeText } from "../layout/shape.ts";
import { add } from "../operations/arithmetic.ts";
import { clone, to } from "../operations/conversion.ts";
import { reshape } from "../operations/reshaping.ts";
import { sum } from "../operations/sums.ts";
import { allocate, describe, deviceOf, type Tensor } from "../tensor.ts";
import { Patch, type Edge } from "./graph.ts";
import { recording } from "./mode.ts";

/** Undoes broadcasting, promotion and a move to another device. */
function fitted(gradient: Tensor, { sizes, dtype, device }: Edge): Tensor {
  if (areEqual(gradient.sizes, sizes))
    return gradient.dtype === dtype && deviceOf(gradient) === device ? gradient : to(gradient, device, dtype);
  if (!broadcastsTo(sizes, gradient.sizes))
    throw new RangeError(`expected a gradient of shape ${shapeText(sizes)}, but got ${describe(gradient)}`);
  const extra = gradient.ndim - sizes.length;
  const dims = positions(gradient.ndim).filter((dim) => gradient.sizes[dim] !== sizes[dim - extra]);
  return to(reshape(sum(gradient, dims), sizes), device, dtype);
}

export class GradientSum {
  #total: Tensor | undefined;
  isOwned = false;

  constructor(private readonly edge: Edge) {}

  get value(): Tensor {
    return this.#total as Tensor;
  }

  add(gradient: Tensor | Patch, isOwned: boolean): this {
    if (gradient instanceof Patch) {
      gradient.addInto(this.own());
      return this;
    }
    const term = fitted(gradient, this.edge);
    // A gradient that is itself recorded must stay as it is.
    const ownsTerm = !recording && (isOwned || term !== gradient);
    if (!this.#total) {
      [this.#total, this.isOwned] = [term, ownsTerm];
    } else {
      const out = this.isOwned ? this.#total : ownsTerm ? term : undefined;
      [this.#total, this.isOwned] = [add(this.#total, term, { out }), !recording];
    }
    return this;
  }

  /** The total, contiguous and seen by nothing else. */
  own(): Tensor {
    if (!this.#total) this.#total = allocate(this.edge.sizes, this.edge.dtype, this.edge.device, true);
    else if (!this.isOwned || !this.#total.isContiguous()) this.#total = clone(this.#total);
    this.isOwned = !recording;
    return this.#total;
  }

  /** The total, which will not be written to any more. */
  share(): Tensor {
    this.isOwned = false;
    return this.value;
  }

  replace(gradient: Tensor): void {
    [this.#total, this.isOwned] = [fitted(gradient, this.edge), false];
  }
}
