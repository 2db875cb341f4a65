import { create } from "zustand";
import { DEFAULT_SETTINGS, type Settings } from "../../app/protocol/settings.ts";
import { request } from "./bridge.ts";
import { attempt } from "./store.ts";
import { showOpened } from "./tab-actions.ts";

/** Main owns these, and says when they change. */
export const useSettings = create<Settings>(() => DEFAULT_SETTINGS);

export function openRecent(path: string): void {
  attempt(request("settings/open-recent", { path }).then(showOpened));
}

export function splitPath(path: string): { name: string; folder: string } {
  const end = path.lastIndexOf("/");
  return { name: path.slice(end + 1) || path, folder: path.slice(0, Math.max(1, end)) };
}
