import { type BrowserWindow, dialog, type OpenDialogOptions } from "electron";
import type { Payload } from "../../app/protocol/ipc.ts";

type Purpose = Payload<"file/choose">["purpose"];

const DIALOGS: Record<Purpose, OpenDialogOptions> = {
  open: { title: "Open Notebooks or Data Files", properties: ["openFile", "multiSelections"] },
  compare: { title: "Compare With", buttonLabel: "Compare", properties: ["openFile"] },
  folder: { title: "Open Folder", properties: ["openDirectory"] },
  tree: { title: "Open Folder as One Tree", properties: ["openDirectory"] },
  compareFolder: { title: "Compare With a Folder", buttonLabel: "Compare", properties: ["openDirectory"] },
};

/** The dialog has no filter, since a data file is known by its contents: model.pth.tar and weights open too. */
export async function chooseFiles(
  window: BrowserWindow,
  defaultPath: string,
  purpose: Purpose,
): Promise<string[]> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, { defaultPath, ...DIALOGS[purpose] });
  return canceled ? [] : filePaths;
}
