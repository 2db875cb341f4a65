// Turns a tree of element-wise steps into one native call, in the form that native/loops/fused.h reads.
import type { DType } from "../../protocol/dtype.ts";
import { areEqual, isContiguous, type Sizes } from "../layout/shape.ts";
import { isSameView } from "../layout/strides.ts";
import { constant } from "../native/addon.ts";
import { codeOf, quietCall } from "../native/call.ts";
import { rawEntry } from "../native/entry.ts";
import type { Tensor } from "../tensor.ts";

const PROGRAM = `int[] steps, float[] constants, Tensor first, Tensor? second, Tensor? third, Tensor? fourth,
  Tensor? fifth, Tensor? sixth, Tensor? seventh`;
const fusedRoutine = rawEntry("fused", `Tensor! output, ${PROGRAM}`);
const reduceRoutine = rawEntry(
  "reduceFused",
  `int position, ScalarType computeType, float parameter, int[] shape, int begin, int end, Tensor! output, ${PROGRAM}`,
);

const MOST_TENSORS = constant("fusion.mostTensors");
const MOST_CONSTANTS = constant("fusion.mostConstants");
const MOST_STEPS = constant("fusion.mostSteps");

/** The kernel of a step that only converts. */
export const NO_KERNEL = -1;

export type Term = Tensor | number;

/** One element-wise kernel, whose operands are broadcast to `sizes`. */
export interface Step {
  readonly kernel: number;
  readonly computeType: DType;
  readonly dtype: DType;
  readonly sizes: Sizes;
  readonly operands: readonly Term[];
}

/** A reduction of dimensions [begin, end). */
export interface Fold {
  readonly kernel: number;
  readonly computeType: DType;
  readonly parameter: number;
  readonly begin: number;
  readonly end: number;
}

/** Whether a tensor shows all of a step's result, as it would lie in memory. */
export function showsAllOf(tensor: Tensor, step: Step): boolean {
  const { sizes } = tensor;
  return (
    tensor.offset === 0 &&
    tensor.dtype === step.dtype &&
    areEqual(sizes, step.sizes) &&
    isContiguous(sizes, tensor.strides)
  );
}

export class Program {
  /** Those that it reads from memory. */
  readonly tensors: Tensor[] = [];
  readonly #constants: number[] = [];
  readonly #words: number[] = [];
  readonly #steps: Step[] = [];

  /** `stepOf` gives the step that makes a tensor, if the program is to include it. */
  constructor(
    readonly last: Step,
    private readonly stepOf: (tensor: Tensor) => Step | undefined,
  ) {
    this.#add(last);
  }

  get counts(): [steps: number, tensors: number, constants: number] {
    return [this.#steps.length, this.tensors.length, this.#constants.length];
  }

  get fits(): boolean {
    return Program.allows(this.#steps.length, this.tensors.length, this.#constants.length);
  }

  static allows(steps: number, tensors: number, constants: number): boolean {
    return steps <= MOST_STEPS && tensors <= MOST_TENSORS && constants <= MOST_CONSTANTS;
  }

  /** A tensor may be the output itself, but may not overlap it otherwise. */
  run(output: Tensor): void {
    this.#finish(quietCall().tensor(output)).run(fusedRoutine);
  }

  /** The output has the dimensions that remain. */
  reduce(output: Tensor, { kernel, computeType, parameter, begin, end }: Fold): void {
    const call = quietCall().number(kernel).dtype(computeType).number(parameter).numbers(this.last.sizes);
    this.#finish(call.number(begin).number(end).tensor(output)).run(reduceRoutine);
  }

  #finish(call: ReturnType<typeof quietCall>): typeof call {
    const { tensors } = this;
    call.numbers(this.#words).numbers(this.#constants);
    for (let place = 0; place < MOST_TENSORS; place++) {
      if (place < tensors.length) call.tensor(tensors[place]);
      else call.absent();
    }
    return call;
  }

  /** The number by which later steps know the step's result. */
  #add(step: Step): number {
    let place = this.#steps.indexOf(step);
    if (place < 0) {
      const { operands } = step;
      const first = this.#place(operands[0]);
      const second = operands.length > 1 ? this.#place(operands[1]) : 0;
      const third = operands.length > 2 ? this.#place(operands[2]) : 0;
      this.#words.push(step.kernel, codeOf(step.computeType), codeOf(step.dtype), first, second, third);
      place = this.#steps.push(step) - 1;
    }
    return MOST_TENSORS + MOST_CONSTANTS + place;
  }

  #place(term: Term): number {
    if (typeof term === "number") return MOST_TENSORS + this.#constants.push(term) - 1;
    const step = this.stepOf(term);
    if (step && areEqual(step.sizes, this.last.sizes)) return this.#add(step);
    const { tensors } = this;
    for (let place = 0; place < tensors.length; place++) if (isSameView(tensors[place], term)) return place;
    return tensors.push(term) - 1;
  }
}
