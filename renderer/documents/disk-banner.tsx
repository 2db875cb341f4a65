import { FileWarning } from "lucide-react";
import { type ReactNode, useState } from "react";
import { activeTab, attempt, useWindow } from "../state/store.ts";
import { hasEdits } from "../state/tab.ts";
import { saveTab } from "./document-actions.ts";
import { loadFromDisk, useUnreadable } from "./follow-disk.ts";

/** Says what another program has done to the active notebook's file, unless the notebook could simply follow it. */
export function DiskBanner(): ReactNode {
  const file = useWindow((state) => activeTab(state)?.file);
  const isEdited = useWindow((state) => state.tabs.some((tab) => tab.file === file && hasEdits(tab)));
  const unreadable = useUnreadable();
  const [dismissed, setDismissed] = useState<readonly object[]>([]);
  if (!file?.disk || dismissed.includes(file.disk)) return null;

  const { notebookId, name, disk } = file;
  const damage = disk.kind === "changed" ? unreadable[disk.digest] : undefined;
  if (disk.kind === "changed" && !damage && !isEdited) return null;
  const choice = (label: string, hint: string, onClick: () => void): ReactNode => (
    <button type="button" className="button outlined" title={hint} onClick={onClick}>
      {label}
    </button>
  );
  return (
    <div role="alert" className="banner warning">
      <FileWarning size={14} aria-hidden />
      <p>
        {disk.kind === "deleted"
          ? `${name} has been deleted or moved. Its text is still here.`
          : damage
            ? `Another program has changed ${name}, and it cannot be read. ${damage}`
            : `Another program has changed ${name}, and you have unsaved changes.`}
      </p>
      {disk.kind === "deleted" &&
        choice("Save it again", "Write the file anew", () => attempt(saveTab(notebookId, false)))}
      {disk.kind === "changed" &&
        !damage &&
        choice(
          "Discard mine",
          "Show the file’s text and keep the variables. This can be undone",
          () => void loadFromDisk(notebookId, true),
        )}
      {choice("Save as…", "Write this text to another file", () => attempt(saveTab(notebookId, true)))}
      {choice(
        disk.kind === "deleted" ? "Dismiss" : "Keep mine",
        "Go on with this text, and leave the disk as it is",
        () => setDismissed([...dismissed, disk]),
      )}
    </div>
  );
}
