import { FileWarning, Save, Undo2, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { counted } from "../../../app/text/numbers.ts";
import { saveDataTab } from "../../documents/save-data-file.ts";
import { request } from "../../state/bridge.ts";
import type { DataTab } from "../../state/data-tab.ts";
import { attempt } from "../../state/store.ts";
import { Button } from "../../ui/button.tsx";
import { bytesText } from "../../ui/format.ts";
import "./patching.css";

interface EditControlsProps {
  readonly tab: DataTab;
}

/** It takes a second click, since it cannot be undone. */
function DiscardButton({ fileId, count }: { readonly fileId: number; readonly count: number }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const label = isAsking ? `Really discard ${counted(count, "edit")}?` : "Discard edits";
  return (
    <span onBlur={() => setAsking(false)}>
      <Button
        icon={Undo2}
        label={label}
        text={label}
        hint="Go back to the file as it is on disk"
        className={isAsking ? "outlined" : ""}
        onClick={() =>
          isAsking ? attempt(request("file/reload", { fileId, keepsEdits: false })) : setAsking(true)
        }
      />
    </span>
  );
}

/** A data tab's toolbar has these while there are edits, or a save is under way. */
export function EditControls({ tab: { file, edits, loaded } }: EditControlsProps): ReactNode {
  const { fileId } = file;
  if (edits?.saving) {
    const { label = "Saving", done = 0, total } = edits.saving.progress ?? {};
    return (
      <span role="status" aria-label="Saving" className="edit-controls">
        <span className="edit-count">
          {label}
          {done > 0 && `: ${bytesText(done)}`}
          {total !== undefined && ` of ${bytesText(total)}`}
        </span>
        <progress value={total && done} max={total} />
        <Button
          icon={X}
          label="Cancel saving"
          text="Cancel"
          onClick={() => attempt(request("file/cancel-save", { fileId }))}
        />
      </span>
    );
  }
  if (!edits?.count) return null;
  return (
    <span className="edit-controls">
      <span role="status" aria-label="Edits" className="edit-count">
        {counted(edits.count, "unsaved edit")}
      </span>
      <DiscardButton fileId={fileId} count={edits.count} />
      <Button
        icon={Save}
        label="Save as…"
        text="Save as…"
        hint="Write a copy of the file with these edits"
        shortcut="Ctrl+S"
        className="outlined"
        disabled={!loaded}
        onClick={() => attempt(saveDataTab(fileId))}
      />
    </span>
  );
}

/** A file with unsaved edits is not read again until the user says so. */
export function EditsBanner({ tab: { file, edits, status, loaded } }: EditControlsProps): ReactNode {
  if (edits?.count && !loaded && status.phase === "failed") {
    return (
      <div role="alert" className="banner warning">
        <FileWarning size={14} aria-hidden />
        <p>Your edits are kept until {file.name} can be read. Open in a notebook lists them as code.</p>
      </div>
    );
  }
  if (!edits?.isBehindDisk || edits.saving || status.phase !== "ready") return null;
  return (
    <div role="alert" className="banner warning">
      <FileWarning size={14} aria-hidden />
      <p>{file.name} has changed or gone on disk. This tab keeps the version that you have edited.</p>
      <button
        type="button"
        className="button outlined"
        title="Read the file again, and make the same edits in it"
        onClick={() => attempt(request("file/reload", { fileId: file.fileId, keepsEdits: true }))}
      >
        Reload and keep my edits
      </button>
    </div>
  );
}
