// The window's end of the language service, whose worker starts with the first question.
import { findTab, useWindow } from "../state/store.ts";
import type { CellAddress, LanguageService } from "./service/language-service.ts";
import type { Call, Reply } from "./service/worker.ts";
import ServiceWorker from "./service/worker.ts?worker";

type Question = Exclude<keyof LanguageService, "update" | "close">;
type AfterAddress<Name extends Question> =
  Parameters<LanguageService[Name]> extends [unknown, ...infer Rest] ? Rest : never;

let worker: Worker | undefined;
let lastId = 0;
const waiting = new Map<number, (answer: unknown) => void>();
/** By notebook, the text of each code cell as the worker has it, in order. */
const sent = new Map<number, ReadonlyMap<string, string>>();

function start(): Worker {
  const started = new ServiceWorker();
  started.addEventListener("message", ({ data: { id, answer } }: MessageEvent<Reply>) => {
    waiting.get(id)?.(answer);
    waiting.delete(id);
  });
  return started;
}

function send(method: keyof LanguageService, ...given: unknown[]): number {
  (worker ??= start()).postMessage({ id: ++lastId, method, given } satisfies Call);
  return lastId;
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
    send(
      "update",
      notebookId,
      [...code.keys()],
      new Map([...code].filter(([id, source]) => known?.get(id) !== source)),
    );
    sent.set(notebookId, code);
  }
  const id = send(question, { notebookId, cellId }, ...given);
  return new Promise((resolve) => waiting.set(id, resolve as (answer: unknown) => void));
}

useWindow.subscribe(() => {
  for (const notebookId of sent.keys()) {
    if (!findTab(notebookId) && sent.delete(notebookId)) send("close", notebookId);
  }
});
