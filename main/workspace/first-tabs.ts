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

async function reopen(workspace: Workspace, userDataFolder: string): Promise<Opened> {
  const { tabs, folder, options } = await readLastOpen(userDataFolder);
  if (folder !== undefined) await workspace.open([folder], { folders: "inFiles", isRecent: false });
  else if (tabs.length === 0) return workspace.create("tour");
  const opened = await workspace.open(tabs, { folders: "asTabs", isRecent: false });
  for (const file of opened.files)
    if ("fileId" in file) workspace.dataFile(file.fileId).options = options?.[file.path] ?? {};
  return opened;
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

  const opened = await (named.length > 0 ? workspace.open(named) : reopen(workspace, userDataFolder));
  workspace.activeId = firstTabId(opened) ?? workspace.activeId;
  return [...problems, ...opened.failures];
}
