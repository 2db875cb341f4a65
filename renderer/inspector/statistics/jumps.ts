import { create } from "zustand";
import { haveOneShape } from "../../../app/protocol/checkpoint-comparison.ts";
import { indexOf, positionOf, type Slicing } from "../../../app/protocol/slicing.ts";
import { scan } from "../../scanning/scan.ts";
import type { Watched } from "../../state/shown.ts";
import { withNotice } from "../editing/notices.tsx";
import type { InspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import { chosenAmong, type Part, partsOf } from "./use-scopes.ts";

export type Target = "min" | "max" | "non-finite";

/** The search that a jump is waiting for. A window makes one at a time. */
export const useSearch = create<{ readonly controller?: AbortController; readonly progress?: number }>(
  () => ({}),
);

/** `found` is an index in the stack of `slicing`, or without one in the tensor itself. */
export function indexInTensor(slicing: Slicing | undefined, found: readonly number[]): readonly number[] {
  const [layer, row, column] = found;
  return slicing ? indexOf(slicing, { layer, row, column }) : found;
}

async function search(
  store: InspectionStore,
  { operand, title, version }: Watched,
  target: Target,
  followsStatistics: boolean,
): Promise<string | void> {
  useSearch.getState().controller?.abort();
  const controller = new AbortController();
  const { signal } = controller;
  const options = { signal, version, onProgress: (progress: number) => useSearch.setState({ progress }) };
  const { slicing, selection, scope } = store.getState();
  const parts = partsOf(operand, slicing, selection);
  // The search for a NaN covers the whole tensor, unless the user has chosen a column of the statistics.
  const isNarrowed =
    followsStatistics && (target !== "non-finite" || parts.some(({ name }) => name === scope));
  const chosen = isNarrowed ? chosenAmong(parts, scope) : undefined;
  const part: Part = chosen && chosen.name !== "Tensor" ? chosen : { name: "Tensor", operand };
  const focus = indexOf(slicing, selection.focus);
  const place = part.slicing && positionOf(part.slicing, focus)!;
  const after = place ? [place.layer, place.row, place.column] : focus;
  useSearch.setState({ controller }, true);
  try {
    const found =
      target === "non-finite"
        ? await scan("tensor/find-non-finite", { operand: part.operand, after }, options)
        : (await scan("tensor/statistics", { operand: part.operand }, options))[target]?.index;
    // The tensor may have been replaced by one of another shape meanwhile.
    if (signal.aborted || !haveOneShape(store.getState(), operand)) return;
    if (found) return goTo(store, indexInTensor(part.slicing, found));
    const searched = part.slicing ? `The ${part.name.toLowerCase()}` : title;
    return `${searched} has no ${target === "non-finite" ? "NaN or infinity" : "finite element"}.`;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (useSearch.getState().controller === controller) useSearch.setState({}, true);
  }
}

/**
 * Goes to an extreme, or to the next non-finite element after the selected one: within the chosen column of the
 * statistics if `followsStatistics`, and otherwise in the whole tensor.
 */
export function jumpTo(
  store: InspectionStore,
  tensor: Watched,
  target: Target,
  followsStatistics: boolean,
): void {
  if (tensor.version !== undefined)
    void withNotice(tensor, () => search(store, tensor, target, followsStatistics));
}
