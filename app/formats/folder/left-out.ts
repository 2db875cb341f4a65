// No format has a place for the `__files__` of a loaded folder, so a save names them.
import { FILES } from "../../protocol/folder-files.ts";
import { warnOfLeftOut } from "../losses.ts";
import { filesOf, visitMembers } from "../members.ts";
import { isAnyFolderRead } from "./read.ts";

export function warnOfOtherFiles(value: unknown): void {
  if (!isAnyFolderRead()) return;
  const files: string[] = [];
  visitMembers(value, {
    repeats: "first",
    onLeaf: () => {},
    onContainer(name, container) {
      for (const [, held] of filesOf(container))
        for (const file of Object.keys(held as object)) files.push(name ? `${name}/${file}` : file);
    },
  });
  warnOfLeftOut(files, `which the folder holds apart from its data, in ${FILES}`);
}
