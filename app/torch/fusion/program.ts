// Runs a tree of element-wise steps as one native call, in the form that native/loops/fused.cc reads.
import { isSameView } from "../layout/strides.ts";
import { call, routine } from "../native/call.ts";
import { Tensor } from "../tensor.ts";

const fusedRoutine = routine("fused");

const MOST_TENSORS = 7;
const MOST_CONSTANTS = 8;
const MOST_REGISTERS = 8;
const MOST_STEPS = 32;

/** A kernel of one operand is given that twice. */
export interface Formula {
  readonly kernel: number;
  readonly left: Term;
  readonly right: Term;
  /** With those of its terms. */
  readonly steps: number;
}

export type Term = Formula | Tensor | number;

export function formulaOf(kernel: number, left: Term, right: Term): Formula {
  const stepsOf = (term: Term): number =>
    typeof term === "number" || term instanceof Tensor ? 0 : term.steps;
  return { kernel, left, right, steps: 1 + stepsOf(left) + (right === left ? 0 : stepsOf(right)) };
}

export function fitsOnePass(formula: Formula): boolean {
  return formula.steps < MOST_TENSORS || new Program(formula).fits;
}

const constantArray = new Float64Array(MOST_CONSTANTS);

export class Program {
  readonly tensors: Tensor[] = [];
  readonly #constants: number[] = [];
  readonly #steps: number[] = [];
  #registers = 0;

  constructor(formula: Formula) {
    this.#place(formula, 0);
  }

  get fits(): boolean {
    return (
      this.tensors.length <= MOST_TENSORS &&
      this.#constants.length <= MOST_CONSTANTS &&
      this.#registers <= MOST_REGISTERS &&
      this.#steps.length <= 4 * MOST_STEPS
    );
  }

  /** A tensor may be the output itself, but may not overlap it otherwise. */
  run(output: Tensor): Tensor {
    const constants = this.#constants;
    const request = call().tensor(output).numbers(this.#steps);
    constantArray.set(constants);
    request.array(constantArray, "float64", [constants.length]);
    for (let place = 0; place < MOST_TENSORS; place++) {
      if (place < this.tensors.length) request.tensor(this.tensors[place]);
      else request.absent();
    }
    request.run(fusedRoutine);
    return output;
  }

  /** The number by which steps know the term's value. It may use the registers from `free` on. */
  #place(term: Term, free: number): number {
    if (typeof term === "number") return MOST_TENSORS + this.#constants.push(term) - 1;
    if (term instanceof Tensor) {
      const known = this.tensors.findIndex((tensor) => isSameView(tensor, term));
      return known >= 0 ? known : this.tensors.push(term) - 1;
    }
    const register = MOST_TENSORS + MOST_CONSTANTS + free;
    const left = this.#place(term.left, free);
    const right =
      term.right === term.left ? left : this.#place(term.right, left === register ? free + 1 : free);
    this.#registers = Math.max(this.#registers, free + 1);
    this.#steps.push(term.kernel, register, left, right);
    return register;
  }
}
