// Turns a pickle's description into plain objects, arrays and tensors, keeping what is shared or cyclic so.
import { checkStop } from "../../torch/host.ts";
import { isPlainObject, isObject } from "../../torch/members.ts";
import { Budget, containerFor, put } from "../dictionaries.ts";
import { Source } from "../io/source.ts";
import { ATTRIBUTES, METADATA, bytesOf, checkDepth, withHidden } from "../members.ts";
import { KNOWN_CALLS, type Context } from "./known-calls.ts";
import {
  DICTIONARIES,
  SETS,
  attributePairsOf,
  attributeStateOf,
  innerOf,
  itemsOf,
  pairsOf,
} from "./layouts.ts";
import { isNumpyCall, loadNumpy } from "./numpy-values.ts";
import { setOrigin, setParent } from "../provenance.ts";
import {
  Bytes,
  Dictionary,
  Global,
  Instance,
  OldString,
  Persistent,
  WholeFloat,
  bytesIn,
  calleeOf,
  plainValueOf,
} from "./pickle-model.ts";

/** Longer bytes become a uint8 tensor, which is outside the JavaScript heap. */
const LONGEST_BYTES = 1 << 26;
/** Enough for a NumPy scalar or a date's unit, which are saved again from their nodes. */
const LONGEST_KEPT_BYTES = 64;

export class Converter implements Context {
  private readonly made = new Map<object, unknown>();
  private readonly budget = new Budget();
  private depth = 0;

  constructor(
    private readonly resolve: (id: unknown) => unknown,
    readonly readFile: (bytes: Source) => unknown,
    /** Has the last word on what a call loads as. */
    private readonly simplify: (value: unknown, call: Instance) => unknown = (value) => value,
  ) {}

  readonly convert = (node: unknown): unknown => {
    this.budget.spend(1);
    if (!isObject(node) || node instanceof WholeFloat) return plainValueOf(node);
    if (!this.made.has(node)) {
      checkStop();
      checkDepth(++this.depth);
      this.budget.spend(0, 1);
      const value = this.build(node);
      if (isObject(value)) setOrigin(value, node);
      else if (node instanceof Instance) node.loadedAs = value;
      this.made.set(node, value);
      this.depth--;
    }
    return this.made.get(node);
  };

  /** The description outlives the open file, so it must not point into that, nor hold a second copy of the data. */
  release(allBytes: Iterable<Bytes>): void {
    for (const node of allBytes) {
      const { content } = node;
      const size = content instanceof Source ? content.size : (content as string).length;
      if (size > LONGEST_KEPT_BYTES) node.content = undefined;
      else if (content instanceof Source) node.content = content.head(size).toString("latin1");
    }
  }

  /** A container is known before it is filled, so that it can hold itself. */
  private start<Container extends object>(node: object, container: Container): Container {
    this.made.set(node, container);
    return container;
  }

  private build(node: object): unknown {
    if (node instanceof Global || node instanceof OldString) return plainValueOf(node);
    if (node instanceof Persistent) return this.resolve(this.convert(node.id));
    if (Array.isArray(node)) {
      const list = this.start<unknown[]>(node, []);
      for (const item of node) {
        list.push(this.convert(item));
        setParent(list.at(-1), node);
      }
      return list;
    }
    const bytes = bytesIn(node);
    if (bytes) return bytes.size > LONGEST_BYTES ? bytesOf(bytes) : new Uint8Array(bytes.head(bytes.size));
    return node instanceof Instance
      ? this.simplify(this.call(node), node)
      : this.dictionary(node as Dictionary);
  }

  private dictionary(node: Dictionary): object {
    const pairs = pairsOf(node);
    // A key that is an object makes this a Map, and is converted later, since it may lead back here.
    const keys = pairs
      .filter((_, index) => index % 2 === 0)
      .map((key) => (key instanceof Instance ? key : plainValueOf(key)));
    return this.fill(this.start(node, containerFor(keys)), pairs, node);
  }

  private fill(container: object, pairs: unknown[], node?: Dictionary): object {
    for (let index = 0; index < pairs.length; index += 2) {
      const [key, member] = [this.convert(pairs[index]), this.convert(pairs[index + 1])];
      put(container, key, member);
      setParent(member, node);
    }
    return container;
  }

  private call(call: Instance): unknown {
    const [path, inner] = [calleeOf(call), innerOf(call)];
    this.budget.spend(call.args.length);
    if (inner !== undefined) return this.withAttributes(this.convert(inner), call);
    if (DICTIONARIES.includes(path)) return this.withAttributes(this.dictionary(call), call);
    if (SETS.includes(path)) {
      const set = this.start(call, new Set());
      for (const item of itemsOf(call)) set.add(this.convert(item));
      return set;
    }
    const known = isNumpyCall(path)
      ? loadNumpy(call, this.convert, this.budget)
      : KNOWN_CALLS.get(path)?.(call, this);
    return known === undefined ? this.fill(this.start(call, {}), pairsOf(call), call) : known;
  }

  private withAttributes(value: unknown, call: Instance): unknown {
    const pairs = attributePairsOf(attributeStateOf(call));
    if (pairs.length === 0 || !isObject(value)) return value;
    const attributes = this.fill({}, pairs);
    setOrigin(attributes, new Dictionary(pairs));
    // The metadata of a safetensors file, which an earlier save has stored as an attribute.
    const { [METADATA]: metadata } = attributes as Record<string, unknown>;
    if (isPlainObject(value) && isPlainObject(metadata) && Reflect.deleteProperty(attributes, METADATA)) {
      withHidden(value, METADATA, metadata);
      if (pairs.length === 2) return value;
    }
    call.loadedAttributes = attributes;
    return withHidden(value, ATTRIBUTES, attributes);
  }
}
