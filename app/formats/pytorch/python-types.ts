// The Python type of a node.
import { isObject } from "../../torch/members.ts";
import {
  DEVICE_TENSORS,
  DICTIONARIES,
  FROM_TYPE,
  PARAMETERS,
  QUANTIZED,
  innerOf,
  objectLayoutOf,
} from "./layouts.ts";
import { numpyPartsOf, numpyTypeNameOf } from "./numpy-values.ts";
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
  textOf,
} from "./pickle-model.ts";

/** Python's float, or one of NumPy's scalars that are. */
export function isFloat(node: unknown): boolean {
  if (typeof node === "number") return !Number.isSafeInteger(node);
  const parts = node instanceof Instance && typeof node.loadedAs === "number" && numpyPartsOf(node);
  return parts ? textOf(parts.type.args[0])?.[0] === "f" : node instanceof WholeFloat;
}

const PLAIN_TYPES: Readonly<Record<string, string>> = { boolean: "bool", bigint: "int", string: "str" };

const withGradient = (name: string, requiresGrad: unknown): string =>
  requiresGrad === true ? `${name} with requires_grad` : name;

function instanceTypeOf(call: Instance): string {
  const [path, { args }] = [calleeOf(call), call];
  if (PARAMETERS.includes(path)) return args[1] === false ? "Parameter without requires_grad" : "Parameter";
  if (DEVICE_TENSORS.includes(path)) return withGradient("Tensor", args[3]);
  if (path.startsWith("torch._utils._rebuild_tensor")) return withGradient("Tensor", args[4]);
  if (path === QUANTIZED || path.startsWith("torch._utils._rebuild_sparse_")) return "Tensor";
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
