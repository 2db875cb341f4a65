import { create } from "zustand";
import { visible } from "../../app/protocol/plain-text.ts";
import { DEFAULT_SETTINGS, type Settings } from "../../app/protocol/settings.ts";

/** Main owns these, and says when they change. */
export const useSettings = create<Settings>(() => DEFAULT_SETTINGS);

/** A path's file name and folder, made safe to display. */
export function splitPath(written: string): { name: string; folder: string } {
  const path = visible(written);
  const end = path.lastIndexOf("/");
  return { name: path.slice(end + 1) || path, folder: path.slice(0, Math.max(1, end)) };
}
