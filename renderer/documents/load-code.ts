// The `torch.load` that the window writes into a notebook, whose path starts at that notebook's folder.
import { replaceLoadedPaths } from "../../app/notebook/load-paths.ts";
import type { DataFile } from "../../app/protocol/data-file.ts";
import type { SavedNotebook } from "../../app/protocol/ipc.ts";
import { literal } from "../../app/protocol/plain-text.ts";
import { request } from "../state/bridge.ts";
import { setSource } from "../state/cell-actions.ts";
import { findTab, showProblem, useWindow } from "../state/store.ts";
import { withUnsavedEdits } from "./edits-as-code.ts";
import { addTabs, idOf } from "./open-tabs.ts";

/** The path in a call of `torch.load` or `torch.readTable`, as `literal` spells it but without the quotes. */
const LOADED_PATH = /(?<=\btorch\.(?:load|readTable)\(")(?:[^"\\\n]|\\.)+(?=")/g;

const spelled = (path: string): string => literal(path).slice(1, -1);
const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);

/** The open files that `code` loads, and then the others, of which it may load a neighbour. */
function filesFor(code: string): DataFile[] {
  const paths = code.match(LOADED_PATH) ?? [];
  const files = useWindow.getState().dataTabs.map(({ file }) => file);
  const loaded = paths.flatMap((path) => files.filter((file) => spelled(file.path) === path));
  const near = files.filter((file) => paths.some((path) => path.startsWith(spelled(folderOf(file.path)))));
  return [...new Set([...loaded, ...near])];
}

/** Adds an empty notebook, which works near the first file that `code` loads, if any. */
export async function addNotebookFor(code: string): Promise<number> {
  const opened = await request("notebook/new", { template: "empty", fileId: filesFor(code).at(0)?.fileId });
  addTabs(opened);
  return idOf(opened.files[0]);
}

/** Folders that hold a file, each by its absolute path and as a notebook that calls the file `name` would call it. */
function folderNames(path: string, name: string): [absolute: string, named: string][] {
  const [absolute, named] = [folderOf(path), folderOf(name)];
  if (path.endsWith(`/${name}`) && named !== "") return [[path.slice(0, -name.length), ""]];
  // The steps of a run lie in folders side by side.
  const [parent, namedParent] = [absolute, named].map((folder) => folderOf(folder.slice(0, -1)));
  const isSameFolder = absolute.slice(parent.length) === named.slice(namedParent.length);
  const hasParent = parent.length > 1 && (named === "" || isSameFolder);
  return hasParent
    ? [
        [absolute, named],
        [parent, named === "" ? "../" : namedParent],
      ]
    : [[absolute, named]];
}

/** A data tab's code has absolute paths, which this gives as the notebook should name them. It adds unsaved edits. */
export async function codeForNotebook(notebookId: number, given: string): Promise<string> {
  const code = await withUnsavedEdits(given);
  const names = await Promise.all(
    filesFor(code).map(async ({ fileId, path }) =>
      folderNames(path, await request("notebook/name-data-file", { notebookId, fileId })),
    ),
  );
  const folders = names.flat().map((pair) => pair.map(spelled));
  folders.sort(([a], [b]) => b.length - a.length);
  return code.replace(LOADED_PATH, (path) => {
    const folder = folders.find(([absolute]) => path.startsWith(absolute));
    // A leading tilde would stand for the home folder.
    return folder ? (folder[1] + path.slice(folder[0].length)).replace(/^~/, "./~") : path;
  });
}

/** Keeps the paths in `torch.load` leading to their files once the notebook is in another folder. Gives whether any cell changed. */
export function movePaths(notebookId: number, moved: SavedNotebook["movedPaths"]): boolean {
  const literals = new Map(moved.map(({ from, to }) => [from, literal(to)]));
  let hasChanged = false;
  for (const { id, type, source } of findTab(notebookId)?.notebook.cells ?? []) {
    const next = replaceLoadedPaths(source, (path) => literals.get(path));
    if (type !== "code" || next === source) continue;
    setSource(notebookId, id, next);
    hasChanged = true;
  }
  if (hasChanged) {
    const changes = moved.map(({ from, to }) => `${literal(from)} is now ${literal(to)}`);
    showProblem(`The notebook is in another folder, so in torch.load, ${changes.join(", and ")}.`);
  }
  return hasChanged;
}
