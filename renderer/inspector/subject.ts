import { castDraft } from "immer";
import { pathCode } from "../../app/protocol/variable-path.ts";
import { findTensor } from "../notebook/outputs/find-tensor.ts";
import type { Subject, Tab } from "../notebook/tab.ts";
import { updateTab } from "../shell/store.ts";
import { findVariable } from "../variables/find-variable.ts";
import type { Shown } from "./shown.ts";

export function inspect(notebookId: number, subject: Subject): void {
  updateTab(notebookId, (tab) => {
    tab.inspected = castDraft(subject);
  });
}

/** What a subject is called, and the tensor that it stands for now, if any. */
export function resolveSubject(tab: Tab, subject: Subject): { title: string; shown?: Shown } {
  const { notebookId } = tab.file;
  if (subject.kind === "variable") {
    const { path } = subject;
    const title = pathCode(path);
    const found = findVariable(tab, path);
    return {
      title,
      shown: found && { title, code: title, operand: found.view, columns: found.columns, notebookId, path },
    };
  }
  const cell = tab.notebook.cells.find(({ id }) => id === subject.cellId);
  const title = pathCode([`Result [${cell?.executionCount ?? " "}]`, ...subject.keys]);
  const found = cell && findTensor(cell.outputs, subject.index, subject.keys);
  // An edit to an image's copy would never reach the user's tensor.
  const editor = found?.isCopy ? {} : { notebookId };
  return { title, shown: found && { title, operand: found.view, columns: found.columns, ...editor } };
}
