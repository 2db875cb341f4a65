import type { ValueInfo } from "../../../protocol/kernel.ts";
import { MAX_LISTED_MEMBERS, type VariablePath } from "../../../protocol/variable-path.ts";
import { sizeOf } from "../../../torch/members.ts";
import type { Scope } from "../loading/scope.ts";
import { hasMembers, isPlainTensor, listMembers } from "./members.ts";
import { summarize } from "./summarize.ts";
import { valueAt } from "./survey.ts";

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
