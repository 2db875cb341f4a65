import type { EditTarget } from "../../../protocol/edits.ts";
import { pathCode } from "../../../protocol/variable-path.ts";
import type { ViewMetadata } from "../../../protocol/view.ts";
import type { Scope } from "../loading/scope.ts";
import { isPlainTensor } from "./members.ts";
import { valueAt } from "./survey.ts";

/** Where an edit goes: a variable's tensor of this moment, provided that the indices and values still suit it. */
export function presentView(scope: Scope, { view, path }: EditTarget): ViewMetadata {
  if (!path) return view;
  const value = valueAt(scope, path);
  // One that has only grown still has every index.
  const holdsIndices = (sizes: readonly number[]): boolean =>
    sizes.length === view.shape.length && sizes.every((size, dimension) => size >= view.shape[dimension]);
  if (isPlainTensor(value) && value.dtype === view.dtype && holdsIndices(value.sizes)) return value.cdata;
  throw new Error(
    `${pathCode(path)} no longer holds a tensor of that shape and type, so nothing was changed.`,
  );
}
