// kindling convert
import { existsSync, realpathSync } from "node:fs";
import { onFile } from "../formats/file-call.ts";
import type { Options } from "../formats/format.ts";
import { extensionOf, formatToWrite } from "../formats/formats.ts";
import { warn } from "../formats/io/progress.ts";
import { load, save } from "../formats/load.ts";
import { asTensor, leavesOf } from "../formats/members.ts";
import { readTable, table } from "../formats/table/index.ts";
import { squeeze } from "../torch/operations/reshaping.ts";
import { Tensor } from "../torch/tensor.ts";

const MOST_NAMED = 5;

/** Only the tensors and numbers, under flat names, with a warning that names the rest. */
function flattened(value: unknown): unknown {
  const leaves = leavesOf(value);
  const others = leaves.filter(([, leaf]) => !asTensor(leaf)).map(([name]) => JSON.stringify(name));
  if (others.length === 0) return value;
  if (others.length === leaves.length) throw new Error("there is no tensor to convert");
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
  warn(`left out ${others.slice(0, MOST_NAMED).join(", ")}${more}, because the format holds only tensors`);
  const kept = new Map<string, unknown>();
  for (const [name, leaf] of leaves) {
    if (kept.has(name)) throw new Error(`two members would both be named "${name}"`);
    if (asTensor(leaf)) kept.set(name, leaf);
  }
  return Object.fromEntries(kept);
}

const isTable = (path: string): boolean => table.extensions.includes(extensionOf(path));

export function convertFile(input: string, output: string, options: Options): void {
  const { holdsAnything } = onFile("save", "write", output, formatToWrite);
  if ([input, output].every(existsSync) && realpathSync(input) === realpathSync(output)) {
    throw new Error(`${input} cannot be converted into itself; name another file`);
  }
  if (isTable(input) && isTable(output)) {
    const columns = readTable(input, options);
    if (Object.values(columns).some(Array.isArray)) return save(columns, output);
  }
  const value = load(input, options);
  // A grey image has a last dimension of 1.
  if (isTable(output) && value instanceof Tensor && value.ndim === 3) return save(squeeze(value, 2), output);
  save(holdsAnything ? value : flattened(value), output);
}
