import { app, type BrowserWindow } from "electron";
import { setTimeout } from "node:timers/promises";
import type { Engine } from "../app/protocol/engine.ts";
import { sendEvent } from "./ipc/gateway.ts";
import type { Journal } from "./recovery/journal.ts";
import type { PageKeeper } from "./window/page-keeper.ts";
import { writeLastOpen } from "./workspace/last-open.ts";
import type { Workspace } from "./workspace/workspace.ts";

/** Ample for a worker that hears the stop flag. One that has not ended by then is in a call that blocks. */
const DEADLINE_MILLISECONDS = 3000;

export interface Running {
  readonly window: BrowserWindow;
  readonly engine: Engine;
  readonly workspace: Workspace;
  readonly journal: Journal;
  readonly keeper: PageKeeper;
}

/** Workers end first: one still inside the addon must not see the process torn down around it. */
async function quit(engine: Engine, workspace: Workspace): Promise<void> {
  const { session } = workspace;
  workspace.notebooks.forEach((notebook) => notebook.close());
  const ended = Promise.allSettled([engine.close()]).then(() => true);
  const inTime = Promise.race([ended, setTimeout(DEADLINE_MILLISECONDS, false)]);
  await Promise.allSettled([writeLastOpen(app.getPath("userData"), session)]);
  if (await inTime) app.quit();
  // Every orderly exit, `app.exit` and `process.exit` included, waits for the workers.
  else process.kill(process.pid, "SIGKILL");
}

/** Unsaved changes are asked about where there is someone to ask, and otherwise stay in the journal. */
export function guardQuitting({ window, engine, workspace, journal, keeper }: Running): void {
  window.on("close", (event) => {
    if (!workspace.hasUnsavedChanges || keeper.isHung) return;
    event.preventDefault();
    sendEvent(window.webContents, { kind: "command", command: "closeWindow" });
  });
  const settleJournal = (signal?: string): void => {
    const cutsRunShort = signal !== undefined && workspace.session.tabs.some(({ running }) => running);
    if (workspace.hasUnsavedChanges || cutsRunShort) journal.keep({ kind: "quit", signal });
    else journal.discard();
  };
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    process.on(signal, () => {
      settleJournal(signal);
      if (!window.isDestroyed()) window.destroy();
    });
  }
  app.once("will-quit", (event) => {
    event.preventDefault();
    settleJournal();
    void quit(engine, workspace);
  });
}
