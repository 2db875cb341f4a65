import { describe } from "../torch/tensor.ts";
import type { Options } from "./format.ts";

/** An option that is true or false. */
export function flagOf(options: Options, name: string, byDefault: boolean): boolean {
  const { [name]: value = byDefault } = options;
  if (typeof value === "boolean") return value;
  throw new TypeError(`${name} must be true or false, but got ${describe(value)}`);
}
