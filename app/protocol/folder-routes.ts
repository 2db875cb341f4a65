// What the window may ask about folders: the one that Files shows, and those that open as one tab.
import { z } from "zod";
import type { Opened } from "./ipc.ts";
import { route } from "./requests.ts";

export interface FolderEntry {
  readonly name: string;
  /** A store is a folder that opens only as one data file. A model opens so too, and also lists its files. */
  readonly kind: "folder" | "notebook" | "file" | "store" | "model";
  readonly bytes: number;
}

export interface FolderListing {
  readonly entries: readonly FolderEntry[];
  readonly omittedCount: number;
}

const tabId = z.int().nonnegative();

const place = {
  /** It starts at this tab's folder, or else at the one that the user has opened. */
  tabId: tabId.optional(),
  /** How many folders above that one it starts instead. */
  up: z.int().min(0).max(256).optional(),
  /** The names that lead from there. */
  path: z
    .array(z.string().regex(/^(?!\.\.?$)[^/\0]{1,255}$/, "expected the name of one file or folder"))
    .max(64)
    .readonly(),
};

export const FOLDER_ROUTES = {
  "folder/list": route(place).returns<FolderListing>(),
  /** Gives a file a tab, and a folder too. */
  "folder/open": route(place).returns<Opened>(),
  /** Makes it the folder that the user has opened. */
  "folder/enter": route(place).returns<Opened>(),
  /** In the system's file manager. */
  "folder/reveal": route(place).returns(),
  /** Opens all the shards of the checkpoint that a tab has one of. */
  "folder/open-set": route({ fileId: tabId }).returns<Opened>(),
  "folder/close": route({}).returns(),
};
