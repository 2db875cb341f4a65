import { starIsMatmul, withStarChoice } from "../../app/notebook/notebook.ts";
import { findTab, updateTab } from "../state/store.ts";

/** Says whether an ambiguous `*` is the matrix product in this notebook, or an error. It is saved with the notebook. */
export function chooseStar(notebookId: number, isMatmul: boolean): void {
  const metadata = findTab(notebookId)?.notebook.metadata;
  if (!metadata || starIsMatmul(metadata) === isMatmul) return;
  updateTab(notebookId, (draft) => {
    draft.notebook.metadata = withStarChoice(metadata, isMatmul);
    draft.revision++;
  });
}
