// What a module holds. Nothing registers itself: a module's fields are read when they are asked for, and none of the
// user's getters or traps runs.
import { Tensor, describe } from "../../tensor.ts";
import type { ForwardHook, ForwardPreHook } from "./calling.ts";
import type { AnyModule, Module } from "./module.ts";
import { isParameter } from "./parameter.ts";

interface PrivateField {
  readonly name: string;
  readonly read: () => unknown;
  /** How many public fields were defined before it. */
  readonly place: number;
}

/** Kept apart from the module, so that all of its property names are the user's. */
export class Ledger {
  training = true;
  /** By name, whether a buffer is saved. */
  readonly buffers = new Map<string, boolean>();
  /** PyTorch's spelling of a built-in layer's fields. */
  readonly keys = new Map<string, string>();
  /** The values of the fields that `guardParameter` has made accessors of. */
  readonly guarded = new Map<string, unknown>();
  readonly privateFields: PrivateField[] = [];
  /** A container's items. JavaScript would list those named by numbers first. */
  order: string[] = [];
  /** Replaced and never changed, so that a hook may remove itself. */
  preHooks: readonly ForwardPreHook[] = [];
  hooks: readonly ForwardHook[] = [];
  /** A built-in layer's settings as text. */
  describe: (() => string) | undefined;
}

const ledgers = new WeakMap<object, Ledger>();

export function openLedger(module: object): void {
  ledgers.set(module, new Ledger());
}

export function isModule(value: unknown): value is AnyModule {
  return ledgers.has(value as object);
}

export function ledgerOf(module: Module): Ledger {
  const ledger = ledgers.get(module);
  if (ledger) return ledger;
  throw new TypeError("a module's method was called without its module; write () => model.method()");
}

/** No reflection can see a `#field`, so lowered code reports each one of a derived class as it is defined. */
export function notePrivateField(owner: object, name: string, read: () => unknown): void {
  ledgers.get(owner)?.privateFields.push({ name, read, place: Object.keys(owner).length });
}

export type Named<Value> = [name: string, value: Value];

export const storedIn = (object: object, name: string): unknown =>
  Object.getOwnPropertyDescriptor(object, name)?.value;

/** Makes it an error to assign what would drop out of a built-in module's parameters. The field may be null so far. */
export function guardParameter(module: Module, name: string, convert = (value: unknown) => value): void {
  const { guarded } = ledgerOf(module);
  const first = storedIn(module, name);
  guarded.set(name, first);
  Object.defineProperty(module, name, {
    get: () => guarded.get(name),
    set(given: unknown) {
      const value = convert(given);
      if (value !== null && !isParameter(value) && (first !== null || value instanceof Tensor))
        throw new TypeError(
          `expected ${name} of ${classNameOf(module)} to be a torch.nn.Parameter or null, but got ${describe(value)}; ` +
            `to change its values, write ${name}.data.copy_(values)`,
        );
      guarded.set(name, value);
    },
  });
}

/** A class's field is defined over a member of `Module` without a word, and these would then stop working. */
export function checkFields(module: Module): void {
  for (const name of ["training", "train", "eval"]) {
    if (!Object.hasOwn(module, name)) continue;
    const value = storedIn(module, name);
    if (name !== "training" && typeof value === "function" && !isModule(value)) continue;
    throw new TypeError(
      `the field "${name}" of ${classNameOf(module)} hides a member of Module; rename or remove it`,
    );
  }
}

/** Every field, in the order of definition. */
export function fieldsOf(module: Module): Named<unknown>[] {
  const { order, privateFields, guarded } = ledgerOf(module);
  const own = Object.keys(module);
  const names = order.length > 0 ? [...new Set([...order, ...own])] : own;
  const fields = names.map((name): Named<unknown> => {
    const field = Object.getOwnPropertyDescriptor(module, name);
    return [name, field && "get" in field ? guarded.get(name) : field?.value];
  });
  for (const { name, read, place } of privateFields.toReversed()) {
    const isTaken = fields.some(([other]) => other === name);
    fields.splice(place, 0, [isTaken ? `#${name}` : name, read()]);
  }
  return fields;
}

export function classNameOf(module: Module): string {
  const maker = storedIn(Object.getPrototypeOf(module) as object, "constructor");
  const name = typeof maker === "function" && storedIn(maker, "name");
  return typeof name === "string" && name !== "" ? name : "Module";
}
