import type { Member } from "../data-file.ts";
import { isWeight } from "./wrappers.ts";

/** Whether a writer sorted the names as text, at least within each element type, as safetensors' own does. */
function isSortedAsText(members: readonly Member[]): boolean {
  const latest = new Map<string, string>();
  return members.every(({ name, view }) => {
    const before = latest.get(view!.dtype) ?? "";
    latest.set(view!.dtype, name);
    return before <= name;
  });
}

/** As the file has them. Names that were sorted as text have lost their order, so there layer 2 goes before layer 10. */
export function inFileOrder(members: readonly Member[]): readonly Member[] {
  const weights = members.filter(isWeight);
  if (!isSortedAsText(weights)) return members;
  const keyed = weights.map((member) => ({
    member,
    key: member.name.replace(/\d+/g, (digits) => digits.padStart(20, "0")),
  }));
  keyed.sort((x, y) => Number(x.key > y.key) - Number(x.key < y.key));
  let place = 0;
  return members.map((member) => (isWeight(member) ? keyed[place++].member : member));
}
