import * as Menu from "@radix-ui/react-dropdown-menu";
import type { ReactNode } from "react";
import type { FolderEntry } from "../../app/protocol/folder-routes.ts";
import { request } from "../state/bridge.ts";
import { activeDataTab, attempt, useWindow } from "../state/store.ts";
import { compareWithEntry, enterFolder, openEntry, openEntryInNotebook } from "./entry-actions.ts";
import { pathIn, placeOf } from "./shown-folder.ts";

export interface MenuTarget {
  /** From the folder that is shown, so none for that folder itself. */
  readonly path: readonly string[];
  readonly kind: FolderEntry["kind"];
  readonly at: { readonly left: number; readonly top: number };
}

interface EntryMenuProps {
  readonly root: string;
  readonly target: MenuTarget;
  readonly onClose: () => void;
}

export function EntryMenu({ root, target: { path, kind, at }, onClose }: EntryMenuProps): ReactNode {
  const active = useWindow((state) => activeDataTab(state)?.file);
  const absolute = pathIn(root, path);
  const item = (label: string, action: () => Promise<unknown>): ReactNode => (
    <Menu.Item onSelect={() => attempt(action())}>
      <span className="row-name">{label}</span>
    </Menu.Item>
  );
  const isData = kind !== "notebook";
  return (
    <Menu.Root modal={false} open onOpenChange={onClose}>
      <Menu.Trigger
        style={{ position: "fixed", ...at }}
        tabIndex={-1}
        aria-label="File actions"
        aria-hidden
      />
      <Menu.Portal>
        <Menu.Content
          className="action-menu"
          align="start"
          onCloseAutoFocus={(event) => event.preventDefault()}
        >
          {item(kind === "folder" ? "Open as one tree" : "Open", () => openEntry(path))}
          {isData &&
            active &&
            active.path !== absolute &&
            item(`Compare with ${active.name}`, () => compareWithEntry(active.fileId, path))}
          {isData && item("Open in a notebook", () => openEntryInNotebook(path))}
          <Menu.Separator />
          {(kind === "folder" || kind === "model") &&
            path.length > 0 &&
            item("Show only this folder", () => enterFolder(path))}
          {item("Copy path", () => request("clipboard/write", { text: absolute }))}
          {item("Show in the file manager", () => request("folder/reveal", placeOf(path)))}
        </Menu.Content>
      </Menu.Portal>
    </Menu.Root>
  );
}
