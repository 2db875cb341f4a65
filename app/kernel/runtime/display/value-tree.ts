import { types } from "node:util";
import { describeTensor, shownVersionOf } from "../../../display/describe-tensor.ts";
import type { DescribedValue, Member } from "../../../protocol/kernel.ts";
import { literal } from "../../../protocol/plain-text.ts";
import { MAX_PATH_LENGTH, type PathKey } from "../../../protocol/variable-path.ts";
import { printInline } from "../../../torch/elements/printing.ts";
import { ownValue, sizeOf } from "../../../torch/members.ts";
import { isModule } from "../../../torch/nn/modules/internals.ts";
import type { Tensor } from "../../../torch/tensor.ts";
import { STOPPED } from "../safepoint.ts";
import { hasMembers, isPlainTensor, listMembers, moduleFacts } from "../variables/members.ts";
import { expireKeys } from "../variables/remembered-keys.ts";
import { summarize } from "../variables/summarize.ts";
import { shorten } from "./describe-value.ts";

/** Members are taken breadth first, within these bounds. */
export const TREE_LIMITS = { items: 100, names: 1000, inAll: 5000 };
const TEXT_LENGTH = 500;
const MOST_INLINE_ELEMENTS = 12;

interface ValueTree {
  readonly root: DescribedValue;
  readonly tensors: readonly Tensor[];
  /** Whether printing the value whole could take far longer than making this did. */
  readonly isHuge: boolean;
}

interface Opening {
  readonly value: object;
  readonly node: Member;
  readonly ancestors: readonly unknown[];
}

function summarizeLeaf(value: unknown): string {
  if (typeof value === "string") return literal(shorten(value, TEXT_LENGTH));
  if (types.isDate(value))
    return Date.prototype.toJSON.call(new Date(Date.prototype.getTime.call(value))) ?? "Invalid Date";
  const detail = types.isNativeError(value) && ownValue(value, "message");
  return summarize(value) + (typeof detail === "string" ? `: ${shorten(detail, TEXT_LENGTH)}` : "");
}

/** The summary is a small tensor's elements. A large one has none, nor has a module's, since training changes it. */
function describeMemberTensor(tensor: Tensor, isLive: boolean): DescribedValue {
  try {
    const isSmall = !isLive && tensor.numel() > 0 && tensor.numel() <= MOST_INLINE_ELEMENTS;
    const text = isSmall ? printInline(tensor) : "";
    const described = { summary: text.slice(text.indexOf(": ") + 2, -1), ...describeTensor(tensor) };
    return isLive ? described : { ...described, shownVersion: shownVersionOf(tensor) };
  } catch (error) {
    if ((error as Error).name === STOPPED) throw error;
    // A view of a stale storage has neither elements nor a description.
    return { summary: summarize(tensor) };
  }
}

function shortenKey(key: PathKey): PathKey {
  if (typeof key === "string") return shorten(key, TEXT_LENGTH);
  return typeof key === "object" && "key" in key && typeof key.key === "string"
    ? { key: shorten(key.key, TEXT_LENGTH) }
    : key;
}

/** The value as it is now. None of the user's code runs: no getter, and no proxy's trap. */
export function valueTree(value: object): ValueTree {
  const tensors: Tensor[] = [];
  const queue: Opening[] = [];
  let budget = TREE_LIMITS.inAll;
  let isHuge = false;

  function describe(value: unknown, key: PathKey, ancestors: readonly unknown[]): Member {
    if (isPlainTensor(value)) {
      tensors.push(value);
      return { key, ...describeMemberTensor(value, ancestors.some(isModule)) };
    }
    if (ancestors.includes(value)) return { key, summary: `${summarize(value)} (circular)` };
    const node = { key, summary: summarizeLeaf(value), ...moduleFacts(value) };
    if (hasMembers(value) && ancestors.length < MAX_PATH_LENGTH) queue.push({ value, node, ancestors });
    return node;
  }

  expireKeys();
  const root = describe(value, "", []);
  for (const { value, node, ancestors } of queue) {
    const hasNames = sizeOf(value) === undefined || types.isMap(value);
    const wanted = hasNames ? TREE_LIMITS.names : TREE_LIMITS.items;
    // A spent budget still leaves each value's count of members.
    const { members, total } = listMembers(value, Math.max(1, Math.min(wanted, budget)), "", "recent");
    isHuge ||= Math.min(total, wanted) > budget || (hasNames && total > wanted);
    const inner = [...ancestors, value];
    const shown = members.slice(0, budget).map(([key, member]) => describe(member, shortenKey(key), inner));
    budget -= shown.length;
    if (total > 0) Object.assign(node, { opens: true, members: { shown, total } });
  }
  return { root, tensors, isHuge };
}
