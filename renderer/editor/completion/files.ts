import { languages } from "monaco-editor/editor.js";
import prettyBytes from "pretty-bytes";
import { request } from "../../state/bridge.ts";
import { type Item, labelOf, type Site, spelling } from "./site.ts";

const { CompletionItemKind: Kind } = languages;

/** Only the notebook's folder and those inside it can be listed. */
export async function filesAt(site: Site, typed: string): Promise<Item[]> {
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  if (folder.startsWith("/")) return [];
  const path = folder.split("/").filter((name) => name !== "" && name !== ".");
  const listing = await request("folder/list", { tabId: site.cell.notebookId, path }).catch(() => undefined);
  const range = { ...site.found.range, start: site.found.range.start + folder.length };
  return (listing?.entries ?? []).map(({ name, kind, bytes }) => {
    const isFolder = kind === "folder";
    return {
      label: { label: labelOf(name), description: isFolder ? undefined : prettyBytes(bytes) },
      kind: isFolder ? Kind.Folder : Kind.File,
      ...spelling({ ...site, found: { ...site.found, range } }, isFolder ? `${name}/` : name),
      command: isFolder ? { id: "editor.action.triggerSuggest", title: "List the folder" } : undefined,
    };
  });
}
