// Ties each loaded object to the node that described it, so that it can be saved as the Python type that it had.
import {
  DEVICE_TENSORS,
  DICTIONARIES,
  FROM_TYPE,
  PARAMETERS,
  QUANTIZED,
  innerOf,
  objectLayoutOf,
} from "./layouts.ts";
import { numpyTypeNameOf } from "./numpy-values.ts";
import {
  Bytes,
  Dictionary,
  Global,
  Instance,
  OldString,
  Persistent,
  Tuple,
  WholeFloat,
  calleeOf,
  pathOf,
} from "./pickle-model.ts";

export const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** Its constructor returns its argument, so a subclass adds its private fields to that object. */
const Existing = function (value: object) {
  return value;
} as unknown as new (value: object) => object;

/** Private fields are as invisible as a WeakMap's entries, and unlike those stay fast for millions of objects. */
class Loaded extends Existing {
  #node: unknown;
  #parent: unknown;

  static readonly setOrigin = (value: object, node: unknown): void => {
    (#node in value ? value : new Loaded(value)).#node = node;
  };

  static readonly setParent = (value: unknown, parent: unknown): void => {
    if (isObject(value) && #node in value) value.#parent ??= parent;
  };

  static readonly originOf = (value: unknown): unknown =>
    isObject(value) && #node in value ? value.#node : undefined;

  /** The origin of the first container that held the value. */
  static readonly parentOf = (value: unknown): unknown =>
    isObject(value) && #node in value ? value.#parent : undefined;
}

export const { setOrigin, setParent, originOf, parentOf } = Loaded;

const PLAIN_TYPES: Readonly<Record<string, string>> = { boolean: "bool", bigint: "int", string: "str" };

const withGradient = (name: string, requiresGrad: unknown): string =>
  requiresGrad === true ? `${name} with requires_grad` : name;

function instanceTypeOf(call: Instance): string {
  const [path, { args }] = [calleeOf(call), call];
  if (PARAMETERS.includes(path)) return args[1] === false ? "Parameter without requires_grad" : "Parameter";
  if (DEVICE_TENSORS.includes(path)) return withGradient("Tensor", args[3]);
  if (path.startsWith("torch._utils._rebuild_tensor")) return withGradient("Tensor", args[4]);
  if (path === QUANTIZED) return `quantized Tensor in a ${pythonTypeOf(args[0])}`;
  if (FROM_TYPE.includes(path) && innerOf(call)) {
    const [type, inner] = [pathOf(args[1]) ?? "", pythonTypeOf(innerOf(call))];
    return type === "torch.Tensor" ? inner : `${type} (${inner})`;
  }
  if (path.startsWith("torch.jit._pickle.")) return pythonTypeOf(args[0]);
  if (DICTIONARIES.includes(path) && args[0] instanceof Global) return `${path} of ${args[0].path}`;
  return numpyTypeNameOf(call) ?? pathOf(objectLayoutOf(call).type)?.replace(/^builtins\./, "") ?? "object";
}

/** A short name for a node's type, which is the same in each protocol. */
export function pythonTypeOf(node: unknown): string {
  if (typeof node === "number") return Number.isSafeInteger(node) ? "int" : "float";
  if (!isObject(node)) return PLAIN_TYPES[typeof node] ?? "None";
  if (node instanceof WholeFloat) return "float";
  if (node instanceof OldString) return "str";
  if (node instanceof Global) return "class, function or dtype";
  if (node instanceof Bytes) return node.isBytearray ? "bytearray" : "bytes";
  if (node instanceof Persistent) return (Array.isArray(node.id) && pathOf(node.id[1])) || "storage";
  if (node instanceof Instance) return instanceTypeOf(node);
  return node instanceof Dictionary ? "dict" : node instanceof Tuple ? "tuple" : "list";
}
