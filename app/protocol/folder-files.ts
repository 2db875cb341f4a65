// How an inventory tells a folder's other files, such as a model's config and optimizer, from its own members.
import type { Inventory, Member } from "./data-file.ts";

/** Where those files are. They are listed and compared, but never saved. */
export const FILES = "__files__";
/** What a Hugging Face trainer_state.json gains: the latest number under each key of its log. */
export const LAST_LOGGED = "last_logged";
/** The extra that every folder has, even one with no other files. */
export const FOLDER_MARK = "a folder";

export const isFolder = ({ unlisted }: Inventory): boolean =>
  unlisted.some(({ name }) => name === `(${FOLDER_MARK})`);

/** Also for what describes such a member, as "(__files__.a.pt.w as stored)" does. */
export const isAmongFiles = ({ name }: Pick<Member, "name">): boolean =>
  /(^|[ (.])__files__(\.|$)/.test(name);
