// Edits of a data file go to the engine, and main asks the user whatever they need.
import { type BrowserWindow, dialog } from "electron";
import { extname } from "node:path";
import { codeOf } from "../../app/protocol/failure.ts";
import type { Caveat, Outcome, WINDOW_EDIT_ROUTES } from "../../app/protocol/file-edits.ts";
import type { HandlersOf } from "../../app/protocol/requests.ts";
import type { Services } from "../ipc/window-handlers.ts";
import { chooseSavePath } from "../notebooks/dialogs.ts";

async function agrees(window: BrowserWindow, { message, detail }: Caveat, verb: string): Promise<boolean> {
  const { response } = await dialog.showMessageBox(window, {
    type: "warning",
    message,
    detail,
    buttons: [`${verb} Anyway`, "Cancel"],
    defaultId: 1,
    cancelId: 1,
  });
  return response === 0;
}

export function editHandlers(services: Services): HandlersOf<typeof WINDOW_EDIT_ROUTES> {
  const { window, engine, workspace, journal, settings } = services;
  /** An edit that waits for the user's answer holds back those that were typed after it. */
  let lastEdit: Promise<unknown> = Promise.resolve();

  /** The journal has the edits before the window hears that they are made. */
  const noteEdits = async (fileId: number): Promise<void> => {
    const edits = await engine.request("file/edits", { fileId });
    workspace.dataFile(fileId).edits = edits;
    journal.writeText();
  };
  /** Null if the user does not agree. */
  const change = async <Result>(
    fileId: number,
    verb: string,
    ask: (isAgreed: boolean) => Promise<Outcome<Result>>,
  ): Promise<Result | null> => {
    let outcome = await ask(false);
    if (outcome.caveat && (await agrees(window, outcome.caveat, verb))) outcome = await ask(true);
    if (outcome.caveat) return null;
    await noteEdits(fileId);
    return outcome.result;
  };

  return {
    "file/value-text": (payload) => engine.request("file/value-text", payload),
    "file/edits": (payload) => engine.request("file/edits", payload),
    "file/cancel-save": (payload) => engine.request("file/cancel-save", payload),
    "file/reload": async (payload) => {
      await engine.request("file/reload", payload);
      await noteEdits(payload.fileId);
    },
    "file/edit": (payload) => {
      const edited = lastEdit.then(() =>
        change(payload.fileId, "Edit", (isAgreed) => engine.request("file/edit", { ...payload, isAgreed })),
      );
      lastEdit = edited.catch(() => undefined);
      return edited;
    },
    "file/save": async ({ fileId }) => {
      await lastEdit;
      const { suggestedPath, extensions } = await engine.request("file/plan-save", { fileId });
      const title = extensions.length > 0 ? "Save the edited file" : "Save the edited files as a new folder";
      const path = await chooseSavePath(window, suggestedPath, extensions, { title });
      if (path === undefined) return false;
      const document = workspace.dataFile(fileId);
      const before = document.path;
      try {
        await lastEdit;
        const saved = await change(fileId, "Save", (isAgreed) =>
          engine.request("file/save", { fileId, path, isAgreed }),
        );
        if (saved === null) return false;
        settings.addRecent([saved]);
        // A table's reading options mean nothing in another format.
        if (extname(saved) !== extname(before)) {
          document.options = {};
          await document.follow();
        }
        return true;
      } catch (error) {
        if (codeOf(error) === "STOPPED") return false;
        throw error;
      }
    },
  };
}
