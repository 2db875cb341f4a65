// Turns a pickle's description into plain objects, arrays and tensors, keeping what is shared or cyclic so.
import { checkStop } from "../../torch/host.ts";
import { Budget, containerFor, put } from "../dictionaries.ts";
import type { Source } from "../io/source.ts";
import { checkDepth } from "../members.ts";
import { KNOWN_CALLS, bytesIn, pathOf, type Context } from "./known-calls.ts";
import { Dictionary, Global, Instance, OldString, Persistent } from "./pickle-model.ts";

const DICTIONARIES = [
  "collections.OrderedDict",
  "collections.defaultdict",
  "collections.Counter",
  "builtins.dict",
];
const SETS = ["builtins.set", "builtins.frozenset"];
/** Longer bytes become a uint8 tensor, which is outside the JavaScript heap. */
const LONGEST_BYTES = 1 << 26;

export class Converter implements Context {
  private readonly made = new Map<object, unknown>();
  private readonly budget = new Budget();
  private depth = 0;

  constructor(
    private readonly resolve: (id: unknown) => unknown,
    readonly readFile: (bytes: Source) => unknown,
  ) {}

  readonly convert = (value: unknown): unknown => {
    this.budget.spend(1);
    if (typeof value !== "object" || value === null) return value;
    if (!this.made.has(value)) {
      checkStop();
      checkDepth(++this.depth);
      this.budget.spend(0, 1);
      this.made.set(value, this.build(value));
      this.depth--;
    }
    return this.made.get(value);
  };

  /** A container is known before it is filled, so that it can hold itself. */
  private start<Container>(from: object, container: Container): Container {
    this.made.set(from, container);
    return container;
  }

  private build(value: object): unknown {
    if (value instanceof Global) return value.path;
    if (value instanceof OldString) return value.bytes.toString();
    if (value instanceof Persistent) return this.resolve(this.convert(value.id));
    if (Array.isArray(value)) {
      const list = this.start<unknown[]>(value, []);
      for (const item of value) list.push(this.convert(item));
      return list;
    }
    const bytes = bytesIn(value);
    if (bytes)
      return bytes.size > LONGEST_BYTES
        ? bytes.readTensor(0, [bytes.size], "uint8", "some bytes")
        : new Uint8Array(bytes.head(bytes.size));
    return value instanceof Instance ? this.call(value) : this.dictionary(value, (value as Dictionary).pairs);
  }

  private dictionary(from: object, pairs: unknown[]): object {
    // A key that is an object makes this a Map, and is converted later, since it may lead back here.
    const keys = pairs
      .filter((_, index) => index % 2 === 0)
      .map((key) => (key instanceof OldString || key instanceof Global ? this.convert(key) : key));
    return this.fill(this.start(from, containerFor(keys)), pairs);
  }

  private fill(container: object, pairs: unknown[]): object {
    for (let index = 0; index < pairs.length; index += 2)
      put(container, this.convert(pairs[index]), this.convert(pairs[index + 1]));
    return container;
  }

  private call(call: Instance): unknown {
    const path = pathOf(call.callable) ?? "";
    const [first] = call.args;
    const given: unknown[] = Array.isArray(first) ? first : [];
    if (DICTIONARIES.includes(path)) {
      const initial =
        first instanceof Dictionary
          ? first.pairs
          : given.flatMap((pair): unknown[] => (Array.isArray(pair) ? [pair[0], pair[1]] : []));
      return this.dictionary(call, initial.concat(call.pairs));
    }
    if (SETS.includes(path)) {
      const set = this.start(call, new Set());
      for (const item of given.concat(call.items)) set.add(this.convert(item));
      return set;
    }
    return KNOWN_CALLS.get(path)?.(call, this) ?? this.inert(call);
  }

  /** An object as its class's name and its attributes. */
  private inert(call: Instance): object {
    // Older protocols make every object through this one function.
    const [callable, ...args] =
      pathOf(call.callable) === "copyreg._reconstructor"
        ? [call.args[0], ...call.args.slice(2).filter((base) => base !== null)]
        : [call.callable, ...call.args];
    this.budget.spend(args.length);
    const object = this.start(call, {});
    put(object, "__class__", this.convert(callable));
    if (args.length > 0) put(object, "__args__", this.convert(args));
    if (call.items.length > 0) put(object, "__items__", this.convert(call.items));
    const isNames = ({ pairs }: Dictionary): boolean =>
      pairs.every((key, index) => index % 2 === 1 || typeof key === "string" || key instanceof OldString);
    if (isNames(call)) this.fill(object, call.pairs);
    else put(object, "__entries__", this.dictionary(call.pairs, call.pairs));
    const { state } = call;
    if (state instanceof Dictionary && !(state instanceof Instance) && isNames(state))
      this.fill(object, state.pairs);
    else if (state !== undefined) put(object, "__state__", this.convert(state));
    return object;
  }
}
