import type { FILE_EDIT_ROUTES } from "../../../protocol/file-edits.ts";
import type { HandlersOf } from "../../../protocol/requests.ts";
import type { FileEdits } from "./file-edits.ts";

export function fileEditHandlers(
  editsOf: (fileId: number) => FileEdits,
): HandlersOf<typeof FILE_EDIT_ROUTES> {
  return {
    "file/value-text": ({ fileId, accessor }) => editsOf(fileId).valueText(accessor),
    "file/edit": ({ fileId, ...request }) => editsOf(fileId).edit(request),
    "file/edits": ({ fileId }) => editsOf(fileId).log,
    "file/restore-edits": ({ fileId, edits }) => editsOf(fileId).restore(edits),
    "file/reload": ({ fileId, keepsEdits }) => editsOf(fileId).reload(keepsEdits),
    "file/plan-save": ({ fileId }) => editsOf(fileId).planSave(),
    "file/save": ({ fileId, path, isAgreed }) => editsOf(fileId).save(path, isAgreed),
    "file/cancel-save": ({ fileId }) => editsOf(fileId).cancelSave(),
  };
}
