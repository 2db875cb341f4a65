import { app, type BrowserWindow, dialog } from "electron";
import { join } from "node:path";
import { namedFiles } from "./command-line.ts";
import { errorMessage } from "./error-message.ts";
import { openGateway, sendEvent } from "./ipc/gateway.ts";
import { createHandlers } from "./ipc/handlers.ts";
import { endWorkersBeforeQuitting } from "./quit.ts";
import { installMenu } from "./window/menu.ts";
import { declarePageScheme, PAGE_URL, servePage } from "./window/page-protocol.ts";
import { createWindow } from "./window/window.ts";
import { readLastOpen } from "./workspace/last-open.ts";
import { Workspace } from "./workspace/workspace.ts";

/** This file runs as dist/main/main.js. */
const root = join(import.meta.dirname, "../..");

/** The renderer holds the unsaved text, so it is the one to ask about it, save it and then close. */
function guardUnsavedChanges(window: BrowserWindow, workspace: Workspace): void {
  const page = window.webContents;
  window.on("close", (event) => {
    if (!workspace.notebooks.some(({ modified }) => modified)) return;
    event.preventDefault();
    sendEvent(page, { kind: "command", command: "closeWindow" });
  });
  // With the page gone there is nobody to ask. One that was killed, as by Ctrl+C in a terminal, is not wanted back.
  page.on("render-process-gone", (_event, { reason }) => {
    for (const document of workspace.notebooks) document.modified = false;
    if (reason === "crashed" || reason === "oom") page.reload();
    else app.quit();
  });
}

async function start(): Promise<void> {
  const named = namedFiles(process.argv, process.cwd(), process.defaultApp === true);
  const paths = named.length > 0 ? named : await readLastOpen(app.getPath("userData"));

  servePage(join(root, "dist/renderer"));
  installMenu((command) => sendEvent(page, { kind: "command", command }));
  const window = createWindow(join(root, "dist/preload/preload.cjs"));
  const page = window.webContents;
  const workspace = new Workspace({
    paths,
    tourPath: join(root, "examples/tour.ipynb"),
    onEvent: (event) => sendEvent(page, event),
  });
  openGateway(page, createHandlers(window, workspace), (dropped) => workspace.open(dropped));
  guardUnsavedChanges(window, workspace);
  endWorkersBeforeQuitting(workspace);
  void window.loadURL(PAGE_URL);
}

declarePageScheme();
// Not awaited: Electron is ready only after this module has finished loading.
app
  .whenReady()
  .then(start)
  .catch((error: unknown) => {
    console.error(error);
    dialog.showErrorBox("Kindling could not start", errorMessage(error));
    app.exit(1);
  });
