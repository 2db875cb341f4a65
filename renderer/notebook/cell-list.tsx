import { Plus } from "lucide-react";
import { memo, type ReactNode } from "react";
import { addCell } from "../state/cell-actions.ts";
import { Button } from "../ui/button.tsx";
import { CellView } from "./cell-view.tsx";

interface CellListProps {
  readonly notebookId: number;
  readonly cellIds: readonly string[];
  readonly codeLanguage: string;
  readonly readOnly: boolean;
}

/** Drawn again only when cells come, go or move. */
export const CellList = memo(function CellList({ cellIds, ...shared }: CellListProps): ReactNode {
  const add = (type: "code" | "markdown"): void => addCell(shared.notebookId, type, cellIds.at(-1));
  return (
    <>
      {cellIds.map((cellId, index) => (
        <CellView key={cellId} cellId={cellId} position={index + 1} {...shared} />
      ))}
      {!shared.readOnly && (
        <div className="cells-end">
          <Button icon={Plus} label="Code cell at the end" text="Code" onClick={() => add("code")} />
          <Button
            icon={Plus}
            label="Markdown cell at the end"
            text="Markdown"
            onClick={() => add("markdown")}
          />
        </div>
      )}
    </>
  );
});
