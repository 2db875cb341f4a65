import type { Member, TensorMember } from "../../../app/protocol/data-file.ts";
import { isComplex, isFloating } from "../../../app/protocol/dtype.ts";
import { NON_FINITE, type NonFiniteKind } from "../../inspector/non-finite.ts";
import { isData } from "./member-tree.ts";
import type { Find } from "./use-statistics.ts";

/** The first -Inf would be that of the first mask. */
const KINDS = NON_FINITE.filter(({ tone }) => tone !== "masked");

/** The earliest member that is known to hold a kind of non-finite element. */
export interface Fault {
  readonly kind: NonFiniteKind;
  readonly member: TensorMember;
  /** Of the members before it: those still to be read, and those that cannot be. With neither, it is the first. */
  readonly pendingCount: number;
  readonly failedCount: number;
}

/** In the members' order. Attributes are passed over, since a fill value is often NaN. */
export function firstFaults(members: readonly Member[], find: Find): Fault[] {
  const faults: Fault[] = [];
  let [pendingCount, failedCount] = [0, 0];
  for (const member of members) {
    if (faults.length === KINDS.length) break;
    if (member.isAttribute && !isData(member)) continue;
    if (!member.view) failedCount += Number(member.isUnread ?? false);
    if (!member.view || !(isFloating(member.view.dtype) || isComplex(member.view.dtype))) continue;
    const finding = find(member.accessor);
    if (!finding || finding.isStale) pendingCount++;
    else if (!finding.value) failedCount++;
    else {
      for (const kind of KINDS) {
        if (finding.value[kind.count] > 0 && !faults.some((fault) => fault.kind === kind))
          faults.push({ kind, member, pendingCount, failedCount });
      }
    }
  }
  return faults;
}

/** Up to the last part that is a number: `layers.5` of `layers.5.fc1`. */
const layerOf = ({ name }: Member): string => /^.*[._]\d+(?=[._]|$)/.exec(name)?.[0] ?? name;

/** For members whose order within a layer is unknown. A fault spreads, so it likely began where it has the least share. */
export function likelySource(fault: Fault, members: readonly Member[], find: Find): Fault {
  const layer = layerOf(fault.member);
  let [source, least] = [fault.member, Infinity];
  for (const member of members) {
    if (!member.view || !isData(member) || !member.name.startsWith(layer) || layerOf(member) !== layer)
      continue;
    const finding = find(member.accessor);
    if (!finding?.value || finding.isStale) continue;
    const { value } = finding;
    const share = value[fault.kind.count] / (value.count - value.negativeInfinityCount);
    if (share > 0 && share < least) [source, least] = [member, share];
  }
  return { ...fault, member: source };
}
