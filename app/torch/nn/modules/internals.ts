// What a module holds. A module is a function whose prototype is its class. A proxy round it sees each field as it is
// defined, to keep a parameter from being overwritten. Nothing registers itself: fields are read when they are asked
// for, and none of the user's getters or traps runs. The mode, the hooks and the names of buffers are kept beside the
// module, in its `Internals`.
import { types } from "node:util";
import type { DType } from "../../../protocol/dtype.ts";
import { PREFIX } from "../../../language/helpers.ts";
import { isPlainObject, ownValue, eachMember, namesOf, registerProxy } from "../../members.ts";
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
export class Internals {
  /** `fields` is the module without its proxy, through which each look at a field is slow. */
  constructor(readonly fields: object) {}

  training = true;
  /** By name, whether a buffer is saved. */
  readonly buffers = new Map<string, boolean>();
  /** PyTorch's spelling of a built-in layer's fields. */
  readonly keys = new Map<string, string>();
  /** The fields that are for parameters, each with what turns an assigned value into one. */
  readonly parameterFields = new Map<string, (value: unknown) => unknown>();
  /** The places out of the proxy's sight that may hold a parameter. */
  readonly hiddenSlots = new Map<string, { readonly read: () => unknown; hasHeldParameter: boolean }>();
  /** The type that it was last converted to. A layer without tensors has no other way to know it. */
  dtype: DType | undefined;
  readonly privateFields: PrivateField[] = [];
  /** A container's items. JavaScript would list those named by numbers first. */
  order: string[] = [];
  /** Replaced and never changed, so that a hook may remove itself. */
  preHooks: readonly ForwardPreHook[] = [];
  hooks: readonly ForwardHook[] = [];
  /** A built-in layer's settings as text. */
  describe: (() => string) | undefined;
}

const internalsByModule = new WeakMap<object, Internals>();

export function isModule(value: unknown): value is AnyModule {
  return internalsByModule.has(value as object);
}

export function internalsOf(module: Module): Internals {
  const internals = internalsByModule.get(module);
  if (internals) return internals;
  throw new TypeError("a module's method was called without its module; write () => model.method()");
}

/** No reflection can see a `#field`, so lowered code reports each one of a derived class as it is defined. */
export function notePrivateField(owner: object, name: string, read: () => unknown): void {
  const internals = internalsByModule.get(owner);
  internals?.privateFields.push({ name, read, place: Object.keys(owner).length });
  internals?.hiddenSlots.set(`#${name}`, { read, hasHeldParameter: isParameter(read()) });
}

