// The result of an operator that only another operator will read. It is computed with that one, in one pass.
import type { Device } from "../../protocol/device.ts";
import type { DType } from "../../protocol/dtype.ts";
import { named } from "../declaration/naming.ts";
import type { Sizes } from "../layout/shape.ts";
import { beforeNextCall } from "../native/call.ts";
import { allocate, type Tensor } from "../tensor.ts";
import { Program, type Formula } from "./program.ts";

/** A getter or a `valueOf` may run between two operators, so these are computed before any native call. */
const waiting: Deferred[] = [];

function settleAll(): void {
  while (waiting.length > 0) waiting[waiting.length - 1].settle();
}

export class Deferred {
  #outcome: { tensor: Tensor } | { error: unknown } | undefined;

  constructor(
    private readonly name: string,
    readonly formula: Formula,
    readonly sizes: Sizes,
    readonly dtype: DType,
    readonly device: Device,
  ) {}

  /** Whether its formula can still become part of another. */
  get isOpen(): boolean {
    return this.#outcome === undefined;
  }

  wait(): this {
    waiting.push(this);
    beforeNextCall(settleAll);
    return this;
  }

  /** Says that another formula has taken this one in. */
  release(): void {
    const place = waiting.lastIndexOf(this);
    if (place < 0) return;
    waiting[place] = waiting[waiting.length - 1];
    waiting.pop();
  }

  /** A failure is kept for the operator that reads this, and not thrown at whichever call came next. */
  settle(): void {
    this.release();
    try {
      this.#outcome ??= {
        tensor: new Program(this.formula).run(allocate(this.sizes, this.dtype, this.device)),
      };
    } catch (error) {
      this.#outcome = { error };
    }
  }

  get tensor(): Tensor {
    this.settle();
    if (this.#outcome && "tensor" in this.#outcome) return this.#outcome.tensor;
    throw named(this.name, this.#outcome?.error);
  }
}
