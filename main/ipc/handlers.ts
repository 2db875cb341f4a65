import { clipboard, shell } from "electron";
import type { KernelClient } from "../../app/engine/kernel-client.ts";
import { type Engine, READING_ROUTES } from "../../app/protocol/engine.ts";
import { exportPicture, exportValues } from "../exports.ts";
import { dataPathFrom } from "../notebooks/data-path.ts";
import { askToSave } from "../notebooks/dialogs.ts";
import { saveNotebook } from "../notebooks/save.ts";
import { chooseFiles } from "../workspace/choose-files.ts";
import type { DataDocument } from "../workspace/data-document.ts";
import { editHandlers } from "../workspace/edit-handlers.ts";
import { folderHandlers } from "../workspace/folder-handlers.ts";
import type { Handlers } from "./gateway.ts";
import { type Services, windowHandlers } from "./window-handlers.ts";

type ReadingRoute = keyof typeof READING_ROUTES;

function forwardingTo(engine: Engine): Pick<Handlers, ReadingRoute> {
  const names = Object.keys(READING_ROUTES) as ReadingRoute[];
  const entries = names.map((name) => [name, (payload: never) => engine.request(name, payload)]);
  return Object.fromEntries(entries) as Pick<Handlers, ReadingRoute>;
}

export function createHandlers(services: Services): Handlers {
  const { window, engine, workspace, settings } = services;
  const kernelOf = (notebookId: number): KernelClient => workspace.get(notebookId).host.kernel;
  const folderOf = (tabId: number | undefined): string =>
    tabId === undefined ? workspace.defaultFolder : workspace.tab(tabId).folder;
  const readingOf = (fileId: number): Pick<DataDocument, "path" | "options"> => {
    const { path, options } = workspace.dataFile(fileId);
    return { path, options };
  };

  return {
    ...windowHandlers(services),
    ...forwardingTo(engine),
    ...editHandlers(services),
    "link/open": ({ url }) => shell.openExternal(url),

    "notebook/new": ({ template, fileId }) => workspace.create(template, fileId),
    "notebook/name-data-file": ({ notebookId, fileId }) =>
      dataPathFrom(workspace.get(notebookId).folder, workspace.dataFile(fileId).path),
    "notebook/save": async ({ notebookId, text, chooseName }) => {
      const document = workspace.get(notebookId);
      const before = document.file?.path;
      const saved = await saveNotebook(window, workspace, document, text, chooseName);
      if (document.file && document.file.path !== before) settings.addRecent([document.file.path]);
      return saved;
    },
    "notebook/change": ({ notebookId, change }) => workspace.get(notebookId).takeChange(change),
    "notebook/read-disk": ({ notebookId }) => workspace.get(notebookId).offerDiskText(),
    "notebook/accept-disk": ({ notebookId, digest }) => workspace.get(notebookId).acceptDiskText(digest),

    "file/choose": async ({ purpose, tabId }) =>
      workspace.open(await chooseFiles(window, folderOf(tabId), purpose), {
        folders: purpose === "open" || purpose === "folder" ? undefined : "asTabs",
      }),
    "file/follow": ({ fileId }) => workspace.dataFile(fileId).follow(),
    "file/set-options": async ({ fileId, options }) => {
      const document = workspace.dataFile(fileId);
      if (document.modified) throw new Error("This file has unsaved edits. Save or discard them first.");
      document.options = options;
      await document.follow();
      return document.describe();
    },
    "table/rows": (payload) => engine.request("table/rows", { ...payload, ...readingOf(payload.fileId) }),
    "table/lines": (payload) => engine.request("table/lines", { ...payload, ...readingOf(payload.fileId) }),
    "series/show": (payload) => engine.request("series/show", payload),
    "series/measure": (payload) => engine.request("series/measure", payload),
    "tab/ask-to-save": ({ tabIds }) => askToSave(window, ...tabIds.map((tabId) => workspace.nameOf(tabId))),
    "tab/close": ({ tabId }) => workspace.close(tabId),

    ...folderHandlers(workspace),

    "kernel/start": ({ notebookId }) => workspace.get(notebookId).startKernel(),
    "kernel/run": ({ notebookId, runs }) => workspace.get(notebookId).host.run(runs),
    "kernel/stop": ({ notebookId, ...rest }) => kernelOf(notebookId).request("kernel/stop", rest),
    "kernel/release-outputs": ({ notebookId, ...rest }) =>
      kernelOf(notebookId).request("kernel/release-outputs", rest),
    "kernel/watch": ({ notebookId, ...rest }) => kernelOf(notebookId).request("kernel/watch", rest),
    "kernel/value-info": ({ notebookId, ...rest }) => kernelOf(notebookId).request("kernel/value-info", rest),
    "kernel/edit": ({ notebookId, ...rest }) => kernelOf(notebookId).request("kernel/edit", rest),

    "values/read-clipboard": (target) =>
      engine.request("values/read-pasted", { ...target, text: clipboard.readText() }),
    "clipboard/write": ({ text }) => clipboard.writeText(text),

    "export/values": (payload) => exportValues(window, engine, folderOf(payload.tabId), payload),
    "export/picture": (payload) => exportPicture(window, folderOf(payload.tabId), payload),
  };
}