/** A private field that is given one of `nn`'s layers, outside a line's comment. */
const PRIVATE_LAYER = /(?<!\/\/.*)(#[\w$]+)\s*=\s*\[?\s*(?:new\s+)?(?:torch\.)?nn\.[A-Z]/;
const checkedClasses = new WeakSet<object>();

/** A class that Kindling has not compiled reports nothing, so its private layers would be neither trained nor saved. */
export function checkPrivateParts(Class: object): void {
  for (
    let link: unknown = Class;
    typeof link === "function" && !checkedClasses.has(link);
    link = Object.getPrototypeOf(link)
  ) {
    const source = Function.prototype.toString.call(link);
    const name = PRIVATE_LAYER.exec(source)?.[1];
    if (name && !source.includes(`#${PREFIX}`))
      throw new TypeError(
        `in plain JavaScript, a module cannot see its private field ${name}; make that an ordinary field`,
      );
    checkedClasses.add(link);
  }
}

export type Named<Value> = [name: string, value: Value];

/** Makes it an error to assign what would drop out of the module's parameters. The field may be null so far. */
export function guardParameter(module: Module, name: string, convert = (value: unknown) => value): void {
  internalsOf(module).parameterFields.set(name, convert);
}

function refusal(module: Module, name: string, value: unknown): TypeError {
  return new TypeError(
    `expected ${name} of ${classNameOf(module)} to be a torch.nn.Parameter or null, but got ${describe(value)}; ` +
      `to change its values, write ${name}.data.copy_(values)`,
  );
}

/** A class defines its fields without calling a setter, so only a proxy sees each of them. It traps no read. */
export function withInternals<Target extends object>(target: Target): Target {
  const internals = new Internals(target);
  const { parameterFields } = internals;
  const module = new Proxy(target, {
    defineProperty(_, name, descriptor) {
      if (typeof name !== "string" || !("value" in descriptor))
        return Reflect.defineProperty(target, name, descriptor);
      const convert = parameterFields.get(name);
      const value: unknown = convert ? convert(descriptor.value) : descriptor.value;
      if (isParameter(value)) {
        if (!convert) guardParameter(module as Module, name);
      } else if (
        convert &&
        value !== null &&
        (value instanceof Tensor || isParameter(ownValue(target, name)))
      ) {
        throw refusal(module as Module, name, value);
      }
      if (value instanceof Tensor && isModule(ownValue(target, name)))
        throw new TypeError(
          `expected ${name} of ${classNameOf(module as Module)} to be a module, but got ${describe(value)}`,
        );
      noteCollection(module as Module, name, value);
      return Reflect.defineProperty(target, name, { ...descriptor, value });
    },
    deleteProperty(_, name) {
      parameterFields.delete(name as string);
      return Reflect.deleteProperty(target, name);
    },
  });
  internalsByModule.set(module, internals);
  registerProxy(module, () => fieldsOf(module as Module));
  return module;
}

/** No proxy sees a `#field` or the inside of an array, so a parameter that was dropped there is found at the next use. */
export function checkHiddenParameters(module: Module): void {
  for (const [name, slot] of internalsOf(module).hiddenSlots) {
    const value = slot.read();
    if (isParameter(value)) slot.hasHeldParameter = true;
    else if (slot.hasHeldParameter && value instanceof Tensor) throw refusal(module, name, value);
  }
}

function noteCollection(module: Module, name: string, value: unknown): void {
  if (typeof value !== "object" || types.isProxy(value) || !(Array.isArray(value) || isPlainObject(value)))
    return;
  // A long array of something else is not worth a look at every item.
  if (Array.isArray(value) && !isParameter(ownValue(value, "0"))) return;
  for (const [member, item] of eachMember(value)) {
    if (!isParameter(item)) continue;
    const key = String(member);
    const read = (): unknown => ownValue(module, name) === value && ownValue(value, key);
    internalsOf(module).hiddenSlots.set(`${name}[${JSON.stringify(key)}]`, { read, hasHeldParameter: true });
  }
}

/** A class's field is defined over a member of `Module` without a word, and these would then stop working. */
export function checkFields(module: Module): void {
  checkHiddenParameters(module);
  const { fields } = internalsOf(module);
  for (const name of ["training", "train", "eval"]) {
    if (!Object.hasOwn(fields, name)) continue;
    const value = ownValue(module, name);
    if (name !== "training" && typeof value === "function" && !isModule(value)) continue;
    throw new TypeError(
      `the field "${name}" of ${classNameOf(module)} hides a member of Module; rename or remove it`,
    );
  }
}

/** Every field, in the order of definition. */
export function fieldsOf(module: Module): Named<unknown>[] {
  const { order, privateFields, fields: target } = internalsOf(module);
  const own = namesOf(target);
  const names = order.length > 0 ? [...new Set([...order, ...own])] : own;
  const fields = names.map((name): Named<unknown> => [name, ownValue(target, name)]);
  for (const { name, read, place } of privateFields.toReversed()) {
    const isTaken = fields.some(([other]) => other === name);
    fields.splice(place, 0, [isTaken ? `#${name}` : name, read()]);
  }
  return fields;
}

export function classNameOf(module: Module): string {
  const maker = ownValue(Object.getPrototypeOf(module) as object, "constructor");
  const name = typeof maker === "function" && ownValue(maker, "name");
  return typeof name === "string" && name !== "" ? name : "Module";
}
