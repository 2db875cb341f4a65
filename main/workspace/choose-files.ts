import { type BrowserWindow, dialog } from "electron";
import type { Payload } from "../../app/protocol/ipc.ts";

/** The dialog has no filter, since a data file is known by its contents: model.pth.tar and weights open too. */
export async function chooseFiles(
  window: BrowserWindow,
  defaultPath: string,
  purpose: Payload<"file/choose">["purpose"],
): Promise<string[]> {
  const { canceled, filePaths } = await dialog.showOpenDialog(
    window,
    purpose === "open"
      ? { defaultPath, title: "Open Notebooks or Data Files", properties: ["openFile", "multiSelections"] }
      : { defaultPath, title: "Compare With", buttonLabel: "Compare", properties: ["openFile"] },
  );
  return canceled ? [] : filePaths;
}
