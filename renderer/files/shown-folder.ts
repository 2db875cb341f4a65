// Which folder Files shows, and how a request names it.
import { create } from "zustand";
import type { Payload } from "../../app/protocol/ipc.ts";
import { activeDataTab, activeTab, useWindow, type WindowState } from "../state/store.ts";

export type Place = Payload<"folder/list">;

/** With no folder opened, Files stays at this one for as long as the active tab's file lies under it. */
export const useHeldFolder = create<{ readonly path?: string }>(() => ({}));

export const namesOf = (path: string): string[] => path.split("/").filter(Boolean);

export const parentOf = (path: string): string => `/${namesOf(path).slice(0, -1).join("/")}`;

export const pathIn = (folder: string, names: readonly string[]): string =>
  `/${[...namesOf(folder), ...names].join("/")}`;

/** The names that lead from a folder to a path, if that is under it. */
export function namesFrom(folder: string, path: string): string[] | undefined {
  const [above, all] = [namesOf(folder), namesOf(path)];
  return above.every((name, depth) => all[depth] === name) ? all.slice(above.length) : undefined;
}

const activeFolder = (state: WindowState): string | undefined =>
  (activeTab(state) ?? activeDataTab(state))?.file.folder.path;

/** The folder that the user has opened, or else one that holds the active tab's file. */
export function shownFolder(state: WindowState, held: string | undefined): string | undefined {
  const own = activeFolder(state);
  return state.folder?.path ?? (own && held && namesFrom(held, own) ? held : own);
}

/** For something under the folder that is shown. */
export function placeOf(path: readonly string[]): Place {
  const state = useWindow.getState();
  const [root, own] = [shownFolder(state, useHeldFolder.getState().path), activeFolder(state)];
  if (state.folder || !root || !own) return { path };
  return { tabId: state.activeId, up: namesFrom(root, own)?.length, path };
}

/** A tab that steps through a run moves from folder to folder, and Files then shows the one that holds them all. */
export function holdFolderOfRuns(): void {
  useWindow.subscribe((state, before) => {
    const [from, to] = [before, state].map((each) => activeDataTab(each)?.file.folder.path);
    if (state.activeId !== before.activeId || !from || !to || from === to) return;
    let path = shownFolder({ ...before, folder: undefined }, useHeldFolder.getState().path)!;
    while (!namesFrom(path, to)) path = parentOf(path);
    useHeldFolder.setState({ path });
  });
}
