// Turns plain data into the description of a pickle. A value has the Python type of its origin: the node that it was
// loaded from, or else that of the value that it is a copy of or has replaced.
import { checkStop } from "../../torch/host.ts";
import { isObject } from "../../torch/members.ts";
import { pythonTypeHintOf } from "../../torch/optim/python-types.ts";
import { Storage } from "../../torch/storage.ts";
import { Tensor, describe } from "../../torch/tensor.ts";
import { nodesOf } from "../copies.ts";
import { entriesToSave, looksLikeNumber } from "../dictionaries.ts";
import { warn, listed } from "../io/progress.ts";
import { Source } from "../io/source.ts";
import { mayBeArray, warnOfLeftOut } from "../losses.ts";
import { Unread, isRecord } from "../members.ts";
import { notesOf, originOf } from "../provenance.ts";
import { attributesOf } from "./attributes.ts";
import { describeInstance, describeState, isSameClass } from "./describe-instance.ts";
import { describeNumpy, flattened, numpyCall } from "./describe-numpy.ts";
import { describeTensorCall } from "./describe-tensor.ts";
import { DICTIONARIES, SETS, innerOf, itemsOf, pairsOf, slotsOf, type Slots } from "./layouts.ts";
import { numpyPartsOf, type NumpyParts } from "./numpy-values.ts";
import {
  Bytes,
  Dictionary,
  Global,
  Instance,
  Tuple,
  callOf,
  calleeOf,
  float,
  globalAt,
  isPlainDictionary,
  plainValueOf,
  sizesIn,
  textOf,
  tuple,
} from "./pickle-model.ts";
import { Place, type Entries } from "./place.ts";
import { isFloat, pythonTypeOf } from "./python-types.ts";
import { StorageTable, isDTypePath } from "./storage-table.ts";
import { Templates, alignItems } from "./templates.ts";

const isNumeral = (key: unknown): boolean => typeof key === "string" && /^\d+$/.test(key);

/** JavaScript sorts the names that are whole numbers, and lists them first. This gives the file's order back. */
function inFileOrder(entries: Entries, slots: Slots): Entries {
  const names = [...slots.keys()];
  if (!names.some(isNumeral)) return entries;
  const positions = new Map(names.map((name, position) => [name, position]));
  const positionOf = ([key]: Entries[number]): number => positions.get(String(key)) ?? names.length;
  return entries.toSorted((a, b) => positionOf(a) - positionOf(b));
}

/** Each member of a shallow copy has the types that it had where it was copied from. */
function entriesOf(value: object): Entries | undefined {
  const [entries, notes] = [entriesToSave(value), notesOf(value)];
  if (!entries || !isRecord(value)) return entries;
  // If any key is text, a key such as "7" is saved as text too, as a vocabulary needs. Few dictionaries mix text with
  // integers.
  const isText = !notes?.textKeys && entries.some(([key]) => typeof key === "string");
  if (!notes?.sources) return isText ? entries.map(([key, member]) => [String(key), member]) : entries;
  const slots = slotsOf(nodesOf(value).flatMap(pairsOf), false);
  return inFileOrder(
    entries.map(([key, member]) => [isText ? String(key) : key, member, slots.get(String(key))]),
    slots,
  );
}

/** An unread member that is no array, such as a broken link, has no place in a pickle. */
const isLeftOut = (value: unknown): boolean => value instanceof Unread && !mayBeArray(value);

function describeAtom(value: unknown, origin: unknown): unknown {
  const isUnchanged = origin !== undefined && Object.is(plainValueOf(origin), value);
  // The bytes of a long NumPy text are not kept.
  const parts = isUnchanged && typeof value !== "string" ? undefined : numpyPartsOf(origin);
  const scalar = parts && describeNumpy(value, origin as Instance, parts);
  if (scalar || isUnchanged) return scalar ?? origin;
  if (typeof value === "number") return isFloat(origin) ? float(value) : value;
  if (typeof value !== "string") return value;
  // No other text ever becomes a name, since Python would import that.
  if (origin instanceof Global && isDTypePath(origin.path) && isDTypePath(value)) return globalAt(value);
  const isDevice =
    calleeOf(origin) === "torch.device" && /^(cpu|cuda|meta|mps|xla|xpu|hpu)(:\d+)?$/.test(value);
  return isDevice ? callOf("torch.device", value) : value;
}

/** Whether a node loads as an object with a `__class__`. */
const isObjectCall = (node: unknown): node is Instance =>
  node instanceof Instance && !DICTIONARIES.includes(calleeOf(node)) && !SETS.includes(calleeOf(node));

