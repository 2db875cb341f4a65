import { type HTMLAttributes, type ReactNode, useMemo } from "react";
import type { Variable } from "../../app/protocol/kernel.ts";
import { GRADIENT, MAX_FILTER_LENGTH, MAX_PATH_LENGTH, pathCode } from "../../app/protocol/variable-path.ts";
import { focusInspector, inspect } from "../inspector/subject.ts";
import { activeTab, findTab, useWindow } from "../state/store.ts";
import { Pane } from "../ui/pane.tsx";
import { Tree } from "../ui/tree.tsx";
import { RowContent, rowHeight } from "./row-content.tsx";
import { type VariableRow, variableRows } from "./tree-rows.ts";
import { PAGE_MEMBERS, setFilter, showMembers, useTree } from "./tree-state.ts";
import "./variables.css";

function activate(notebookId: number, row: VariableRow, movesFocus: boolean): void {
  const { path } = row;
  if (row.kind === "end") showMembers(notebookId, path, (row.members?.shown.length ?? 0) * 2 || PAGE_MEMBERS);
  else if (row.value.view) {
    inspect(notebookId, { kind: "variable", path });
    if (movesFocus) focusInspector();
  } else if (row.value.opens && path.length < MAX_PATH_LENGTH)
    showMembers(notebookId, path, row.isExpanded ? 0 : PAGE_MEMBERS);
}

interface VariableTreeProps {
  readonly notebookId: number;
  readonly rows: readonly VariableRow[];
}

/** Only the rows on screen are mounted, and so only their tensors are scanned. */
function VariableTree({ notebookId, rows }: VariableTreeProps): ReactNode {
  const inspectedId = useWindow((state) => {
    const subject = findTab(notebookId, state)?.inspected;
    return subject?.kind === "variable" ? pathCode(subject.path) : undefined;
  });
  const attributesOf = (row: VariableRow): HTMLAttributes<HTMLElement> => {
    if (row.kind === "end") return { className: "row", "aria-selected": false };
    const { id, place, value } = row;
    return {
      className: "row",
      title: `${id}\n${value.summary}`,
      "aria-posinset": place[0],
      "aria-setsize": place[1],
      "aria-selected":
        id === inspectedId || (value.tracking !== undefined && `${id}.${GRADIENT}` === inspectedId),
    };
  };
  return (
    <Tree
      label="Variables"
      className="pane-tree variable-tree"
      rows={rows}
      heightOf={rowHeight}
      attributesOf={attributesOf}
      onActivate={(row, event) => activate(notebookId, row, !("key" in event) || event.key === "Enter")}
    >
      {(row) => (
        <RowContent
          row={row}
          onGradient={() => inspect(notebookId, { kind: "variable", path: [...row.path, GRADIENT] })}
        />
      )}
    </Tree>
  );
}

const EMPTY = <p className="pane-hint">The names that cells define appear here.</p>;

interface NotebookVariablesProps {
  readonly notebookId: number;
  readonly variables: readonly Variable[];
}

function NotebookVariables({ notebookId, variables }: NotebookVariablesProps): ReactNode {
  const tree = useTree(notebookId);
  const rows = useMemo(() => variableRows(variables, tree), [variables, tree]);
  if (variables.length === 0) return <Pane title="Variables">{EMPTY}</Pane>;
  const filter = (
    <input
      type="search"
      className="variable-filter"
      aria-label="Filter the variables"
      placeholder="Filter"
      title="Part of a name, or the index from which to list an open array"
      maxLength={MAX_FILTER_LENGTH}
      value={tree.filter}
      onChange={({ target }) => setFilter(notebookId, target.value)}
    />
  );
  return (
    <Pane title="Variables" actions={filter}>
      {rows.length > 0 ? (
        <VariableTree notebookId={notebookId} rows={rows} />
      ) : (
        <p className="pane-hint">No name matches. The filter looks inside only what is open.</p>
      )}
    </Pane>
  );
}

export function Variables(): ReactNode {
  // Not the whole tab, which changes with every key that is typed.
  const notebookId = useWindow((state) => activeTab(state)?.file.notebookId);
  const variables = useWindow((state) => activeTab(state)?.kernel.variables);
  if (notebookId === undefined || !variables) return <Pane title="Variables">{EMPTY}</Pane>;
  return <NotebookVariables key={notebookId} notebookId={notebookId} variables={variables} />;
}
