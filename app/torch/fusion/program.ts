// Runs a tree of element-wise steps as one native call, in the form that native/loops/fused.cc reads.
import { isSameView } from "../layout/strides.ts";
import { constant } from "../native/addon.ts";
import { runDue } from "../native/call.ts";
import { entry, HostArray } from "../native/entry.ts";
import { Tensor } from "../tensor.ts";

const fusedRoutine = entry(
  "fused",
  `Tensor! output, int[] program, Tensor constants, Tensor first, Tensor? second, Tensor? third,
  Tensor? fourth, Tensor? fifth, Tensor? sixth, Tensor? seventh`,
);

const MOST_TENSORS = constant("fusion.mostTensors");
const MOST_CONSTANTS = constant("fusion.mostConstants");
const MOST_REGISTERS = constant("fusion.mostRegisters");
const MOST_STEPS = constant("fusion.mostSteps");

/** A kernel of one operand is given that twice. */
export interface Formula {
  readonly kernel: number;
  readonly left: Term;
  readonly right: Term;
  /** The number of kernels that it runs, counting those of its terms. */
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
    // Other formulas that wait would run inside the call, and overwrite the shared constants.
    runDue();
    constantArray.set(this.#constants);
    const constants = new HostArray(constantArray, "float64", [this.#constants.length]);
    const [first, second, third, fourth, fifth, sixth, seventh] = this.tensors;
    fusedRoutine(output, this.#steps, constants, first, second, third, fourth, fifth, sixth, seventh);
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
