// The buttons under the error for a `*` that could be either product. None runs the cell, which would repeat
// whatever it did before the error.
import { type ReactNode, useState } from "react";
import { starIsMatmul } from "../../../app/notebook/notebook.ts";
import type { AmbiguousProduct } from "../../../app/protocol/kernel.ts";
import { request } from "../../state/bridge.ts";
import { chooseStar } from "../../state/cell-actions.ts";
import { indexOfCell } from "../../state/cell-order.ts";
import { changeCells } from "../../state/editing/edit-notebook.ts";
import { focusCell } from "../../state/selection-actions.ts";
import { attempt, findTab, useWindow } from "../../state/store.ts";

const PRODUCTS = [
  [".*", "element-wise"],
  ["@", "matrix product"],
] as const;

interface ProductChoicesProps {
  readonly notebookId: number;
  /** The cell that ran, which may have called a function from another. */
  readonly cellId: string;
  readonly product: AmbiguousProduct;
}

export function ProductChoices({ notebookId, cellId, product }: ProductChoicesProps): ReactNode {
  const { canChoose, cell } = product;
  const [isForNew, setForNew] = useState(false);
  const isUnedited = useWindow((state) => {
    const tab = findTab(notebookId, state);
    return (
      tab !== undefined &&
      cell !== undefined &&
      tab.notebook.cells[indexOfCell(tab, cell.id)]?.source === cell.source
    );
  });

  const hasChosen = useWindow((state) => starIsMatmul(findTab(notebookId, state)?.notebook.metadata ?? {}));

  const rewrite = (operator: ".*" | "@"): void => {
    const tab = findTab(notebookId);
    if (!tab || !cell) return;
    const edits = [cell.rewrites[operator]];
    changeCells(tab, [{ kind: "edit", index: indexOfCell(tab, cell.id), base: cell.source, edits }], "none");
    focusCell(notebookId, cell.id, "editor");
  };
  const choose = (): void => {
    chooseStar(notebookId, true);
    if (isForNew) attempt(request("settings/set-star", { starIsMatmul: true }));
    focusCell(notebookId, cellId, "editor");
  };

  if (!cell && !canChoose) return null;
  if ((canChoose && hasChosen) || (cell && !isUnedited)) {
    const done =
      cell?.id === cellId || isUnedited || !cell
        ? "Run the cell again."
        : "Run the changed cell, and then this one.";
    return <p className="product-choices hint">{done}</p>;
  }
  return (
    <div className="product-choices" role="group" aria-label="Which product">
      {cell &&
        PRODUCTS.map(([operator, meaning]) => (
          <button key={operator} type="button" className="button outlined" onClick={() => rewrite(operator)}>
            <span>
              Change to <code>{operator}</code> ({meaning})
            </span>
          </button>
        ))}
      {canChoose && (
        <span className="product-choice-lasting">
          <button type="button" className="button outlined" onClick={choose}>
            <span>
              <code>*</code> is the matrix product in this notebook
            </span>
          </button>
          <label>
            <input type="checkbox" checked={isForNew} onChange={({ target }) => setForNew(target.checked)} />
            and in new ones
          </label>
        </span>
      )}
    </div>
  );
}
