// What can be plotted over a run.
import type { Member } from "../../../app/protocol/data-file.ts";
import { numberIn } from "../../../app/protocol/series.ts";
import type { TreeNode } from "../tree/member-tree.ts";
import { type Plotted, updateSeries } from "./series-store.ts";

/** Where a training checkpoint keeps the model, beside the optimiser's state. */
const MODEL_GROUPS = ["model", "state_dict", "model_state_dict", "module", "net"];
const MOST_OFFERED_NUMBERS = 30;

const EVERYTHING: Plotted = { subject: { group: "" }, name: "All tensors" };

const ofGroup = (group: string): Plotted => ({ subject: { group }, name: group });

/** Undefined for a member such as a text. */
export function plottedOf(member: Member): Plotted | undefined {
  const { accessor, name } = member;
  const isNumber = member.view ? member.scalar !== undefined : numberIn(member) !== undefined;
  return member.view || isNumber
    ? { subject: { accessor }, name: name || "The tensor", isNumber }
    : undefined;
}

/** The whole model first, and then the numbers that lie nearest the top, such as the loss. */
export function offeredIn(members: readonly Member[]): Plotted[] {
  const has = (group: string): boolean =>
    members.some(({ name, view }) => view && name.startsWith(`${group}.`));
  // In a model's own file, "model" is just the part before the head.
  const hasState = members.some(({ name }) => /^(optim|opt\b|epoch$|(global_)?step$|iter)/.test(name));
  const model = hasState ? MODEL_GROUPS.find(has) : undefined;
  const depthOf = ({ name }: Plotted): number => name.split(".").length;
  const numbers = members
    .flatMap((member) => plottedOf(member) ?? [])
    .filter(({ isNumber }) => isNumber)
    .sort((a, b) => depthOf(a) - depthOf(b));
  return [...(model ? [ofGroup(model)] : []), EVERYTHING, ...numbers.slice(0, MOST_OFFERED_NUMBERS)];
}

/** Has the plot follow the tree. */
export function plotNode(fileId: number, { id, members, children }: TreeNode): void {
  const chosen = children ? ofGroup(id.slice("group ".length)) : plottedOf(members[0]);
  if (chosen) updateSeries(fileId, { chosen });
}
