import { inspect, types } from "node:util";
import type { DescribedTensor, Output, Variable } from "../protocol/kernel.ts";
import { Tensor } from "../torch/tensor.ts";
import { outlineTensors } from "./outline-tensors.ts";
import type { Scope } from "./scope.ts";

const SUMMARY_LENGTH = 60;
const VALUE_LENGTH = 100_000;
const VALUE_DEPTH = 4;

function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length - 1)}…` : text;
}

/** The caller must keep the tensor alive, since its view is only a description. */
export function describeTensor(tensor: Tensor): DescribedTensor {
  const view = tensor.cdata;
  const columns: unknown = Object.getOwnPropertyDescriptor(tensor, "columns")?.value;
  // A tensor can change shape in place after it is loaded.
  const fits = !types.isProxy(columns) && Array.isArray(columns) && columns.length === view.shape.at(-1);
  return fits && columns.every((name) => typeof name === "string")
    ? { view, columns: [...columns] }
    : { view };
}

export function describeValue(value: unknown): Output {
  if (value instanceof Tensor) return { kind: "tensor", ...describeTensor(value), text: inspect(value) };
  const text = inspect(outlineTensors(value, VALUE_DEPTH), { depth: VALUE_DEPTH, breakLength: 100 });
  return { kind: "value", text: shorten(text, VALUE_LENGTH) };
}

/** Looks at no more of an object than its kind and size, however large it is. */
function summarize(value: unknown): string {
  if (types.isProxy(value)) return "Proxy";
  if (typeof value === "function")
    return /^class\b/.test(Function.prototype.toString.call(value)) ? "class" : "function";
  if (typeof value !== "object" || value === null) {
    return shorten(
      inspect(value, { maxStringLength: SUMMARY_LENGTH, breakLength: Infinity }),
      SUMMARY_LENGTH,
    );
  }
  if (value instanceof Tensor) return `${value.dtype} [${value.shape.join(", ")}]`;
  const prototype = Object.getPrototypeOf(value) as object | null;
  const kind =
    prototype?.constructor.name || Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (Array.isArray(value) || types.isTypedArray(value)) return `${kind}(${value.length})`;
  return types.isMap(value) || types.isSet(value) ? `${kind}(${value.size})` : kind;
}

export function describeVariables(scope: Scope): Variable[] {
  return scope.declared().flatMap(([name, binding]): Variable[] => {
    try {
      const { value } = binding;
      const summary = summarize(value);
      return [value instanceof Tensor ? { name, summary, ...describeTensor(value) } : { name, summary }];
    } catch {
      // An imported type has no value, and a view of a stale storage has no description.
      return [];
    }
  });
}
