// A new notebook that has each whole file in a variable, so that a member can be changed and all of it saved.
import type { DataFile, Member } from "../../app/protocol/data-file.ts";
import { literal } from "../../app/protocol/plain-text.ts";
import { addNotebookFor, codeForNotebook } from "../documents/load-code.ts";
import { hasUnsavedEdits } from "../documents/save-data-file.ts";
import { setSource } from "../state/cell-actions.ts";
import { loadCodeOf } from "../state/data-tab.ts";
import { runCell } from "../state/run-actions.ts";
import { activateTab, findTab, useWindow } from "../state/store.ts";

/** The lines that load a file and pick its member, and the last variable that they declare. */
function loading(file: DataFile, member: Member | undefined, suffix = ""): [lines: string[], name: string] {
  const whole = `data${suffix}`;
  const load = `const ${whole} = ${loadCodeOf(file)};`;
  // An accessor in parentheses names data that `torch.load` skips.
  if (!member?.accessor || member.accessor.startsWith("(")) return [[load], whole];
  const name = `${member.view ? "tensor" : "value"}${suffix}`;
  return [[load, `const ${name} = ${whole}${member.accessor};`], name];
}

async function runInNewNotebook(lines: readonly string[]): Promise<void> {
  const code = lines.join("\n");
  const notebookId = await addNotebookFor(code);
  const [{ id: cellId }] = findTab(notebookId)!.notebook.cells;
  setSource(notebookId, cellId, await codeForNotebook(notebookId, code));
  runCell(notebookId, cellId);
  activateTab(notebookId);
}

export function openInNotebook(file: DataFile, member?: Member): Promise<void> {
  return runInNewNotebook(loading(file, member).flat());
}

/** For a table that is read by another call than `torch.load`. Its edits are of its matrix, which then comes too. */
export function openCodeInNotebook(call: string): Promise<void> {
  const edited = useWindow
    .getState()
    .dataTabs.filter((tab) => hasUnsavedEdits(tab) && call.includes(literal(tab.file.path)));
  const matrices = edited.map(({ file }) => `const matrix = ${loadCodeOf(file)};`);
  return runInNewNotebook([`const data = ${call};`, ...matrices, edited.length > 0 ? "matrix" : "data"]);
}

/** `a` and `b` are the members of the selected row, of which either file may lack its own. */
export function openPairInNotebook(fileA: DataFile, fileB: DataFile, a?: Member, b?: Member): Promise<void> {
  const [linesA, nameA] = loading(fileA, a, "A");
  const [linesB, nameB] = loading(fileB, b, "B");
  return runInNewNotebook([...linesA, ...linesB, `({ ${nameA}, ${nameB} })`]);
}
