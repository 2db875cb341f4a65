// A result that has not been computed yet. Its tensor is an ordinary one, whose memory gets its bytes when they are
// first needed. If a later step has taken it in by then, it never gets any.
import type { Device } from "../../protocol/device.ts";
import { ELEMENT_BYTES, type DType } from "../../protocol/dtype.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import { areEqual, type Sizes } from "../layout/shape.ts";
import { isSameView, mayOverlap } from "../layout/strides.ts";
import { beforeNextCall, runDue } from "../native/call.ts";
import { prepareMemoryFor } from "../native/collector.ts";
import { Memory, type Pending } from "../native/memory.ts";
import { Tensor, deviceOf } from "../tensor.ts";
import { NO_KERNEL, fitOnePass, program, showsAllOf, type Fold, type Step, type Term } from "./program.ts";

/** The last in the list of those that something may still read. Any native call may write their operands, so they come first. */
let newest: Deferred | undefined;

function settleAll(): void {
  while (newest) {
    let oldest = newest;
    while (oldest.older) oldest = oldest.older;
    oldest.settle();
  }
}

/** For the results of an expression that has been cut short. */
export function abandonAll(): void {
  while (newest) newest.release();
}

export function deferredOf({ pending }: Memory): Deferred | undefined {
  return pending instanceof Deferred ? pending : undefined;
}

/** The element-wise step that is to make this very tensor. */
export function stepOf(tensor: Tensor): Deferred | undefined {
  const deferred = deferredOf(tensor.memory);
  if (!deferred || deferred.fold) return undefined;
  const isItsOwn =
    tensor.sizes === deferred.sizes && tensor.strides === deferred.strides && tensor.dtype === deferred.dtype;
  return (isItsOwn && tensor.offset === 0) || showsAllOf(tensor, deferred) ? deferred : undefined;
}

/** Whether a tensor is encoded, or is to be computed from one that is. */
export function readsEncoded(tensor: Tensor): boolean {
  const step = stepOf(tensor);
  if (step) return step.operands.some((operand) => typeof operand !== "number" && readsEncoded(operand));
  return tensor.memory.isEncoded;
}

export class Deferred implements Step, Pending {
  readonly memory: Memory;
  older: Deferred | undefined = undefined;
  newer: Deferred | undefined = undefined;
  /** The first in a list of memories that nothing else will read once this is computed. */
  private garbage: Memory | undefined = undefined;
  // These count whatever appears twice as two, so a program has at most as many.
  private steps = 1;
  private tensors = 0;
  private constants = 0;

  /** The strides are contiguous. With `fold`, it reduces its one operand, which is the result of an element-wise step. */
  constructor(
    readonly kernel: number,
    readonly computeType: DType,
    readonly dtype: DType,
    readonly sizes: Sizes,
    readonly strides: Sizes,
    readonly operands: readonly Term[],
    device: Device,
    readonly fold?: Fold,
  ) {
    prepareMemoryFor(device, elementCount(sizes) * ELEMENT_BYTES[dtype]);
    this.memory = Memory.deferred(this, device);
    for (let place = 0; place < operands.length; place++) {
      const operand = operands[place];
      const step = typeof operand === "number" ? undefined : deferredOf(operand.memory);
      if (step) {
        this.steps += step.steps;
        this.tensors += step.tensors;
        this.constants += step.constants;
      } else if (typeof operand === "number") this.constants++;
      else this.tensors++;
    }
    // Cutting a long expression as it grows keeps each pass full.
    if (!fold && !fitOnePass(this.steps, this.tensors, this.constants)) {
      this.build();
      ({ stepCount: this.steps, tensorCount: this.tensors, constantCount: this.constants } = program);
      program.clear();
    }
  }

  /** Joins those that wait, and gives the result's tensor. */
  wait(): Tensor {
    this.older = newest;
    if (newest) newest.newer = this;
    // eslint-disable-next-line @typescript-eslint/no-this-alias -- it is the end of a list
    newest = this;
    beforeNextCall(settleAll);
    return this.over(this.memory);
  }

