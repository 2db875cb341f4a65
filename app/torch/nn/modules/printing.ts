// A module as PyTorch prints it, so that the two can be compared line by line.
import { snakeCase } from "../../declaration/spelling.ts";
import { describe } from "../../tensor.ts";
import { classNameOf } from "./internals.ts";
import type { Module } from "./module.ts";
import { partsOf } from "./parts.ts";

/** A setting as Python writes it. */
export function python(value: unknown): string {
  if (value === null || value === undefined) return "None";
  if (typeof value === "boolean") return value ? "True" : "False";
  if (Array.isArray(value)) return `(${value.map(python).join(", ")}${value.length === 1 ? "," : ""})`;
  if (typeof value !== "number") return typeof value === "string" ? value : describe(value);
  const isTiny = value !== 0 && Math.abs(value) < 1e-4;
  return isTiny ? value.toExponential().replace(/e-(\d)$/, "e-0$1") : String(value);
}

/** As `name=value, …`. */
export function settingsText(settings: Readonly<Record<string, unknown>>): string {
  return Object.entries(settings)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => `${snakeCase(name)}=${python(value)}`)
    .join(", ");
}

/** Items of a list that print alike share one line. */
function foldRepeats(children: readonly (readonly [string, string])[]): [string, string][] {
  const runs: { first: string; last: string; text: string; count: number }[] = [];
  for (const [name, text] of children) {
    const run = runs.at(-1);
    if (run?.text === text) Object.assign(run, { last: name, count: run.count + 1 });
    else runs.push({ first: name, last: name, text, count: 1 });
  }
  return runs.map(({ first, last, text, count }) =>
    count === 1 ? [first, text] : [`${first}-${last}`, `${count} x ${text}`],
  );
}

export function printModule(module: Module, ancestors: readonly Module[] = []): string {
  const name = classNameOf(module);
  if (ancestors.includes(module)) return `${name}(...)`;
  const texts = partsOf(module).children.map(
    ([key, child]) => [key, printModule(child, [...ancestors, module])] as const,
  );
  const children = (name === "ModuleList" ? foldRepeats(texts) : texts).map(
    ([key, text]) => `(${key}): ${text}`,
  );
  const body = [module.extraRepr(), ...children].filter(Boolean).join("\n");
  if (children.length === 0 && !body.includes("\n")) return `${name}(${body})`;
  return `${name}(\n${body.replace(/^/gm, "  ")}\n)`;
}

/** A number that Python would hold as a float. */
export const pythonFloat = (value: unknown): unknown =>
  Number.isInteger(value) ? (value as number).toFixed(1) : value;
