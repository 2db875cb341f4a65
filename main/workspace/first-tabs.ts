import type { Opened } from "../../app/protocol/ipc.ts";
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

export function firstTabId({ files }: Pick<Opened, "files">): number | undefined {
  const first = files.at(0);
  return first && ("fileId" in first ? first.fileId : first.notebookId);
}

/**
 * Opens what a crash left and what the command line names; failing both, what was open at the last quit, or the tour.
 * Gives what went wrong.
 */
export async function openFirstTabs({ workspace, journal, userDataFolder, named }: Start): Promise<string[]> {
  const { sessions, folders, ...claimed } = claimJournals(journal.root);
  const problems = [
    ...claimed.explanations,
    ...claimed.problems,
    ...(await restoreSessions(workspace, sessions)),
  ];
  journal.adopt(folders);
  const isRestored = workspace.session.tabs.length > 0;
  if (isRestored && named.length === 0) return problems;

  const paths = named.length > 0 ? named : await readLastOpen(userDataFolder);
  const opened = await (paths.length > 0
    ? workspace.open(paths, named.length > 0)
    : workspace.create("tour"));
  workspace.activeId = firstTabId(opened) ?? workspace.activeId;
  return [...problems, ...opened.failures];
}
