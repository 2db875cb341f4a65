import { ChevronsDownUp, ChevronsUpDown, Code, ListOrdered } from "lucide-react";
import type { ReactNode } from "react";
import { Button, Toggle } from "../../ui/button.tsx";
import type { Sort } from "../table/row-table.tsx";
import { BY_NAME, columnOf, IN_FILE_ORDER } from "./columns.ts";

interface TreeToolsProps {
  readonly sort: Sort;
  readonly onSort: (sort: Sort) => void;
  readonly onExpandAll: (all: boolean) => void;
  readonly onInsert: () => void;
}

export function TreeTools({ sort, onSort, onExpandAll, onInsert }: TreeToolsProps): ReactNode {
  const isFlat = columnOf(sort).keyOf !== undefined;
  return (
    <>
      <Toggle
        icon={ListOrdered}
        text="File order"
        hint="List the members in the order that the file has them"
        isOn={sort === IN_FILE_ORDER}
        onChange={(isOn) => onSort(isOn ? IN_FILE_ORDER : BY_NAME)}
      />
      <Button icon={ChevronsUpDown} label="Expand all" disabled={isFlat} onClick={() => onExpandAll(true)} />
      <Button
        icon={ChevronsDownUp}
        label="Collapse all"
        disabled={isFlat}
        onClick={() => onExpandAll(false)}
      />
      <Button icon={Code} label="Insert the table as code" onClick={onInsert} />
    </>
  );
}