export class Describer {
  readonly storages = new StorageTable();
  /** For the error, should a call be refused. */
  readonly places = new Map<Instance, Place>();
  private readonly made = new Map<object, unknown>();
  private readonly pending: (() => void)[] = [];
  private readonly templates = new Templates();
  private readonly unknownClasses = new Set<string>();
  private readonly lostAttributes: string[] = [];
  private readonly leftOut: string[] = [];

  describeRoot(root: unknown): unknown {
    const node = this.describe(root, undefined, new Place());
    while (this.pending.length > 0) for (const task of this.pending.splice(0)) task();
    if (this.unknownClasses.size > 0)
      warn(
        `instances of ${listed([...this.unknownClasses])} are saved as plain dictionaries, with a key "__class__"`,
      );
    if (this.lostAttributes.length > 0)
      warn(`left out ${listed(this.lostAttributes)}, which PyTorch cannot hold`);
    warnOfLeftOut(this.leftOut);
    return node;
  }

  /** `replaced` is the node that was in this place when its container was loaded. */
  describe(value: unknown, replaced: unknown, place: Place): unknown {
    if (typeof value === "function" || typeof value === "symbol")
      throw new TypeError(`${place.label} is ${describe(value)}, which cannot be saved`);
    if (!isObject(value)) return describeAtom(value ?? null, replaced);
    if (isLeftOut(value)) {
      this.leftOut.push(place.name);
      return null;
    }
    const known = this.made.get(value);
    if (known !== undefined && !(place.isHashed && Array.isArray(value) && pythonTypeOf(known) === "list"))
      return known;
    checkStop();
    const origin = originOf(value) ?? this.templateFor(value, replaced);
    const attributes = attributesOf(value, origin, (name) =>
      this.lostAttributes.push(`the attribute "${name}" of ${place.label}`),
    );
    const node = this.object(value, origin, place, attributes);
    if (node instanceof Instance) this.places.set(node, place);
    this.made.set(value, known ?? node);
    return node;
  }

  /** Containers are filled in turn, since the deepest nesting leaves too little stack for recursion. */
  later(task: () => void): void {
    this.pending.push(task);
  }

  /** A container is known before it is filled, so that it can hold itself. */
  start<Node>(value: object, node: Node): Node {
    this.made.set(value, node);
    return node;
  }

  private templateFor(value: object, replaced: unknown): unknown {
    const hint = pythonTypeHintOf(value);
    if (hint && pythonTypeOf(replaced) !== hint) return hint === "tuple" ? tuple() : callOf(hint);
    const { sources = [] } = notesOf(value) ?? {};
    if (Array.isArray(value)) {
      const copied = sources.length > 1 ? sources.flatMap(itemsOf) : sources[0];
      return replaced ?? copied ?? this.templates.forArray(value);
    }
    if (sources.length > 0) {
      const instance = Object.hasOwn(value, "__class__") ? sources.findLast(isObjectCall) : undefined;
      const isDictionary = isPlainDictionary(replaced) || DICTIONARIES.includes(calleeOf(replaced));
      return instance ?? (isDictionary ? replaced : sources[0]);
    }
    const entries = value instanceof Map || value instanceof Set ? undefined : entriesToSave(value);
    if (!entries) return replaced;
    const { node, isCopy } = this.templates.forObject(entries, replaced);
    return isCopy || Object.hasOwn(value, "__class__") ? node : new Dictionary(pairsOf(node));
  }

  object(value: object, origin: unknown, place: Place, attributes: Entries): unknown {
    const parts = numpyPartsOf(origin);
    const numpy = parts && this.numpy(value, origin as Instance, parts, place);
    if (numpy) return numpy;
    if (value instanceof Uint8Array)
      return new Bytes(Source.ofBuffer(value), origin instanceof Bytes && origin.isBytearray);
    if (value instanceof Storage) return this.storages.storage(value, origin);
    if (Array.isArray(value) || value instanceof Set) return this.collection(value, origin, place);
    if (value instanceof Tensor && origin instanceof Bytes && value.dtype === "uint8" && value.ndim === 1)
      return new Bytes(value, origin.isBytearray);
    const entries = entriesOf(value);
    const hasClass = entries !== undefined && Object.hasOwn(value, "__class__");
    const isWrapped = innerOf(origin) !== undefined && !/^torch\.(Size|jit\.)/.test(calleeOf(origin));
    if (!entries || (hasClass && isWrapped && isSameClass(value, origin, place)))
      return describeTensorCall(
        this,
        value,
        isWrapped || innerOf(origin) === undefined ? origin : undefined,
        place,
        attributes,
      );
    if (hasClass && isObjectCall(origin) && isSameClass(value, origin, place))
      return describeInstance(this, value, entries, origin, place);
    const { __class__: marked } = value as Record<string, unknown>;
    if (typeof marked === "string" && originOf(value) === undefined) this.unknownClasses.add(marked);
    return this.dictionary(value, entries, origin, place, attributes);
  }

