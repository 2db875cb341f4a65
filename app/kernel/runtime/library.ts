import { torch } from "../../library/torch.ts";
import { isOperation } from "../../torch/declaration/operation.ts";
import { isIndexable } from "../../torch/operators.ts";
import { Storage } from "../../torch/storage.ts";
import { Tensor, isOwnTensor } from "../../torch/tensor.ts";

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

/** The operation's function or method that a call reaches, if it reaches one. With no method, the recipient is called. */
export function operationOf(recipient: unknown, method: string | null): unknown {
  if (method !== null && !isOwnTensor(recipient) && !members.has(recipient)) return undefined;
  const callee = method === null ? recipient : (recipient as Record<string, unknown>)[method];
  return isOperation(callee) ? callee : undefined;
}

/** Whether calling or indexing this value, or calling one of its methods, reaches the tensor library. */
export function belongsToLibrary(value: unknown): boolean {
  return members.has(value) || value instanceof Storage || (isIndexable(value) && !Array.isArray(value));
}

export function isTensorMember(name: string): boolean {
  return name in Tensor.prototype;
}

export function isLibraryName(name: string): boolean {
  return memberNames.has(name) || isTensorMember(name);
}
