// How a module looks in a tree.
import type { DescribedValue } from "../../../protocol/kernel.ts";
import { elementCount } from "../../../protocol/view-geometry.ts";
import { fieldsOf, isModule, internalsOf } from "../../../torch/nn/modules/internals.ts";
import type { Module } from "../../../torch/nn/modules/module.ts";
import { tensorsOf } from "../../../torch/nn/modules/parts.ts";

/** A built-in layer's settings are in its line already. */
export function listedFields(module: Module): [name: string, value: unknown][] {
  const { keys, buffers } = internalsOf(module);
  const isSetting = (name: string, value: unknown): boolean =>
    keys.has(name) &&
    (value === null ||
      Array.isArray(value) ||
      (typeof value !== "object" && !isModule(value) && !buffers.has(name)));
  return fieldsOf(module).filter(([name, value]) => !isSetting(name, value));
}

export function moduleFacts(value: unknown): Pick<DescribedValue, "module"> {
  if (!isModule(value)) return {};
  const parameters = tensorsOf(value, "parameters").reduce(
    (sum, [, { sizes }]) => sum + elementCount(sizes),
    0,
  );
  return { module: { parameters, settings: internalsOf(value).describe?.() ?? "" } };
}
