// kindling convert
import { onFile } from "../formats/file-call.ts";
import { formatToWrite } from "../formats/formats.ts";
import { warn } from "../formats/io/progress.ts";
import { load, save } from "../formats/load.ts";
import { asTensor, leavesOf } from "../formats/members.ts";

const MOST_NAMED = 5;

/** Only the tensors and numbers, under flat names, with a warning that names the rest. */
function flattened(value: unknown): unknown {
  const leaves = leavesOf(value);
  const others = leaves.filter(([, leaf]) => !asTensor(leaf)).map(([name]) => JSON.stringify(name));
  if (others.length === 0) return value;
  if (others.length === leaves.length) throw new Error("there is no tensor to convert");
  const more = others.length > MOST_NAMED ? ` and ${others.length - MOST_NAMED} more` : "";
  warn(`left out ${others.slice(0, MOST_NAMED).join(", ")}${more}, because the format holds only tensors`);
  const kept = leaves.filter(([, leaf]) => asTensor(leaf));
  const names = new Set<string>();
  for (const [name] of kept)
    if (names.size === names.add(name).size) throw new Error(`two members would both be named "${name}"`);
  return Object.fromEntries(kept);
}

export function convertFile(input: string, output: string): void {
  const { holdsAnything } = onFile("save", "write", output, formatToWrite);
  const value = load(input);
  save(holdsAnything ? value : flattened(value), output);
}
