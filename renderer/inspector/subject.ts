import type { ViewMetadata } from "../../app/protocol/view.ts";
import type { Subject, Tab } from "../notebook/tab.ts";
import { updateTab } from "../shell/store.ts";

export function inspect(notebookId: number, subject: Subject): void {
  updateTab(notebookId, (tab) => {
    tab.inspected = subject;
  });
}

/** What a subject is called, and the tensor that it stands for now, if any. */
export function resolveSubject(tab: Tab, subject: Subject): { title: string; view?: ViewMetadata } {
  if (subject.kind === "variable") {
    return {
      title: subject.name,
      view: tab.kernel.variables.find(({ name }) => name === subject.name)?.view,
    };
  }
  const cell = tab.notebook.cells.find(({ id }) => id === subject.cellId);
  const tensors = cell?.outputs.filter((output) => output.kind === "tensor") ?? [];
  return { title: `Result [${cell?.executionCount ?? " "}]`, view: tensors.at(subject.tensorIndex)?.view };
}
