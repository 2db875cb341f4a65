import type { WindowEvent } from "../../app/protocol/ipc.ts";
import { receiveDataFileEvent } from "../data-file/data-actions.ts";
import { receiveRun } from "../data-file/series/series-store.ts";
import { receiveFileState } from "../documents/follow-disk.ts";
import { addTabs, openRecent, showOpened } from "../documents/open-tabs.ts";
import { reportChanges } from "../documents/report-changes.ts";
import { holdFolderOfRuns } from "../files/shown-folder.ts";
import { request } from "../state/bridge.ts";
import { runCommand } from "../state/commands.ts";
import { receiveKernelEvent } from "../state/kernel-inbox.ts";
import { keepTabsWithWork } from "../documents/preview.ts";
import { useSettings } from "../state/settings.ts";
import { activateTab, showProblem, tabIds } from "../state/store.ts";

function receive(message: WindowEvent): void {
  switch (message.kind) {
    case "command":
      return runCommand(message.command);
    case "data-file":
      return receiveDataFileEvent(message.fileId, message.event, message.file);
    case "series":
      return receiveRun(message.fileId, message.run);
    case "kernel":
      return receiveKernelEvent(message.notebookId, message);
    case "notebook-file":
      return receiveFileState(message.file);
    case "open-recent":
      return openRecent(message.path);
    case "opened":
      return showOpened(message.opened);
    case "problem":
      return showProblem(message.message);
    case "settings":
      return useSettings.setState(message.settings);
  }
}

/** Takes the tabs from main, which has kept them if this page follows another, and listens from then on. */
export async function startWindow(): Promise<void> {
  let early: WindowEvent[] | undefined = [];
  window.kindling.onEvent((message) => (early ? early.push(message) : receive(message)));
  reportChanges();
  keepTabsWithWork();
  holdFolderOfRuns();
  const { activeId, settings, ...opened } = await request("window/start", {});
  useSettings.setState(settings);
  addTabs(opened);
  const first = tabIds().find((id) => id === activeId) ?? tabIds().at(0);
  if (first !== undefined) activateTab(first);
  early.forEach(receive);
  early = undefined;
}
