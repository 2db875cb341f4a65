// What the user has opened in each notebook's variables, which the kernel has to be told.
import { useEffect } from "react";
import { create } from "zustand";
import type { Watch } from "../../app/protocol/kernel.ts";
import {
  MAX_LISTED_MEMBERS,
  MAX_OPENED,
  pathCode,
  type VariablePath,
} from "../../app/protocol/variable-path.ts";
import { request } from "../state/bridge.ts";
import { findTab, useWindow } from "../state/store.ts";

export const PAGE_MEMBERS = 100;

export type TreeState = Omit<Watch, "inspected">;

const UNTOUCHED: TreeState = { opened: [], filter: "" };

const useTrees = create<Record<number, TreeState | undefined>>(() => ({}));

function change(notebookId: number, update: (tree: TreeState) => Partial<TreeState>): void {
  useTrees.setState(({ [notebookId]: tree = UNTOUCHED }) => ({ [notebookId]: { ...tree, ...update(tree) } }));
}

export function setFilter(notebookId: number, filter: string): void {
  change(notebookId, () => ({ filter }));
}

/** Lists the first `count` members of a value. With none, it is closed. */
export function showMembers(notebookId: number, path: VariablePath, count: number): void {
  change(notebookId, ({ opened }) => {
    const others = opened.filter((open) => pathCode(open.path) !== pathCode(path));
    const entry = { path, count: Math.min(count, MAX_LISTED_MEMBERS) };
    return { opened: count === 0 ? others : [...others, entry].slice(-MAX_OPENED) };
  });
}

/** A notebook's tree, of which its kernel is kept informed. */
export function useTree(notebookId: number): TreeState {
  const tree = useTrees((trees) => trees[notebookId] ?? UNTOUCHED);
  const isReady = useWindow((state) => findTab(notebookId, state)?.kernel.phase === "ready");
  const inspected = useWindow((state) => {
    const subject = findTab(notebookId, state)?.inspected;
    return subject?.kind === "variable" && subject.path.length > 1 ? subject.path : undefined;
  });
  useEffect(() => {
    // A request to a busy kernel slows its loops, so none is sent while nothing is open or inspected.
    if (!isReady || (tree === UNTOUCHED && !inspected)) return;
    const watch = { opened: tree.opened, filter: tree.filter.trim(), inspected };
    // It fails only when the kernel has ended, and the next one is told afresh.
    request("kernel/watch", { notebookId, watch }).catch(() => undefined);
  }, [notebookId, tree, inspected, isReady]);
  return tree;
}
