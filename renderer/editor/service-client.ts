// The window's end of the language service, whose worker starts with the first question.
import type { Failure } from "../../app/protocol/failure.ts";
import { findTab, useWindow } from "../state/store.ts";
import { PageWorker } from "../state/worker.ts";
import type { CellAddress, LanguageService } from "./service/language-service.ts";
import ServiceWorker from "./service/worker.ts?worker";

type Question = Exclude<keyof LanguageService, "update" | "close">;
type AfterAddress<Name extends Question> =
  Parameters<LanguageService[Name]> extends [unknown, ...infer Rest] ? Rest : never;

const worker = new PageWorker<LanguageService>(() => new ServiceWorker());
/** By notebook, the text of each code cell as the worker has it, in order. */
const sent = new Map<number, ReadonlyMap<string, string>>();

/** Undefined if the checker fails, as on code that is nested too deeply. The cell can still be edited and run. */
function send(method: keyof LanguageService, ...given: unknown[]): Promise<unknown> {
  return worker
    .call(method, ...(given as Parameters<LanguageService[typeof method]>))
    .catch((error: Failure) => {
      if (error.code === "ENDED") sent.clear();
      console.error(error);
    });
}

export function codeOf(notebookId: number): Map<string, string> {
  const cells = findTab(notebookId)?.notebook.cells ?? [];
  return new Map(cells.filter(({ type }) => type === "code").map(({ id, source }) => [id, source]));
}

export function isSameCode(
  a: ReadonlyMap<string, string>,
  b: ReadonlyMap<string, string> | undefined,
): boolean {
  if (a.size !== b?.size) return false;
  const others = [...b];
  return [...a].every(([id, source], index) => others[index][0] === id && others[index][1] === source);
}

/** `text` is what the cell's editor holds, whose line ends may differ from the file's. */
export function ask<Name extends Question>(
  { notebookId, cellId }: CellAddress,
  text: string,
  question: Name,
  ...given: AfterAddress<Name>
): Promise<ReturnType<LanguageService[Name]> | undefined> {
  const [code, known] = [codeOf(notebookId), sent.get(notebookId)];
  if (code.has(cellId)) code.set(cellId, text);
  if (!isSameCode(code, known)) {
    void send(
      "update",
      notebookId,
      [...code.keys()],
      new Map([...code].filter(([id, source]) => known?.get(id) !== source)),
    );
    sent.set(notebookId, code);
  }
  return send(question, { notebookId, cellId }, ...given) as Promise<
    ReturnType<LanguageService[Name]> | undefined
  >;
}

useWindow.subscribe(() => {
  for (const notebookId of sent.keys()) {
    if (!findTab(notebookId) && sent.delete(notebookId)) void send("close", notebookId);
  }
});
