import { shell } from "electron";
import { join } from "node:path";
import { setOfShard } from "../../app/formats/folder/lone-shard.ts";
import type { FOLDER_ROUTES } from "../../app/protocol/folder-routes.ts";
import type { HandlersOf, PayloadOf } from "../../app/protocol/requests.ts";
import { listFolder, resolveInFolder } from "./folder.ts";
import type { Workspace } from "./workspace.ts";

type Place = PayloadOf<(typeof FOLDER_ROUTES)["folder/list"]>;

export function folderHandlers(workspace: Workspace): HandlersOf<typeof FOLDER_ROUTES> {
  const startOf = ({ tabId, up = 0 }: Place): string =>
    join(tabId === undefined ? workspace.defaultFolder : workspace.tab(tabId).folder, "../".repeat(up));
  const pathOf = (place: Place): Promise<string> => resolveInFolder(startOf(place), place.path);
  return {
    "folder/list": async (place) => listFolder(await pathOf(place)),
    "folder/open": async (place) => workspace.open([await pathOf(place)], { folders: "asTabs" }),
    "folder/enter": async (place) =>
      workspace.open([await pathOf(place)], { folders: "inFiles", isRecent: false }),
    "folder/reveal": async (place) => shell.showItemInFolder(await pathOf(place)),
    "folder/open-set": ({ fileId }) => {
      const set = setOfShard(workspace.dataFile(fileId).path);
      if (!set) throw new Error("That file is not one of several shards.");
      return workspace.open([set.path], { folders: "asTabs" });
    },
    "folder/close": () => workspace.closeFolder(),
  };
}
