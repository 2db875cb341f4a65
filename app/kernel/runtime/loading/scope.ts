import { compileFunction } from "node:vm";
import { PREFIX } from "../../../language/helpers.ts";
import type { Binding as BindingContract, Namespace } from "../../../language/unit.ts";

/** Whether the names that a plain function reads fit their roles, and are none of these. See lower-loops.ts. */
type Guard = (avoided: readonly string[]) => boolean;

class Binding implements BindingContract {
  declare value: unknown;
  /** A field, since each start of a plain loop reads it. */
  isDeclared = false;
  readonly #name: string;
  #plain?: { readonly value: unknown; readonly guard: Guard };

  constructor(name: string) {
    this.#name = name;
  }

  get type(): string {
    return this.isDeclared || this.#name in globalThis ? typeof this.value : "undefined";
  }

  set constant(value: unknown) {
    this.#declare({ value, writable: false, configurable: true });
  }

  set variable(value: unknown) {
    this.#declare({ value, writable: true, configurable: true });
  }

  hoist(): void {
    this.variable = Object.getOwnPropertyDescriptor(this, "value")?.value;
  }

  follow(namespace: Namespace, name: string): void {
    const get = (): unknown => {
      const value = namespace[name];
      if (value !== undefined || name in namespace) return value;
      throw new ReferenceError(
        `${this.#name} was imported from a module that exports no value named ${name}`,
      );
    };
    this.#declare({ get, set: undefined, configurable: true });
  }

  /** Says that the present value is a plain function. */
  notePlain(guard: Guard): void {
    this.#plain = { value: this.value, guard };
  }

  /** A function must avoid its own name too, since a recursion could run for long without a poll. */
  isPlain(avoided: readonly string[]): boolean {
    const plain = this.#plain;
    return plain !== undefined && plain.value === this.value && plain.guard([...avoided, this.#name]);
  }

  #declare(descriptor: PropertyDescriptor): void {
    this.#plain = undefined;
    Object.defineProperty(this, "value", descriptor);
    this.isDeclared = true;
  }
}

/**
 * Each binding has a prototype of its own. V8 then tracks its value's type apart from every other's, and
 * updates a number in place. The prototype reaches the global through code that names it, which V8 can inline.
 */
function createBinding(name: string): Binding {
  const accessors = `"use strict"; return { get() { return ${name}; }, set(${PREFIX}) { ${name} = ${PREFIX}; } };`;
  const global = (
    compileFunction(accessors, [], { filename: "kindling:global" }) as () => PropertyDescriptor
  )();
  // Setting the prototype afterwards would leave a dictionary, which makes each access ten times slower.
  class OwnBinding extends Binding {}
  Object.defineProperty(OwnBinding.prototype, "value", global);
  return new OwnBinding(name);
}

/** A notebook's top-level names. They shadow globals without replacing them, so libraries are unaffected. */
export class Scope {
  readonly #bindings = new Map<string, Binding>();

  /** `name` must be an identifier. */
  binding(name: string): BindingContract {
    let binding = this.#bindings.get(name);
    if (!binding) this.#bindings.set(name, (binding = createBinding(name)));
    return binding;
  }

  declared(): [string, BindingContract][] {
    return [...this.#bindings].filter(([, binding]) => binding.isDeclared);
  }
}
