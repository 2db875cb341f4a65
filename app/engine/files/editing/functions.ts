// What a file's worker does for `FileEdits`. Their code is loaded at the first edit.
import { warn } from "../../../formats/io/progress.ts";
import { syncInPieces } from "../../../formats/io/replace-file.ts";
import type { Member } from "../../../protocol/data-file.ts";
import type { EditRequest, FileEdit, Outcome, SavePlan } from "../../../protocol/file-edits.ts";
import type { Change, FileEditor } from "./editor.ts";
import { loadedFile } from "./loaded-file.ts";

let editor: FileEditor;

/** Comes before the others. From now on the file's bytes are held, as they are at this moment. */
export async function startEditing(): Promise<void> {
  editor = new (await import("./editor.ts")).FileEditor({ ...loadedFile });
}

export const valueText = (accessor: string): string => editor.valueText(accessor);

export const edit = (request: EditRequest): Outcome<Change> => editor.edit(request);

export function replay(edits: readonly FileEdit[], isUnexpected: boolean): Member[] {
  if (isUnexpected)
    warn(
      "the file has changed since these edits were made. They are made again in it, so check them before you save",
    );
  return editor.replay(edits);
}

export const planSave = (): SavePlan => editor.saver.plan(editor.targets);

export function save(path: string, isAgreed: boolean): Outcome<string> {
  syncInPieces();
  return editor.saver.save(editor.targets, path, isAgreed);
}
