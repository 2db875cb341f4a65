import { describeTensor } from "../../../display/describe-tensor.ts";
import type { EditTarget } from "../../../protocol/edits.ts";
import type {
  DescribedTensor,
  DescribedValue,
  Variable,
  Watch,
  ValueInfo,
} from "../../../protocol/kernel.ts";
import {
  GRADIENT,
  pathCode,
  type VariablePath,
  MAX_LISTED_MEMBERS,
} from "../../../protocol/variable-path.ts";
import type { ViewMetadata } from "../../../protocol/view.ts";
import { sizeOf } from "../../../torch/members.ts";
import type { Tensor } from "../../../torch/tensor.ts";
import type { Scope } from "../loading/scope.ts";
import { hasMembers, isPlainTensor, type MemberPage, listMembers, memberAt, moduleFacts } from "./members.ts";
import { summarize } from "./summarize.ts";

/** The search for tensors that nobody has opened goes breadth first, within these bounds. */
const SEARCH = { depth: 4, membersOfEach: 64, membersInAll: 1000 };

type Found = readonly [path: VariablePath, value: unknown];

/** An imported type has no value, nor has a module's name that is yet to be set. */
export function unlessItFails<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

export function valueAt(scope: Scope, [name, ...keys]: VariablePath): unknown {
  const binding = scope.declared().find(([declared]) => declared === name)?.[1];
  return unlessItFails(() => keys.reduce(memberAt, binding?.value));
}

function search(variables: readonly Found[]): Found[] {
  const queue = [...variables];
  const seen = new Set<unknown>();
  let budget = SEARCH.membersInAll;
  for (const [path, value] of queue) {
    if (budget <= 0 || path.length > SEARCH.depth) break;
    if (!hasMembers(value) || ArrayBuffer.isView(value) || seen.has(value)) continue;
    seen.add(value);
    const members = unlessItFails(() => listMembers(value, SEARCH.membersOfEach, "", "any"))?.members ?? [];
    budget -= members.length;
    for (const [key, member] of members) if (Object(member) === member) queue.push([[...path, key], member]);
  }
  return queue.slice(variables.length);
}

/** Describes the variables as far in as the window looks, and gives the tensors that it has described. */
export function survey(scope: Scope, watch: Watch): { variables: Variable[]; tensors: Tensor[] } {
  const counts = new Map(watch.opened.map(({ path, count }) => [pathCode(path), count]));
  const tensors: Tensor[] = [];

  function asTensor(value: unknown): DescribedTensor | undefined {
    if (!isPlainTensor(value)) return undefined;
    tensors.push(value);
    // A view of a stale storage has no description.
    return unlessItFails(() => describeTensor(value));
  }

  /** An open member whose name fails the filter is kept, after the others, since a match may lie inside it. */
  function list(path: VariablePath, value: object, count: number): MemberPage {
    const { members, total } = listMembers(value, count, watch.filter, "recent");
    if (watch.filter === "") return { members, total };
    const listed = new Set(members.map(([key]) => pathCode([...path, key])));
    const kept = watch.opened.flatMap(({ path: open }): MemberPage["members"] => {
      const [key, code] = [open.at(-1)!, pathCode(open)];
      const isLeftOut =
        open.length === path.length + 1 && code === pathCode([...path, key]) && !listed.has(code);
      const member = isLeftOut && memberAt(value, key);
      return hasMembers(member) ? [[key, member]] : [];
    });
    return { members: [...members, ...kept], total: total + kept.length };
  }

  function describe(path: VariablePath, value: unknown): DescribedValue {
    const facts = { summary: summarize(value), ...unlessItFails(() => moduleFacts(value)) };
    if (!hasMembers(value)) return { ...facts, ...asTensor(value) };
    const described = { ...facts, opens: true };
    const count = counts.get(pathCode(path));
    const listing = count && unlessItFails(() => list(path, value, count));
    if (!listing) return described;
    const shown = listing.members.map(([key, member]) => ({ key, ...describe([...path, key], member) }));
    return { ...described, members: { shown, total: listing.total } };
  }

  const roots = scope
    .declared()
    .flatMap(([name, binding]) => unlessItFails((): Found[] => [[[name], binding.value]]) ?? []);
  const { inspected } = watch;
  const inside = search(roots);
  if (inspected && inspected.length > 1) inside.push([inspected, valueAt(scope, inspected)]);
  // The inspector leads back from a gradient to its tensor.
  const owner =
    inspected?.at(-1) === GRADIENT &&
    inspected.length > 2 &&
    (inspected.slice(0, -1) as unknown as VariablePath);
  if (owner) inside.push([owner, valueAt(scope, owner)]);
  const nestedByName = new Map<string, NonNullable<Variable["nested"]>[number][]>();
  for (const [path, value] of inside) {
    const tensor = asTensor(value);
    if (!tensor) continue;
    if (!nestedByName.has(path[0])) nestedByName.set(path[0], []);
    nestedByName.get(path[0])!.push({ path, ...tensor });
  }
  const variables = roots.map(([path, value]): Variable => {
    const [name] = path;
    const nested = nestedByName.get(name);
    return { name, ...describe(path, value), ...(nested && { nested }) };
  });
  return { variables, tensors };
}

/** Where an edit goes: a variable's tensor of this moment, provided that the indices and values still suit it. */
export function presentView(scope: Scope, { view, path }: EditTarget): ViewMetadata {
  if (!path) return view;
  const value = valueAt(scope, path);
  // One that has only grown still has every index.
  const holdsIndices = (sizes: readonly number[]): boolean =>
    sizes.length === view.shape.length && sizes.every((size, dimension) => size >= view.shape[dimension]);
  if (isPlainTensor(value) && value.dtype === view.dtype && holdsIndices(value.sizes)) return value.cdata;
  throw new Error(
    `${pathCode(path)} no longer holds a tensor of that shape and type, so nothing was changed.`,
  );
}

export function valueInfo(scope: Scope, path: VariablePath): ValueInfo | null {
  const value = valueAt(scope, path);
  if (value === undefined) return null;
  const summary = summarize(value);
  if (isPlainTensor(value)) return { summary, shape: [...value.shape], properties: [] };
  if (!hasMembers(value) || sizeOf(value) !== undefined) return { summary, properties: [] };
  const { members } = listMembers(value, MAX_LISTED_MEMBERS, "", "recent");
  const properties = members.map(([name, member]) => ({ name: name as string, summary: summarize(member) }));
  return { summary, properties };
}
