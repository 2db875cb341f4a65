import { inspect } from "node:util";
import { visible } from "../../../protocol/plain-text.ts";
import { GETTER, isProxied, ownValue, sizeOf } from "../../../torch/members.ts";
import { classNameOf, isModule } from "../../../torch/nn/modules/internals.ts";
import { Tensor } from "../../../torch/tensor.ts";
import { shorten } from "../display/describe-value.ts";

const SUMMARY_LENGTH = 60;

function kindOf(value: object): string {
  const prototype = Object.getPrototypeOf(value) as object | null;
  const maker = prototype && ownValue(prototype, "constructor");
  const names = [
    typeof maker === "function" && !isProxied(maker) && ownValue(maker, "name"),
    ownValue(prototype ?? value, Symbol.toStringTag),
  ];
  return names.find((name): name is string => typeof name === "string" && name !== "") ?? "Object";
}

/** Looks at no more of an object than its kind and size, however large it is. */
export function summarize(value: unknown): string {
  if (value === GETTER) return "getter";
  if (isProxied(value)) return "Proxy";
  if (isModule(value)) return classNameOf(value);
  if (typeof value === "function")
    return /^class\b/.test(Function.prototype.toString.call(value)) ? "class" : "function";
  if (typeof value !== "object" || value === null)
    return shorten(
      visible(inspect(value, { maxStringLength: SUMMARY_LENGTH, breakLength: Infinity })),
      SUMMARY_LENGTH,
    );
  if (value instanceof Tensor) return `${value.dtype} [${value.shape.join(", ")}]`;
  const size = sizeOf(value);
  return size === undefined ? kindOf(value) : `${kindOf(value)}(${size})`;
}
