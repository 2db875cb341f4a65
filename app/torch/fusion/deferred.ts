// The result of an operator that only another operator will read. It is computed with that one, in one pass.
import type { DType } from "../../protocol/dtype.ts";
import type { Sizes } from "../layout/shape.ts";
import { beforeNextCall } from "../native/call.ts";
import { allocate, type Tensor } from "../tensor.ts";
import { Program, type Formula } from "./program.ts";

/** Any native call might change what these read, so they are computed before one. */
const waiting = new Set<Deferred>();

function settleAll(): void {
  const all = [...waiting];
  waiting.clear();
  for (const deferred of all) deferred.settle();
}

export class Deferred {
  #outcome: { tensor: Tensor } | { error: unknown } | undefined;

  constructor(
    readonly formula: Formula,
    readonly sizes: Sizes,
    readonly dtype: DType,
  ) {}

  /** Whether its formula can still become part of another. */
  get isOpen(): boolean {
    return this.#outcome === undefined;
  }

  wait(): this {
    waiting.add(this);
    beforeNextCall(settleAll);
    return this;
  }

  /** Says that another formula has taken this one in. */
  release(): void {
    waiting.delete(this);
  }

  /** A failure is kept for the operator that reads this, and not thrown at whichever call came next. */
  settle(): void {
    this.release();
    try {
      this.#outcome ??= { tensor: new Program(this.formula).run(allocate(this.sizes, this.dtype)) };
    } catch (error) {
      this.#outcome = { error };
    }
  }

  get tensor(): Tensor {
    this.settle();
    if (this.#outcome && "tensor" in this.#outcome) return this.#outcome.tensor;
    throw this.#outcome?.error;
  }
}
