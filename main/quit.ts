import { app } from "electron";
import { setTimeout } from "node:timers/promises";
import { cancelExports } from "./exports/exports.ts";
import { writeLastOpen } from "./workspace/last-open.ts";
import type { Workspace } from "./workspace/workspace.ts";

/** Ample for a worker that hears the stop flag. One that has not ended by then is in a call that blocks. */
const DEADLINE_MILLISECONDS = 3000;

async function quit(workspace: Workspace): Promise<void> {
  const ended = Promise.allSettled([workspace.endWorkers(), cancelExports()]).then(() => true);
  const inTime = Promise.race([ended, setTimeout(DEADLINE_MILLISECONDS, false)]);
  await Promise.allSettled([writeLastOpen(app.getPath("userData"), workspace.paths)]);
  if (await inTime) app.quit();
  // Every orderly exit, `app.exit` and `process.exit` included, waits for the workers.
  else process.kill(process.pid, "SIGKILL");
}

/** Workers end first: one still inside the addon must not see the process torn down around it. */
export function endWorkersBeforeQuitting(workspace: Workspace): void {
  app.once("will-quit", (event) => {
    event.preventDefault();
    void quit(workspace);
  });
}
