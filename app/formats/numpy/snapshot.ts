// Tells whether a loaded value has been changed, since the bytes that it came from stand for it only until then.
import { isSameView } from "../../torch/layout/strides.ts";
import { Tensor, detached } from "../../torch/tensor.ts";
import { hiddenOf, membersOf } from "../members.ts";

type Check = () => boolean;

function checkFor(value: unknown, members: unknown[]): Check {
  if (value instanceof Tensor) {
    const [view, version] = [detached(value), value.memory.currentVersion()];
    return () => isSameView(view, value) && value.memory.currentVersion() === version;
  }
  if (value instanceof Uint8Array) {
    const copy = Buffer.from(value);
    return () => copy.equals(value);
  }
  return () => {
    const now = partsOf(value);
    return now.length === members.length && now.every((part, index) => Object.is(part, members[index]));
  };
}

const partsOf = (value: unknown): unknown[] =>
  Array.isArray(value) ? value.slice() : [...(membersOf(value) ?? []), ...hiddenOf(value)].flat();

/** Gives a function that says whether a value is still `root`, with all that it holds now. */
export function snapshotOf(root: unknown): (value: unknown) => boolean {
  const checks: Check[] = [];
  const reached = new Set([root]);
  for (const value of reached) {
    const parts = partsOf(value);
    checks.push(checkFor(value, parts));
    for (const part of parts) if (typeof part === "object") reached.add(part);
  }
  return (value) => Object.is(value, root) && checks.every((isSame) => isSame());
}
