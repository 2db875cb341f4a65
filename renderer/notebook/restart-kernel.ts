import { storePictures } from "../plots/store-pictures.ts";
import { startKernel } from "../state/run-actions.ts";
import { findTab } from "../state/store.ts";

const PICTURE_MILLISECONDS = 2000;

/** Plots first get their pictures, unless that takes long. */
export async function restartKernel(notebookId: number): Promise<void> {
  await Promise.race([
    storePictures(notebookId),
    new Promise((resolve) => setTimeout(resolve, PICTURE_MILLISECONDS)),
  ]);
  if (findTab(notebookId)) startKernel(notebookId);
}
