import { torch } from "../../library/torch.ts";
import { isIndexable } from "../../torch/operators.ts";
import { Storage } from "../../torch/storage.ts";
import { Tensor } from "../../torch/tensor.ts";

/** `torch`, and every namespace, function and class that it leads to. */
const members = new Set<unknown>();
const memberNames = new Set<string>();

function gather(member: unknown): void {
  const isNamespace = typeof member === "object" && member !== null;
  if ((!isNamespace && typeof member !== "function") || members.has(member)) return;
  members.add(member);
  for (const [name, value] of Object.entries(member)) {
    memberNames.add(name);
    gather(value);
  }
}

gather(torch);

/** Whether calling or indexing this value, or calling one of its methods, reaches the tensor library. */
export function belongsToLibrary(value: unknown): boolean {
  return members.has(value) || value instanceof Storage || (isIndexable(value) && !Array.isArray(value));
}

export function isLibraryMember(value: unknown): boolean {
  return members.has(value);
}

export function isTensorMember(name: string): boolean {
  return name in Tensor.prototype;
}

export function isLibraryName(name: string): boolean {
  return memberNames.has(name) || isTensorMember(name);
}
