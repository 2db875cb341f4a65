import { type Edit, refusalToWrite } from "../../protocol/edits.ts";
import { partOf, type Picks } from "../../protocol/slicing.ts";
import { elementCount } from "../../protocol/view-geometry.ts";
import type { ViewMetadata } from "../../protocol/view.ts";
import { exactArray } from "../../torch/elements/read.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import type { History } from "./history.ts";
import { checkView } from "../../torch/open-view.ts";

function liesWithin(picks: Picks, shape: readonly number[]): boolean {
  return (
    picks.length === shape.length &&
    picks.every((pick, dimension) =>
      (typeof pick === "number" ? [pick] : [pick.start, pick.start + (pick.count - 1) * pick.step]).every(
        (index) => index >= 0 && index < shape[dimension],
      ),
    )
  );
}

/** Makes all of an edit or none of it, and gives the number of elements that it has written. */
export function applyEdit(history: History, view: ViewMetadata, edit: Edit): number {
  if (edit.kind !== "write") return elementCount(history.step(edit.kind, view.storageId).shape);
  const { picks, values } = edit;
  checkView(view);
  if (!liesWithin(picks, view.shape)) throw new RangeError("The edit reaches outside the tensor.");
  const part = partOf(view, picks);
  const refusal = refusalToWrite(view, part);
  if (refusal) throw new RangeError(refusal);
  const count = elementCount(part.shape);
  const [one, held] = exactArray(view.dtype, 1);
  if (values.constructor !== one.constructor || ![one.length, count * one.length].includes(values.length))
    throw new RangeError(`Expected 1 or ${count} elements for a tensor of ${view.dtype}.`);
  history.write(part, fromArray(values, held, values.length === one.length ? [] : part.shape, view.dtype));
  return count;
}