  /** Says that only later steps will read it. */
  release(): void {
    const { older, newer } = this;
    if (older) older.newer = newer;
    if (newer) newer.older = older;
    if (newest === this) newest = older;
    this.older = this.newer = undefined;
  }

  /** Takes charge of a memory that nothing else will read. */
  consume(memory: Memory): void {
    deferredOf(memory)?.release();
    memory.isTemporary = false;
    memory.isGarbage = true;
    memory.nextGarbage = this.garbage;
    this.garbage = memory;
  }

  /** A failure is kept for whatever reads the result, and is not thrown at whichever call came next. */
  settle(): void {
    try {
      this.memory.adopt(this.compute());
    } catch (error) {
      this.memory.fail(error);
      program.clear();
    }
    this.discard();
  }

  /** Computes the result straight into a target, if that gives what copying it there would. It says whether it has. */
  computeInto(target: Tensor): boolean {
    const suits = target.dtype === this.dtype && areEqual(target.sizes, this.sizes);
    if (!suits || deviceOf(target) !== this.memory.device) return false;
    this.release();
    runDue();
    target.memory.settle();
    this.build();
    for (let place = 0; place < program.tensorCount; place++) {
      const read = program.tensorAt(place);
      if (isSameView(read, target) || !mayOverlap(read, target)) continue;
      this.settle();
      return false;
    }
    program.run(target);
    return true;
  }

  encode(target: number, shape: Sizes): void {
    this.build();
    program.encode(target, shape);
  }

  /** For a result that has been computed or taken in, or that nothing wants. */
  discard(): void {
    this.release();
    for (let memory = this.garbage; memory; memory = this.garbage) {
      this.garbage = memory.nextGarbage;
      memory.nextGarbage = undefined;
      memory.recycle();
    }
  }

  private over(memory: Memory): Tensor {
    return new Tensor(memory, this.dtype, 0, this.sizes, this.strides);
  }

  private compute(): Memory {
    const { fold } = this;
    const bytes = elementCount(this.sizes) * ELEMENT_BYTES[this.dtype];
    this.build();
    const lent = fold || !this.garbage ? undefined : this.lent(bytes);
    const output = lent ?? this.over(Memory.allocateOn(this.memory.device, bytes, false));
    if (fold) program.reduce(output, fold);
    else program.run(output);
    return output.memory;
  }

  /** An operand that can be overwritten with the result. */
  private lent(bytes: number): Tensor | undefined {
    for (let place = 0; place < program.tensorCount; place++) {
      const tensor = program.tensorAt(place);
      const { memory } = tensor;
      let isFree = memory.isGarbage && memory.isSoleOwnerOf(bytes) && showsAllOf(tensor, this);
      for (let other = 0; isFree && other < program.tensorCount; other++)
        isFree = other === place || program.tensorAt(other).memory !== memory;
      if (isFree) return tensor;
    }
    return undefined;
  }

  /** Makes its program, after computing whatever cannot be a part of that. */
  private build(): void {
    for (;;) {
      program.build(this.fold ? this.folded() : this, stepOf);
      let apart = program.fits ? undefined : this.longestOperand();
      for (let place = 0; !apart && place < program.tensorCount; place++)
        if (program.tensorAt(place).memory.pending) apart = program.tensorAt(place);
      if (!apart) return;
      program.clear();
      apart.memory.settle();
    }
  }

  private folded(): Step {
    const input = this.operands[0] as Tensor;
    const { dtype, sizes } = input;
    return stepOf(input) ?? { kernel: NO_KERNEL, computeType: dtype, dtype, sizes, operands: [input] };
  }

  private longestOperand(): Tensor {
    const length = (term: Term): number => (typeof term === "number" ? 0 : (stepOf(term)?.steps ?? 0));
    return this.operands.reduce((longest, term) =>
      length(term) > length(longest) ? term : longest,
    ) as Tensor;
  }
}
