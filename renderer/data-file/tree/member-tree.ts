import type { Member } from "../../../app/protocol/data-file.ts";
import { isAmongFiles } from "../../../app/protocol/folder-files.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { naturalOrder } from "../../../app/text/natural-order.ts";
import { listedBytes } from "../stored-form.ts";
import type { TreeRow } from "../../ui/tree.tsx";

/** The rest of a name with more parts than this is one part, which bounds the depth of every walk. */
const DEEPEST = 32;

export interface TreeNode {
  /** A member's accessor, or "group" and a group's full name. */
  readonly id: string;
  readonly label: string;
  /** Itself, or everything under it. */
  readonly members: readonly Member[];
  /** Undefined for a member. */
  readonly children?: readonly TreeNode[];
  readonly elementCount: number;
  readonly bytes: number;
}

export interface MemberRow extends TreeRow {
  readonly node: TreeNode;
}

/** A group's sums leave out attributes, of which a fill value is often NaN. A folder's other files count. */
export const isData = (member: Member): boolean =>
  member.view !== undefined &&
  (!member.isAttribute || (isAmongFiles(member) && !member.name.includes(".__attributes__.")));

export function leafOf(member: Member, label = member.name): TreeNode {
  const { accessor, view } = member;
  return {
    id: accessor,
    label,
    members: [member],
    elementCount: view ? elementCount(view.shape) : 0,
    bytes: member.view ? listedBytes(member) : 0,
  };
}

function groupOf(name: string, label: string, children: readonly TreeNode[]): TreeNode {
  if (children.length === 1) return { ...children[0], label: `${label}.${children[0].label}` };
  const data = children.filter(({ members }) => members.some(isData));
  return {
    id: `group ${name}`,
    label,
    children,
    members: children.flatMap(({ members }) => members),
    elementCount: data.reduce((sum, child) => sum + child.elementCount, 0),
    bytes: data.reduce((sum, child) => sum + child.bytes, 0),
  };
}

/** The members' names share their first `start` characters. */
function nodesOf(members: readonly Member[], start: number, depth: number): TreeNode[] {
  if (members.length === 1) return [leafOf(members[0], members[0].name.slice(start))];
  const parts: { label: string; inside: Member[]; isGroup: boolean }[] = [];
  const groups = new Map<string, Member[]>();
  for (const member of members) {
    const dot = depth < DEEPEST ? member.name.indexOf(".", start) : -1;
    const label = member.name.slice(start, dot < 0 ? undefined : dot);
    const group = dot < 0 ? undefined : groups.get(label);
    if (group) group.push(member);
    else parts.push({ label, inside: [member], isGroup: dot >= 0 });
    if (!group && dot >= 0) groups.set(label, parts.at(-1)!.inside);
  }
  return parts
    .sort((a, b) => naturalOrder(a.label, b.label))
    .map(({ label, inside, isGroup }) => {
      if (!isGroup) return leafOf(inside[0], label);
      const end = start + label.length;
      return groupOf(inside[0].name.slice(0, end), label, nodesOf(inside, end + 1, depth + 1));
    });
}

/** Groups names at their dots, in natural order. A group of one is joined to what it holds. */
export function buildTree(members: readonly Member[]): TreeNode[] {
  return nodesOf(members, 0, 0);
}

/** The parameter that a part of an optimiser's state belongs to, unless the group above it says so. */
export function parameterOf({ label, members, children }: TreeNode): string | undefined {
  const [{ parameter }] = members;
  if (!children) return label.includes(".") ? parameter : undefined;
  return members.every((member) => member.parameter === parameter) ? parameter : undefined;
}

/** The ids that the groups around a member may have. */
export function groupsAround({ name }: Member): string[] {
  const parts = name.split(".", DEEPEST);
  return parts.map((_, last) => `group ${parts.slice(0, last + 1).join(".")}`);
}

export function inNaturalOrder(members: readonly Member[]): Member[] {
  return buildTree(members).flatMap((node) => node.members);
}

export function rowsOf(
  tree: readonly TreeNode[],
  isExpanded: (group: TreeNode) => boolean,
  reversed = false,
): MemberRow[] {
  const rows: MemberRow[] = [];
  const add = (nodes: readonly TreeNode[], depth: number): void => {
    for (const node of reversed ? nodes.toReversed() : nodes) {
      const row = {
        id: node.id,
        node,
        depth,
        isExpanded: node.children && isExpanded(node),
      };
      rows.push(row);
      if (row.isExpanded) add(node.children!, depth + 1);
    }
  };
  add(tree, 0);
  return rows;
}
