import {
  ArrowDown,
  ArrowDownToLine,
  ArrowUp,
  ArrowUpToLine,
  Check,
  Code,
  CopyPlus,
  Pencil,
  Pilcrow,
  Plus,
  Trash2,
} from "lucide-react";
import { memo, type ReactNode } from "react";
import { CommandButton } from "./command-button.tsx";

interface CellButtonsProps {
  readonly type: string;
  readonly rendered: boolean;
}

/** They act on the selection. Pressing one gives it the focus, which selects its cell. */
export const CellButtons = memo(function CellButtons({ type, rendered }: CellButtonsProps): ReactNode {
  return (
    <div className="cell-actions">
      {type === "code" && (
        <>
          <CommandButton command="runAbove" icon={ArrowUpToLine} label="Run the cells above" />
          <CommandButton command="runBelow" icon={ArrowDownToLine} label="Run from here down" />
          <CommandButton command="toMarkdown" icon={Pilcrow} label="Change to Markdown" />
        </>
      )}
      {rendered && <CommandButton command="editCell" icon={Pencil} label="Edit" />}
      {type === "markdown" && !rendered && (
        <CommandButton command="runSelected" icon={Check} label="Render" />
      )}
      {type !== "code" && <CommandButton command="toCode" icon={Code} label="Change to code" />}
      <CommandButton command="moveUp" icon={ArrowUp} label="Move up" />
      <CommandButton command="moveDown" icon={ArrowDown} label="Move down" />
      <CommandButton command="insertBelow" icon={Plus} label="Insert below" />
      <CommandButton command="duplicateCells" icon={CopyPlus} label="Duplicate" />
      <CommandButton command="deleteCell" icon={Trash2} label="Delete cell" />
    </div>
  );
});
