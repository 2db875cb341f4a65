// A result that has not been computed yet. Its tensor is an ordinary one, whose memory gets its bytes when they are
// first needed. If a later step has taken it in by then, it never gets any.
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { areEqual, contiguousStrides, type Sizes } from "../layout/shape.ts";
import { isSameView, mayOverlap } from "../layout/strides.ts";
import { beforeNextCall, runDue } from "../native/call.ts";
import { Memory, type Pending } from "../native/memory.ts";
import { Tensor, allocate, deviceOf } from "../tensor.ts";
import type { Device } from "../../protocol/device.ts";
import { NO_KERNEL, Program, showsAllOf, type Fold, type Step, type Term } from "./program.ts";

/** Those that something may still read, oldest first. Any native call may write their operands, so they come before it. */
const waiting: Deferred[] = [];

function settleAll(): void {
  while (waiting.length > 0) waiting[0].settle();
}

/** For the results of an expression that has been cut short. */
export function abandonAll(): void {
  waiting.length = 0;
}

export function deferredOf(memory: Memory): Deferred | undefined {
  return memory.pending instanceof Deferred ? memory.pending : undefined;
}

/** The element-wise step that is to make this very tensor. */
export function stepOf(tensor: Tensor): Deferred | undefined {
  const deferred = deferredOf(tensor.memory);
  return deferred && !deferred.fold && showsAllOf(tensor, deferred) ? deferred : undefined;
}

export class Deferred implements Step, Pending {
  readonly memory: Memory;
  /** Memories that nothing else will read once this is computed. */
  garbage: Memory[] | undefined = undefined;
  // These count whatever appears twice as two, so a program has at most as many.
  private steps = 1;
  private tensors = 0;
  private constants = 0;

  /** With `fold`, it reduces its one operand, which is the result of an element-wise step. */
  constructor(
    readonly kernel: number,
    readonly computeType: DType,
    readonly dtype: DType,
    readonly sizes: Sizes,
    readonly operands: readonly Term[],
    device: Device,
    readonly fold?: Fold,
  ) {
    this.memory = Memory.deferred(this, device);
    for (const operand of operands) {
      const step = typeof operand === "number" ? undefined : stepOf(operand);
      if (step) {
        this.steps += step.steps;
        this.tensors += step.tensors;
        this.constants += step.constants;
      } else if (typeof operand === "number") this.constants++;
      else this.tensors++;
    }
    // Cutting a long expression as it grows keeps each pass full.
    if (!fold && !Program.allows(this.steps, this.tensors, this.constants))
      [this.steps, this.tensors, this.constants] = this.#program().counts;
    waiting.push(this);
    beforeNextCall(settleAll);
  }

  /** Says that only later steps will read it. */
  release(): void {
    const place = waiting.lastIndexOf(this);
    if (place < 0) return;
    for (let next = place + 1; next < waiting.length; next++) waiting[next - 1] = waiting[next];
    waiting.pop();
  }

  /** A failure is kept for whatever reads the result, and is not thrown at whichever call came next. */
  settle(): void {
    this.release();
    try {
      this.memory.adopt(this.#compute().memory);
    } catch (error) {
      this.memory.fail(error);
    }
    this.#recycleGarbage();
  }

  /** Computes the result straight into a target, if that gives what copying it there would. It says whether it has. */
  computeInto(target: Tensor): boolean {
    const suits = target.dtype === this.dtype && areEqual(target.sizes, this.sizes);
    if (!suits || this.fold || deviceOf(target) !== this.memory.device) return false;
    this.release();
    runDue();
    const program = this.#program();
    if (program.tensors.some((read) => !isSameView(read, target) && mayOverlap(read, target))) {
      this.settle();
      return false;
    }
    target.memory.settle();
    program.run(target);
    return true;
  }

  /** For a result that has been taken in, or that nothing wants. */
  discard(): void {
    this.release();
    this.#recycleGarbage();
  }

  #recycleGarbage(): void {
    const { garbage } = this;
    this.garbage = undefined;
    if (garbage) for (const memory of garbage) memory.recycle();
  }

  #compute(): Tensor {
    const { sizes, dtype, fold } = this;
    const program = this.#program();
    const output = (!fold && this.#lent(program)) || allocate(sizes, dtype, this.memory.device);
    if (fold) program.reduce(output, fold);
    else program.run(output);
    return output;
  }

  /** An operand that can be overwritten with the result. */
  #lent({ tensors }: Program): Tensor | undefined {
    if (!this.garbage) return undefined;
    const bytes = elementCount(this.sizes) * ELEMENT_BYTES[this.dtype];
    return tensors.find(
      (tensor) =>
        tensor.memory.isGarbage &&
        tensor.memory.isSoleOwnerOf(bytes) &&
        showsAllOf(tensor, this) &&
        tensors.every((other) => other === tensor || other.memory !== tensor.memory),
    );
  }

  /** Computes first whatever cannot be a part of it. */
  #program(): Program {
    for (;;) {
      const program = new Program(this.#last(), stepOf);
      const apart = program.fits
        ? program.tensors.find(({ memory }) => memory.pending)
        : this.#longestOperand();
      if (!apart) return program;
      apart.memory.settle();
    }
  }

  #last(): Step {
    if (!this.fold) return this;
    const input = this.operands[0] as Tensor;
    const { dtype, sizes } = input;
    return stepOf(input) ?? { kernel: NO_KERNEL, computeType: dtype, dtype, sizes, operands: [input] };
  }

  #longestOperand(): Tensor {
    const length = (term: Term): number => (typeof term === "number" ? 0 : (stepOf(term)?.steps ?? 0));
    return this.operands.reduce((longest, term) =>
      length(term) > length(longest) ? term : longest,
    ) as Tensor;
  }

  get tensor(): Tensor {
    return new Tensor(this.memory, this.dtype, 0, this.sizes, contiguousStrides(this.sizes));
  }
}
