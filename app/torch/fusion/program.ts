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
  `int position, ScalarType computeType, float parameter, int[] shape, int reduced, Tensor! output, ${PROGRAM}`,
);

const encodeRoutine = rawEntry("encodeFused", `int target, int[] shape, ${PROGRAM}`);

const MOST_TENSORS = constant("fusion.mostTensors");
const MOST_CONSTANTS = constant("fusion.mostConstants");
const MOST_STEPS = constant("fusion.mostSteps");
const STEP_WORDS = 3 + constant("mostInputs");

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

export interface Fold {
  readonly kernel: number;
  readonly computeType: DType;
  readonly parameter: number;
  /** Has a bit for each dimension that is reduced. */
  readonly reduced: number;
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

export function fitOnePass(steps: number, tensors: number, constants: number): boolean {
  return steps <= MOST_STEPS && tensors <= MOST_TENSORS && constants <= MOST_CONSTANTS;
}

type StepOf = (tensor: Tensor) => Step | undefined;

/** There is one, which is used again for each pass, since making one costs as much as a short pass does. */
class Program {
  /** The number of tensors that it reads from memory. */
  tensorCount = 0;
  constantCount = 0;
  stepCount = 0;
  readonly #tensors: (Tensor | undefined)[] = [];
  readonly #constants: number[] = [];
  readonly #words: number[] = [];
  readonly #steps: (Step | undefined)[] = [];
  #sizes: Sizes = [];

  /** `stepOf` gives the step that makes a tensor, if the program is to include it. */
  build(last: Step, stepOf: StepOf): void {
    this.clear();
    this.#sizes = last.sizes;
    this.#add(last, stepOf);
  }

  /** Lets go of the tensors. */
  clear(): void {
    while (this.tensorCount > 0) this.#tensors[--this.tensorCount] = undefined;
    while (this.stepCount > 0) this.#steps[--this.stepCount] = undefined;
    this.constantCount = 0;
  }

  get fits(): boolean {
    return fitOnePass(this.stepCount, this.tensorCount, this.constantCount);
  }

  tensorAt(place: number): Tensor {
    return this.#tensors[place] as Tensor;
  }

  /** A tensor may be the output itself, but may not overlap it otherwise. */
  run(output: Tensor): void {
    this.#finish(quietCall().tensor(output)).run(fusedRoutine);
  }

  /** The output has the dimensions that remain. */
  reduce(output: Tensor, { kernel, computeType, parameter, reduced }: Fold): void {
    const call = quietCall().number(kernel).dtype(computeType).number(parameter).numbers(this.#sizes);
    this.#finish(call.number(reduced).tensor(output)).run(reduceRoutine);
  }

  /** Makes the storage with this handle one whose elements the program computes when they are read. */
  encode(target: number, shape: Sizes): void {
    this.#finish(quietCall().number(target).numbers(shape)).run(encodeRoutine);
  }

  #finish(call: ReturnType<typeof quietCall>): typeof call {
    call.numbers(this.#words, STEP_WORDS * this.stepCount).numbers(this.#constants, this.constantCount);
    for (let place = 0; place < MOST_TENSORS; place++) {
      if (place < this.tensorCount) call.tensor(this.tensorAt(place));
      else call.absent();
    }
    this.clear();
    return call;
  }

  /** The number by which later steps know the step's result. */
  #add(step: Step, stepOf: StepOf): number {
    let place = 0;
    while (place < this.stepCount && this.#steps[place] !== step) place++;
    if (place === this.stepCount) {
      const { operands } = step;
      const first = this.#place(operands[0], stepOf);
      const second = operands.length > 1 ? this.#place(operands[1], stepOf) : 0;
      const third = operands.length > 2 ? this.#place(operands[2], stepOf) : 0;
      this.#steps[(place = this.stepCount++)] = step;
      const words = this.#words;
      let at = STEP_WORDS * place;
      words[at++] = step.kernel;
      words[at++] = codeOf(step.computeType);
      words[at++] = codeOf(step.dtype);
      words[at++] = first;
      words[at++] = second;
      words[at] = third;
    }
    return MOST_TENSORS + MOST_CONSTANTS + place;
  }

  #place(term: Term, stepOf: StepOf): number {
    if (typeof term === "number") {
      this.#constants[this.constantCount] = term;
      return MOST_TENSORS + this.constantCount++;
    }
    const step = stepOf(term);
    if (step && areEqual(step.sizes, this.#sizes)) return this.#add(step, stepOf);
    for (let place = 0; place < this.tensorCount; place++)
      if (isSameView(this.tensorAt(place), term)) return place;
    this.#tensors[this.tensorCount] = term;
    return this.tensorCount++;
  }
}

export const program = new Program();
