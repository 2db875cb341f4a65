import { claimJournals } from "../recovery/claim.ts";
import type { Journal } from "../recovery/journal.ts";
import { readLastOpen } from "./last-open.ts";
import { restoreSessions } from "./restore.ts";
import type { Workspace } from "./workspace.ts";

interface Start {
  readonly workspace: Workspace;
  readonly journal: Journal;
  readonly userDataFolder: string;
  readonly named: readonly string[];
}

/**
 * Opens what a crash left and what the command line names; failing both, what was open at the last quit, or the tour.
 * Gives what went wrong.
 */
export async function openFirstTabs({ workspace, journal, userDataFolder, named }: Start): Promise<string[]> {
  const { sessions, folders, problems } = claimJournals(journal.root);
  problems.push(...(await restoreSessions(workspace, sessions)));
  journal.adopt(folders);
  const isRestored = workspace.session.tabs.length > 0;
  if (isRestored && named.length === 0) return problems;

  const paths = named.length > 0 ? named : await readLastOpen(userDataFolder);
  const opened = await (paths.length > 0
    ? workspace.open(paths, named.length > 0)
    : workspace.create("tour"));
  const first = opened.files.at(0);
  if (first) workspace.activeId = "fileId" in first ? first.fileId : first.notebookId;
  return [...problems, ...opened.failures];
}
