import { compileFunction } from "node:vm";
import { PREFIX } from "../../../language/helpers.ts";
import type { Binding as BindingContract, Namespace } from "../../../language/unit.ts";

class Binding implements BindingContract {
  declare value: unknown;
  /** A field, since each start of a plain loop reads it. */
  isDeclared = false;
  readonly #name: string;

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

  #declare(descriptor: PropertyDescriptor): void {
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
