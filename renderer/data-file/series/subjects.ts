// What can be plotted over a run.
import { useEffect, useEffectEvent } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";
import { FILES, isAmongFiles, LAST_LOGGED } from "../../../app/protocol/folder-files.ts";
import { numberIn } from "../../../app/protocol/series.ts";
import { leafOf, type TreeNode } from "../tree/member-tree.ts";
import { type Plotted, updateSeries } from "./series-store.ts";

/** Where a training checkpoint keeps the model, beside the optimiser's state. */
const MODEL_GROUPS = ["model", "state_dict", "model_state_dict", "module", "net"];
const PROGRESS = /(loss|\blr|learning_rate|acc|accuracy|metric|score|epoch)$/;
const LOGGED = `${FILES}.trainer_state.json.${LAST_LOGGED}.`;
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

/** Undefined for a number that tells little of training, such as a config's or an optimiser's count for one parameter. */
function offeredNumber(member: Member): (Plotted & { readonly rank: number }) | undefined {
  const { name } = member;
  const plotted = plottedOf(member);
  if (!plotted?.isNumber) return undefined;
  if (name.startsWith(LOGGED))
    return { ...plotted, name: `${name.slice(LOGGED.length)}, as last logged`, rank: 0 };
  const depth = name.split(".").length;
  if (PROGRESS.test(name)) return { ...plotted, rank: depth };
  return isAmongFiles(member) || /\.\d+(\.|$)/.test(name) ? undefined : { ...plotted, rank: depth + 100 };
}

/** The whole model first, and then plain numbers: those that tell how training goes, and those nearest the top. */
export function offeredIn(members: readonly Member[]): Plotted[] {
  const has = (group: string): boolean =>
    members.some(({ name, view }) => view && name.startsWith(`${group}.`));
  // In a model's own file, "model" is just the part before the head.
  const hasState = members.some(({ name }) => /^(optim|opt\b|epoch$|(global_)?step$|iter)/.test(name));
  const model = hasState ? MODEL_GROUPS.find(has) : undefined;
  const numbers = members.flatMap((member) => offeredNumber(member) ?? []).sort((a, b) => a.rank - b.rank);
  return [...(model ? [ofGroup(model)] : []), EVERYTHING, ...numbers.slice(0, MOST_OFFERED_NUMBERS)];
}

/** Has the plot follow the tree. */
export function plotNode(fileId: number, { id, members, children }: TreeNode): void {
  const chosen = children ? ofGroup(id.slice("group ".length)) : plottedOf(members[0]);
  if (chosen) updateSeries(fileId, { chosen });
}

/** However a member comes to be inspected, the plot follows it. */
export function usePlotted(fileId: number, inspected: Member | undefined): void {
  const plot = useEffectEvent(() => inspected && plotNode(fileId, leafOf(inspected)));
  useEffect(() => void plot(), [inspected?.accessor]);
}
