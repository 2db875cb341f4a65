import { create } from "zustand";
import { haveOneShape } from "../../../app/protocol/overlap.ts";
import { ANY_NON_FINITE } from "../../../app/protocol/scans.ts";
import { indexOf, positionOf, type Slicing } from "../../../app/protocol/slicing.ts";
import { scan } from "../../scanning/scan.ts";
import type { Watched } from "../../state/shown.ts";
import { withNotice } from "../editing/notices.tsx";
import type { InspectionStore } from "../inspection.ts";
import { goTo } from "../navigation.ts";
import { MARK_LABELS, NON_FINITE, type NonFiniteKind } from "../non-finite.ts";
import { chosenAmong, type Part, partsOf } from "./use-scopes.ts";

/** "non-finite" is any of the three kinds, and "gravest" the first of NaN, +Inf and -Inf that there is. */
export type Target = "min" | "max" | "non-finite" | "gravest" | NonFiniteKind["mark"];

export const JUMP_KEYS = { nan: "N", positiveInfinity: "I", negativeInfinity: "Shift+I" };

/** The search that a jump is waiting for. A window makes one at a time. */
export const useSearch = create<{ readonly controller?: AbortController; readonly progress?: number }>(
  () => ({}),
);

/** `found` is an index in the stack of `slicing`, or without one in the tensor itself. */
export function indexInTensor(slicing: Slicing | undefined, found: readonly number[]): readonly number[] {
  const [layer, row, column] = found;
  return slicing ? indexOf(slicing, { layer, row, column }) : found;
}

/** The next element for a target, and what there turned out to be none of. */
async function nextOf(
  target: Target,
  find: (kinds: number) => Promise<readonly number[] | null>,
): Promise<[found: readonly number[] | null | undefined, missing?: string]> {
  const kind = NON_FINITE.find(({ mark }) => mark === target);
  // Any kind is sought first, so that a healthy tensor is read once.
  const next = await find(kind?.flag ?? ANY_NON_FINITE);
  if (!next) return [null, kind ? MARK_LABELS[kind.mark] : "NaN or infinity"];
  if (target !== "gravest") return [next];
  const missing = [];
  for (const { mark, flag } of NON_FINITE.slice(0, -1)) {
    const found = await find(flag);
    if (found) return [found, missing.at(0)];
    missing.push(MARK_LABELS[mark]);
  }
  return [next, missing.join(" or ")];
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
  const isExtreme = target === "min" || target === "max";
  const isNarrowed = followsStatistics && (isExtreme || parts.some(({ name }) => name === scope));
  const chosen = isNarrowed ? chosenAmong(parts, scope) : undefined;
  const part: Part = chosen && chosen.name !== "Tensor" ? chosen : { name: "Tensor", operand };
  const focus = indexOf(slicing, selection.focus);
  const place = part.slicing && positionOf(part.slicing, focus)!;
  const after = place ? [place.layer, place.row, place.column] : focus;
  useSearch.setState({ controller }, true);
  try {
    const question = { operand: part.operand };
    const extreme = isExtreme ? (await scan("tensor/statistics", question, options))[target] : undefined;
    const [found, missing] = isExtreme
      ? [extreme?.index, extreme ? undefined : "finite element"]
      : await nextOf(target, (kinds) =>
          scan("tensor/find-non-finite", { ...question, after, kinds }, options),
        );
    // The tensor may have been replaced by one of another shape meanwhile.
    if (signal.aborted || !haveOneShape(store.getState(), operand)) return;
    if (found) goTo(store, indexInTensor(part.slicing, found));
    const searched = part.slicing ? `The ${part.name.toLowerCase()}` : title;
    return missing && `${searched} has no ${missing}.`;
  } catch (error) {
    if (!signal.aborted) throw error;
  } finally {
    if (useSearch.getState().controller === controller) useSearch.setState({}, true);
  }
}

/**
 * Goes to an extreme, or to the next element of a non-finite kind after the selected one: within the chosen column of the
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
