// The text that a file is saved with beside its tensors.
import { exactInJson } from "../../text/numbers.ts";
import { isPlainObject } from "../../torch/members.ts";
import { describe } from "../../torch/tensor.ts";
import type { Leaf } from "../flatten.ts";
import { METADATA, membersOf } from "../members.ts";
import { isTracked, notesOf } from "../provenance.ts";
import { isFromPyTorch } from "../stored-types.ts";

export const isMetadata = ({ name }: Leaf): boolean => name.startsWith(`${METADATA}.`);

function textOf(value: unknown): string {
  if (typeof value === "string") return value;
  return JSON.stringify(membersOf(value)?.length === 0 && !Array.isArray(value) ? {} : value, exactInJson);
}

/** For a copy that no compiler saw being made: the metadata of the file that it shares the most tensors with. */
function sharedMetadata(root: unknown): unknown {
  const counts = new Map<unknown, number>();
  for (const [, member] of membersOf(root) ?? []) {
    const metadata = notesOf(member)?.fileMetadata;
    if (metadata) counts.set(metadata, (counts.get(metadata) ?? 0) + 1);
  }
  return [...counts].sort(([, a], [, b]) => b - a).at(0)?.[0];
}

/** `plain` are the leaves that are not tensors. `given` is the option, which replaces the value's own metadata. */
export function metadataFor(root: unknown, plain: readonly Leaf[], given: unknown): object | undefined {
  const isTexts = isPlainObject(given) && Object.values(given).every((item) => typeof item === "string");
  if (given !== undefined && !isTexts)
    throw new TypeError(`expected metadata to be an object of strings, but got ${describe(given)}`);
  const own = plain.filter(isMetadata).map(({ name, value }) => [name.slice(METADATA.length + 1), value]);
  const hasOwn = own.length > 0 || isTracked(root);
  const base = given ?? (hasOwn ? Object.fromEntries(own as [string, unknown][]) : sharedMetadata(root));
  const metadata = new Map(Object.entries(base ?? {}).map(([key, value]) => [key, textOf(value)]));
  // Hugging Face's loaders refuse a file whose metadata does not say this.
  if (!metadata.has("format") && isFromPyTorch(root)) metadata.set("format", "pt");
  for (const { name, value } of plain.filter((leaf) => !isMetadata(leaf))) {
    let key = name;
    while (metadata.has(key)) key += "_";
    metadata.set(key, textOf(value));
  }
  return metadata.size > 0 ? Object.fromEntries(metadata) : undefined;
}