  private numpy(value: object, origin: Instance, parts: NumpyParts, place: Place): Instance | undefined {
    if (!Array.isArray(parts.data)) return describeNumpy(value, origin, parts);
    const old = sizesIn(parts.shape);
    // An empty one loads as [], whatever its shape.
    const [items, shape] = flattened(value, old.includes(0) ? [0] : old) ?? [];
    if (!items) return undefined;
    const data: unknown[] = [];
    const call = numpyCall(origin, {
      ...parts,
      shape: items.length === 0 && old.includes(0) ? parts.shape : tuple(shape),
      data,
    });
    // An array of no dimensions loads as its only item.
    if (old.length === 0) data.push(this.object(value, parts.data[0], place, []));
    else {
      this.start(value, call);
      this.items(items, parts.data, data, place);
    }
    return call;
  }

  items(
    items: readonly unknown[],
    old: unknown[],
    nodes: unknown[],
    place: Place,
    isHashed = false,
  ): unknown[] {
    const replaced = alignItems(items, old);
    for (let index = 0; index < items.length; index++)
      nodes.push(this.describe(items[index], replaced[index], place.at(index, isHashed)));
    return nodes;
  }

  private collection(value: unknown[] | Set<unknown>, origin: unknown, place: Place): unknown {
    const path = calleeOf(origin);
    if (value instanceof Set) {
      const list: unknown[] = [];
      const isFrozen = place.isHashed || path === "builtins.frozenset";
      const call = this.start(value, callOf(isFrozen ? "builtins.frozenset" : "builtins.set", list));
      this.items([...value], itemsOf(origin), list, place, true);
      return call;
    }
    if (path === "torch.Size" && value.every(Number.isSafeInteger)) return callOf(path, tuple(value));
    const isTuple = place.isHashed || origin instanceof Tuple || path === "torch.Size";
    const list = this.start(value, isTuple ? tuple() : []);
    this.later(() => this.items(value, itemsOf(origin), list, place, place.isHashed));
    return list;
  }

  private dictionary(
    value: object,
    entries: Entries,
    origin: unknown,
    place: Place,
    attributes: Entries,
  ): Dictionary {
    if (place.isHashed)
      throw new TypeError(
        `${place.label} has a dictionary as a key or in a set, which Python does not allow`,
      );
    const kind = DICTIONARIES.includes(calleeOf(origin)) ? (origin as Instance) : undefined;
    const path = calleeOf(kind);
    const filled = new Dictionary();
    let node = filled;
    if (kind && path === "collections.Counter") node = new Instance(kind.callable, [filled]);
    else if (kind && path === "collections.defaultdict")
      node = new Instance(kind.callable, kind.args.slice(0, 1));
    // A plain dict cannot have attributes.
    else if (path === "collections.OrderedDict" || attributes.length > 0)
      node = callOf("collections.OrderedDict");
    this.start(value, node);
    const isMap = value instanceof Map;
    const target = path === "collections.Counter" ? filled : node;
    this.later(() =>
      this.fill(target, entries, slotsOf(pairsOf(origin), isMap), place, isMap ? "map" : "keys"),
    );
    if (node instanceof Instance && attributes.length > 0)
      node.state = describeState(this, attributes, kind?.state, place);
    return node;
  }

  /** `kind` tells whether the keys are a Map's, an object's, or the names of attributes, which are always text. */
  fill(node: Dictionary, entries: Entries, slots: Slots, place: Place, kind: "map" | "keys" | "names"): void {
    const oldKeys = [...slots.values()].map(([key]) => key);
    const hasTextKeys =
      kind === "names" ||
      (oldKeys.some((key) => isNumeral(textOf(key))) && oldKeys.every((key) => textOf(key) !== undefined));
    const hasIntegerKeys = kind === "keys" && oldKeys.some((key) => typeof key === "number");
    const newKey = (key: unknown): unknown =>
      hasTextKeys ? String(key) : hasIntegerKeys && looksLikeNumber(key) ? Number(key) : key;
    for (const [key, member, copied] of kind === "map" ? entries : inFileOrder(entries, slots)) {
      if (isLeftOut(member)) {
        this.leftOut.push(place.at(key).name);
        continue;
      }
      const slot = copied ?? slots.get(kind === "map" ? (originOf(key) ?? key) : String(key));
      if (kind === "map") node.pairs.push(this.describe(key, slot?.[0], place.at(key, true)));
      else node.pairs.push(slot ? slot[0] : newKey(key));
      node.pairs.push(this.describe(member, slot?.[1], place.at(key)));
    }
  }
}
