import { naming } from "../../declaration/naming.ts";
import type { PublicTensor } from "../../methods.ts";
import { Tensor, describe } from "../../tensor.ts";
import { listOf } from "../support/parameter-lists.ts";
import { moduleClass } from "./layer.ts";
import { guardParameter } from "./internals.ts";
import { Module } from "./module.ts";
import { Parameter, isParameter } from "./parameter.ts";

function asParameter(value: unknown): PublicTensor {
  if (isParameter(value)) return value;
  if (value instanceof Tensor) return Parameter(value);
  throw new TypeError(`expected a tensor, but got ${describe(value)}`);
}

export class ParameterArray extends Module {
  [index: number]: PublicTensor;

  constructor(values?: Iterable<Tensor>) {
    super();
    this.#add("ParameterList", values ?? []);
  }

  /** How many parameters there are. */
  override get length(): number {
    let count = 0;
    while (Object.hasOwn(this, count)) count++;
    return count;
  }

  /** The parameter at a position, as `list[index]` is. A negative one counts from the end. */
  at(index: number): PublicTensor | undefined {
    return [...this].at(index);
  }

  /** Adds a parameter at the end. */
  append(value: Tensor): this {
    return this.#add("append", [value]);
  }

  /** Adds several. */
  extend(values: Iterable<Tensor>): this {
    return this.#add("extend", values);
  }

  override extraRepr(): string {
    return Array.from(this, (value, place) => `(${place}): Parameter containing: ${describe(value)}`).join(
      "\n",
    );
  }

  [Symbol.iterator](): Iterator<PublicTensor> {
    return Array.from({ length: this.length }, (_, place) => this[place]).values();
  }

  #add(label: string, values: unknown): this {
    let place = this.length;
    for (const parameter of naming(label, () => listOf("values", values).map(asParameter))) {
      const fromEnd = -place - 1;
      this[place] = parameter;
      guardParameter(this, String(place++), asParameter);
      Object.defineProperty(this, fromEnd, {
        get: () => this[this.length + fromEnd],
        set: (value: PublicTensor) => (this[this.length + fromEnd] = value),
      });
    }
    return this;
  }
}

/**
 * An array of parameters, named by their positions. A plain tensor that is put in it becomes one.
 * @example Object.keys(torch.nn.ParameterList([torch.ones(2), torch.ones(3)]).stateDict()) // ["0", "1"]
 */
export const ParameterList = moduleClass("ParameterList", ParameterArray);
