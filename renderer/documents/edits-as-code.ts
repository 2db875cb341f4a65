// Code that loads a file would miss the edits that its tab has not saved, so they go along as assignments.
import type { DataFile } from "../../app/protocol/data-file.ts";
import { type FileEdit, valuesFrom } from "../../app/protocol/file-edits.ts";
import { request } from "../state/bridge.ts";
import { loadCodeOf } from "../state/data-tab.ts";
import { useWindow } from "../state/store.ts";
import { hasUnsavedEdits } from "./save-data-file.ts";
import { editCode } from "./tensor-code.ts";

const MAP_LOOKUP = /\.get\(("(?:[^"\\]|\\.)*"|[^"()]*)\)$/;

function statementOf(variable: string, edit: FileEdit): string {
  const member = variable + edit.accessor;
  if (edit.kind === "write") {
    // A parameter takes a write only through a view that is not tracked.
    const target = edit.isTracked ? `${member}.detach()` : member;
    return `${editCode(target, edit, { picks: edit.picks, values: valuesFrom(edit.values, edit.dtype) })};`;
  }
  const key = MAP_LOOKUP.exec(member);
  return key ? `${member.slice(0, key.index)}.set(${key[1]}, ${edit.code});` : `${member} = ${edit.code};`;
}

async function withEditsOf(file: DataFile, code: string, spareName: string): Promise<string> {
  const load = loadCodeOf(file);
  const edits = await request("file/edits", { fileId: file.fileId });
  const lines = code.split("\n");
  const first = lines.findIndex((line) => line.includes(load));
  const declared = /^const (\w+) = /.exec(lines[first]);
  const isWhole = declared && lines[first] === `${declared[0]}${load};`;
  const variable = isWhole ? declared[1] : spareName;
  const [before, after] = isWhole ? [lines.slice(0, first), lines.slice(first + 1)] : [[], lines];
  return [
    ...before,
    `const ${variable} = ${load};`,
    "// The edits that the file's tab had not saved",
    ...edits.map((edit) => statementOf(variable, edit)),
    ...after.map((line) => line.split(load).join(variable)),
  ].join("\n");
}

export async function withUnsavedEdits(code: string): Promise<string> {
  const { dataTabs } = useWindow.getState();
  const edited = dataTabs.filter((tab) => hasUnsavedEdits(tab) && code.includes(loadCodeOf(tab.file)));
  let result = code;
  for (const [index, { file }] of edited.entries())
    result = await withEditsOf(file, result, `editedFile${index > 0 ? index + 1 : ""}`);
  return result;
}
