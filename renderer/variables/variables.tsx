import { type ReactNode, useMemo } from "react";
import type { Variable } from "../../app/protocol/kernel.ts";
import { MAX_FILTER_LENGTH } from "../../app/protocol/variable-path.ts";
import { activeTab, useWindow } from "../state/store.ts";
import { Pane } from "../ui/pane.tsx";
import { treeRows } from "./tree-rows.ts";
import { setFilter, useTree } from "./tree-state.ts";
import { VariableTree } from "./variable-tree.tsx";
import "./variables.css";

const EMPTY = <p className="pane-hint">The names that cells define appear here.</p>;

interface NotebookVariablesProps {
  readonly notebookId: number;
  readonly variables: readonly Variable[];
}

function NotebookVariables({ notebookId, variables }: NotebookVariablesProps): ReactNode {
  const tree = useTree(notebookId);
  const rows = useMemo(() => treeRows(variables, tree), [variables, tree]);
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
