import { useMemo, useState } from "react";
import type { Member } from "../../../app/protocol/data-file.ts";
import { isAmongFiles } from "../../../app/protocol/folder-files.ts";
import type { Sort } from "../table/row-table.tsx";
import { columnOf, sortLeaves } from "./columns.ts";
import { buildTree, groupsAround, leafOf, type MemberRow, rowsOf, type TreeNode } from "./member-tree.ts";
import type { Find } from "./use-statistics.ts";

/**
 * A file with up to this many members opens fully expanded. In a larger one, only groups with over half of them are.
 */
const MOST_EXPANDED_MEMBERS = 60;

interface Expansion {
  /** For the groups that have not been toggled. Undefined until the user has expanded or collapsed them all. */
  readonly all?: boolean;
  readonly toggled: ReadonlyMap<string, boolean>;
}

const UNTOUCHED: Expansion = { toggled: new Map() };

const MOST_EXPANDED_VALUES = 20;

/** These start closed: a folder's other files, a tensor's attributes, and a long list of plain values. */
const isAside = ({ label, members }: TreeNode): boolean =>
  isAmongFiles({ name: label }) ||
  label.endsWith(".__attributes__") ||
  (members.length > MOST_EXPANDED_VALUES && members.every(({ name, view }) => !view && /\.\d+$/.test(name)));

interface TreeRows {
  readonly rows: readonly MemberRow[];
  /** Those that the rows stand for, in closed groups too. */
  readonly listed: () => Member[];
  /** Opens the groups around it. */
  readonly uncover: (member: Member) => void;
  readonly toggle: (row: MemberRow) => void;
  readonly expandAll: (all: boolean) => void;
}

/**
 * Sorted by name, the rows are a tree. Sorted by anything else, they are one list, so that the extreme of the whole
 * file comes first.
 */
export function useTreeRows(matches: readonly Member[], query: string, sort: Sort, find: Find): TreeRows {
  // A search opens every group that holds a match, and leaves the tree as it found it.
  const [browsing, setBrowsing] = useState(UNTOUCHED);
  const [searching, setSearching] = useState({ query, expansion: UNTOUCHED });
  const isSearch = query.trim() !== "";
  const expansion = !isSearch ? browsing : searching.query === query ? searching.expansion : UNTOUCHED;
  const setExpansion = (next: Expansion): void =>
    isSearch ? setSearching({ query, expansion: next }) : setBrowsing(next);

  const { keyOf, isScanned } = columnOf(sort);
  const isTree = keyOf === undefined;
  const nodes = useMemo(
    () => (isTree ? buildTree(matches) : matches.map((member) => leafOf(member))),
    [matches, isTree],
  );
  const findForSort = isScanned ? find : undefined;
  const ownCount = useMemo(() => matches.filter((member) => !isAmongFiles(member)).length, [matches]);
  const mostInClosedGroup = ownCount <= MOST_EXPANDED_MEMBERS ? 0 : ownCount / 2;
  const rows = useMemo(() => {
    const { all, toggled } = expansion;
    return rowsOf(
      isTree ? nodes : sortLeaves(nodes, sort, (id) => findForSort?.(id)?.value),
      (group) =>
        toggled.get(group.id) ??
        all ??
        (isSearch || (group.members.length > mostInClosedGroup && !isAside(group))),
      isTree && sort.direction === "descending",
    );
  }, [nodes, isTree, sort, findForSort, expansion, isSearch, mostInClosedGroup]);

  return {
    rows,
    listed: () => rows.flatMap(({ node, isExpanded }) => (isExpanded ? [] : node.members)),
    uncover: (member) => {
      const opened = groupsAround(member).map((id) => [id, true] as const);
      setExpansion({ ...expansion, toggled: new Map([...expansion.toggled, ...opened]) });
    },
    toggle: ({ id, isExpanded }) =>
      setExpansion({ ...expansion, toggled: new Map(expansion.toggled).set(id, !isExpanded) }),
    expandAll: (all) => setExpansion({ ...UNTOUCHED, all }),
  };
}
