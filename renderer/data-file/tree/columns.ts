import type { Statistics } from "../../../app/protocol/scans.ts";
import { MARK_LABELS, NON_FINITE } from "../../inspector/non-finite.ts";
import { listedType } from "../stored-form.ts";
import type { Column, Sort } from "../table/row-table.tsx";
import type { TreeNode } from "./member-tree.ts";

type Key = number | bigint | string | null | undefined;

interface MemberColumn extends Column {
  /** What a tensor is sorted by. Names have none: they are sorted within their groups. */
  readonly keyOf?: (leaf: TreeNode, statistics: Statistics | undefined) => Key;
  readonly isScanned?: boolean;
}

function statistic(
  title: string,
  least: number,
  hint: string,
  read: (found: Statistics) => Key,
): MemberColumn {
  const keyOf = (_: TreeNode, statistics: Statistics | undefined): Key => statistics && read(statistics);
  return { title, hint, least, isNumeric: true, isScanned: true, keyOf };
}

export const MEMBER_COLUMNS: readonly MemberColumn[] = [
  { title: "Name" },
  {
    title: "Shape",
    // Padded, so that the order of the text is that of the sizes.
    keyOf: ({ members }) => members[0].view?.shape.map((size) => String(size).padStart(16)).join(),
  },
  { title: "Type", keyOf: ({ members: [first] }) => first.view && listedType(first) },
  { title: "Elements", isNumeric: true, keyOf: ({ elementCount }) => elementCount },
  { title: "Bytes", isNumeric: true, keyOf: ({ bytes }) => bytes },
  // First, so that a small window shows them. The other statistics look healthy whatever these count.
  ...NON_FINITE.map(({ mark, count, value }) =>
    statistic(MARK_LABELS[mark], 0, `Elements that are ${value}`, (found) => found[count]),
  ),
  statistic("Min", 68, "Of the finite elements", ({ min }) => min?.value),
  statistic("Max", 68, "Of the finite elements", ({ max }) => max?.value),
  statistic("Mean", 68, "Of the finite elements", ({ mean }) => mean),
  statistic("Std", 68, "Of the finite elements, as torch.std", ({ deviation }) => deviation),
  statistic("Zeros", 0, "Elements that are exactly zero", ({ zeroCount }) => zeroCount),
];

export const BY_NAME: Sort = { title: "Name", direction: "ascending" };

/** No column has it. Every member has the same key, and so keeps its place. */
const FILE_ORDER: MemberColumn = { title: "File order", keyOf: () => null };

export const IN_FILE_ORDER: Sort = { title: FILE_ORDER.title, direction: "ascending" };

export function columnOf(sort: Sort): MemberColumn {
  return MEMBER_COLUMNS.find(({ title }) => title === sort.title) ?? FILE_ORDER;
}

/** Equal ones keep their order. Plain values, and tensors whose statistic is not known, come last either way. */
export function sortLeaves(
  leaves: readonly TreeNode[],
  sort: Sort,
  statisticsOf: (id: string) => Statistics | undefined,
): TreeNode[] {
  const { keyOf } = columnOf(sort);
  const sign = sort.direction === "ascending" ? 1 : -1;
  return leaves
    .map((leaf) => ({ leaf, key: leaf.members[0].view && keyOf?.(leaf, statisticsOf(leaf.id)) }))
    .sort(({ key: a }, { key: b }) =>
      a == null || b == null ? Number(a == null) - Number(b == null) : sign * (Number(a > b) - Number(a < b)),
    )
    .map(({ leaf }) => leaf);
}
