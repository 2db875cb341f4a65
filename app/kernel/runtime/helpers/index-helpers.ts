import { types } from "node:util";
import type { ArithmeticOperator, Helpers } from "../../../language/helpers.ts";
import {
  isIndexable,
  isSliceOrEllipsis,
  isTensor,
  readIndex,
  tensorBehind,
  updateIndex,
  writeIndex,
} from "../../../torch/operators.ts";
import { poll } from "../safepoint.ts";
import { holdsNumbers, isMeasurable } from "./holds-numbers.ts";
import { marked } from "./literals.ts";

/** A place inside a tensor, as an object whose property JavaScript can assign. */
export class Reference {
  readonly #target: unknown;
  readonly #indices: unknown[];
  #current: unknown;

  constructor(target: unknown, indices: unknown[]) {
    this.#target = target;
    this.#indices = indices;
  }

  static is(value: unknown): value is Reference {
    return typeof value === "object" && value !== null && #target in value;
  }

  get value(): unknown {
    return readIndex(this.#target, this.#indices);
  }

  set value(value: unknown) {
    writeIndex(this.#target, this.#indices, value);
  }

  /** Reads the place now, as JavaScript would, and keeps what it found for `update`. */
  get operand(): unknown {
    this.#current = this.value;
    return this;
  }

  set operand(_result: unknown) {
    // `update` has already written it.
  }

  /** What `operand` found. */
  get current(): unknown {
    return this.#current;
  }

  /** The tensor that the place is in. */
  get tensor(): unknown {
    return tensorBehind(this.#target);
  }

  update(operator: ArithmeticOperator, right: unknown): unknown {
    return updateIndex(this.#target, this.#indices, operator, this.#current, right);
  }

  step(operator: "+" | "-", prefix: boolean): unknown {
    const before = (this.#current = this.value);
    const after = this.update(operator, marked(1, "integer", this.tensor));
    return prefix ? after : before;
  }
}

function takesIndex(target: unknown, key: unknown): boolean {
  return typeof key !== "string" && typeof key !== "symbol" && isIndexable(target);
}

/** Without a slice, a list on anything but a tensor is JavaScript's comma operator. A shape is an array. */
function takesList(target: unknown, indices: unknown[]): boolean {
  if (!indices.some(isSliceOrEllipsis)) return !Array.isArray(target) && isIndexable(target);
  if (isIndexable(target)) return true;
  if (target === null || target === undefined) throw new TypeError(`Cannot slice ${target}`);
  const isSequence = typeof target === "string" || Array.isArray(target) || ArrayBuffer.isView(target);
  const advice = isSequence ? ": use .slice(start, end), or make a tensor with torch.tensor" : "";
  const kind = Array.isArray(target) ? "array" : typeof target;
  throw new TypeError(`Only a tensor or a shape can be sliced, not this ${kind}${advice}`);
}

function readList(target: unknown, indices: unknown[]): unknown {
  if (isTensor(target) || takesList(target, indices)) return readIndex(target, indices);
  return (target as Record<PropertyKey, unknown>)[indices.at(-1) as PropertyKey];
}

export const indexHelpers = {
  readByObject: (target, key) => readList(target, [key]),
  readMissing: (target, key) => (takesIndex(target, key) ? readIndex(target, [key]) : undefined),
  readList,
  isArray: (target) => ArrayBuffer.isView(target) || Array.isArray(target),
  isTypedArray: types.isTypedArray,
  isMeasurable,
  holdsNumbers,
  takesIndex,
  takesList,
  reference: (target, indices) => {
    poll();
    return new Reference(target, indices);
  },
  step: (reference, operator, prefix) => (reference as Reference).step(operator, prefix),
} satisfies Partial<Helpers>;
