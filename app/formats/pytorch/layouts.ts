// Where a description keeps the members of the JavaScript value that it loads as. Loading and saving both go by this.
import {
  Dictionary,
  Instance,
  OldString,
  Tuple,
  WholeFloat,
  calleeOf,
  isPlainDictionary,
  listOf,
  pathOf,
  plainValueOf,
  textOf,
} from "./pickle-model.ts";

export const DICTIONARIES = [
  "collections.OrderedDict",
  "collections.defaultdict",
  "collections.Counter",
  "builtins.dict",
];
export const SETS = ["builtins.set", "builtins.frozenset"];
export const PARAMETERS = [
  "torch._utils._rebuild_parameter",
  "torch._utils._rebuild_parameter_with_state",
  "torch.nn.parameter.Parameter",
];
export const DEVICE_TENSORS = [
  "torch._utils._rebuild_device_tensor_from_numpy",
  "torch._utils._rebuild_device_tensor_from_cpu_tensor",
  "torch._utils._rebuild_xla_tensor",
];
/** For a subclass of Tensor, or a tensor with attributes: (function, class, the function's arguments, state). */
export const FROM_TYPE = ["torch._tensor._rebuild_from_type", "torch._tensor._rebuild_from_type_v2"];
export const QUANTIZED = "torch._utils._rebuild_qtensor";
const WRAPPER_SUBCLASS = "torch._utils._rebuild_wrapper_subclass";
const TYPE_TAGS = /^torch\.jit\._pickle\.(build_(int|double|bool|tensor)list|restore_type_tag)$/;

/** Whether it is a tensor, such as a DTensor, that has no elements of its own and keeps them in its attributes. */
export const isWrapperSubclass = (call: Instance): boolean =>
  FROM_TYPE.includes(calleeOf(call)) && pathOf(call.args[0]) === WRAPPER_SUBCLASS;

/** For a call that loads as the value that it wraps, that value's node. */
export function innerOf(node: unknown): unknown {
  if (!(node instanceof Instance)) return undefined;
  const path = calleeOf(node);
  if (FROM_TYPE.includes(path))
    return isWrapperSubclass(node) ? undefined : new Instance(node.args[0], listOf(node.args[2]));
  const wraps =
    path === "torch.Size" ||
    PARAMETERS.includes(path) ||
    DEVICE_TENSORS.includes(path) ||
    TYPE_TAGS.test(path);
  return wraps ? node.args[0] : undefined;
}

/** The state that loads as the value's `__attributes__`, such as a state dict's `_metadata`. */
export function attributeStateOf(call: Instance): unknown {
  const path = calleeOf(call);
  if (DICTIONARIES.includes(path)) return call.state;
  return FROM_TYPE.includes(path) || PARAMETERS.includes(path) ? call.args[3] : undefined;
}

function* entriesIn(pairs: readonly unknown[]): Generator<[key: unknown, value: unknown]> {
  for (let index = 0; index < pairs.length; index += 2) yield [pairs[index], pairs[index + 1]];
}

export const MARKERS = ["__class__", "__args__", "__items__", "__entries__", "__state__"];

/** Whether all its keys can be an object's fields, beside the markers. */
const hasNames = ({ pairs }: Dictionary): boolean =>
  pairs.every(
    (key, index) =>
      index % 2 === 1 ||
      ((typeof key === "string" || key instanceof OldString) && !MARKERS.includes(textOf(key) ?? "")),
  );

/** Whether a name that both have stands for one value, as in a dictionary whose keys are its attributes too. */
function agree(first: Dictionary, second: Dictionary): boolean {
  if (first.pairs.length === 0) return true;
  const plain = (node: unknown): unknown => (node instanceof WholeFloat ? node.value : node);
  const known = new Map(Array.from(entriesIn(first.pairs), ([key, node]) => [textOf(key), plain(node)]));
  return [...entriesIn(second.pairs)].every(
    ([key, node]) => !known.has(textOf(key)) || Object.is(known.get(textOf(key)), plain(node)),
  );
}

/**
 * The dictionaries of a state whose keys can be fields: an object's `__dict__`, and for a tensor also its slots,
 * which come in a pair with that.
 */
