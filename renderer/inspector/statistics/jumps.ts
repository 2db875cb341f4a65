import { create } from "zustand";
import { haveOneShape } from "../../../app/protocol/checkpoint-comparison.ts";
import { indexOf } from "../../../app/protocol/slicing.ts";
import { report } from "../editing/notices.tsx";
import { goTo } from "../go-to.ts";
import type { InspectionStore } from "../inspection.ts";
import { scan } from "../scanning/scan.ts";
import type { Watched } from "../shown.ts";

export type Target = "min" | "max" | "non-finite";

/** The search that a jump is waiting for. A window makes one at a time. */
export const useSearch = create<{ readonly controller?: AbortController; readonly progress?: number }>(
  () => ({}),
);

async function search(
  store: InspectionStore,
  { operand, title, version }: Watched,
  target: Target,
): Promise<string | void> {
  useSearch.getState().controller?.abort();
  const controller = new AbortController();
  const { signal } = controller;
  const options = { signal, version, onProgress: (progress: number) => useSearch.setState({ progress }) };
  const { slicing, selection } = store.getState();
  useSearch.setState({ controller }, true);
  try {
    const index =
      target === "non-finite"
        ? await scan("tensor/find-non-finite", { operand, after: indexOf(slicing, selection.focus) }, options)
        : (await scan("tensor/statistics", { operand }, options))[target]?.index;
    // The tensor may have been replaced by one of another shape meanwhile.
    if (signal.aborted || !haveOneShape(store.getState(), operand)) return;
    if (index) goTo(store, index);
    else return `${title} has no ${target === "non-finite" ? "NaN or infinity" : "finite element"}.`;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (useSearch.getState().controller === controller) useSearch.setState({}, true);
  }
}

/** Goes to an extreme of the whole tensor, or to the next non-finite element after the selected one. */
export function jumpTo(store: InspectionStore, tensor: Watched, target: Target): void {
  if (tensor.version !== undefined) void report(tensor, () => search(store, tensor, target));
}