export function fieldsIn(state: unknown, isTensor: boolean): Dictionary[] | undefined {
  const parts = isTensor && state instanceof Tuple && state.length === 2 ? state : [state];
  const given = parts.filter((part) => part !== null);
  const areNames = given.length > 0 && given.every(isPlainDictionary) && given.every(hasNames);
  return areNames && (given.length === 1 || agree(given[0], given[1])) ? given : undefined;
}

/** The keys and values of the `__attributes__` that a state loads as. */
export function attributePairsOf(state: unknown): unknown[] {
  if (state == null) return [];
  return fieldsIn(state, true)?.flatMap(({ pairs }) => pairs) ?? ["__state__", state];
}

/** An instance that loads as `{ __class__, ...fields }`. */
interface ObjectLayout {
  readonly type: unknown;
  readonly args: unknown[];
  /** Whether its own keys, which a subclass of dict has, are fields. Otherwise they are `__entries__`. */
  readonly hasEntryFields: boolean;
  readonly state: unknown;
  /** Undefined if the state is `__state__`. */
  readonly stateFields: Dictionary[] | undefined;
}

export function objectLayoutOf(call: Instance): ObjectLayout {
  const hasEntryFields = hasNames(call);
  if (isWrapperSubclass(call)) {
    const [, type, args, state] = call.args;
    return { type, args: listOf(args).slice(1), hasEntryFields, state, stateFields: fieldsIn(state, true) };
  }
  // Older protocols make every object through this one function: (class, base class, the base's value).
  const [type, args] =
    calleeOf(call) === "copyreg._reconstructor"
      ? [call.args[0], call.args.slice(2).filter((value) => value !== null)]
      : [call.callable, call.args];
  const fields = fieldsIn(call.state, false);
  const stateFields = fields && (!hasEntryFields || agree(call, fields[0])) ? fields : undefined;
  return { type, args, hasEntryFields, state: call.state, stateFields };
}

function objectPairsOf(call: Instance): unknown[] {
  const { type, args, hasEntryFields, state, stateFields } = objectLayoutOf(call);
  return ["__class__", type].concat(
    args.length > 0 ? ["__args__", args] : [],
    call.items.length > 0 ? ["__items__", call.items] : [],
    hasEntryFields ? call.pairs : ["__entries__", new Dictionary(call.pairs)],
    ...(stateFields?.map(({ pairs }) => pairs) ?? [state === undefined ? [] : ["__state__", state]]),
  );
}

/** The keys and values of a node that loads as an object or a Map. */
export function pairsOf(node: unknown): unknown[] {
  if (!(node instanceof Instance)) return node instanceof Dictionary ? node.pairs : [];
  const [path, [first], inner] = [calleeOf(node), node.args, innerOf(node)];
  if (inner !== undefined) return pairsOf(inner);
  if (!DICTIONARIES.includes(path)) return objectPairsOf(node);
  const initial = isPlainDictionary(first)
    ? first.pairs
    : listOf(first).flatMap((pair): unknown[] => (Array.isArray(pair) ? [pair[0], pair[1]] : []));
  return initial.length === 0 ? node.pairs : initial.concat(node.pairs);
}

/** The items of a node that loads as an array or a Set. */
export function itemsOf(node: unknown): unknown[] {
  if (!(node instanceof Instance)) return listOf(node);
  if (SETS.includes(calleeOf(node))) return listOf(node.args[0]).concat(node.items);
  return itemsOf(innerOf(node));
}

/** What a key is found by: an object's name, a Map's plain key, or else the key's node. */
function lookupKeyOf(key: unknown, isMap: boolean): unknown {
  const plain = plainValueOf(key);
  return !isMap && typeof plain === "number" ? String(plain) : plain;
}

/** The key's node and the value's, in the file's order. */
export type Slots = Map<unknown, [key: unknown, value: unknown]>;

export function slotsOf(pairs: readonly unknown[], isMap: boolean): Slots {
  const slots: Slots = new Map();
  for (const entry of entriesIn(pairs)) slots.set(lookupKeyOf(entry[0], isMap), entry);
  return slots;
}
