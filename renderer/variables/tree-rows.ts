import type { DescribedValue, Variable } from "../../app/protocol/kernel.ts";
import { keyText, passesFilter, pathCode, type VariablePath } from "../../app/protocol/variable-path.ts";
import type { TreeRow } from "../ui/tree.tsx";
import type { TreeState } from "./tree-state.ts";

interface Placed extends TreeRow {
  readonly depth: number;
  readonly path: VariablePath;
}

export interface ValueRow extends Placed {
  readonly kind: "value";
  readonly name: string;
  readonly value: DescribedValue;
  /** Its place among its siblings, from 1, and their number. */
  readonly place: readonly [number, number];
}

/** Ends the members of the value at `path` when they are not all there, or there are none. */
export interface EndRow extends Placed {
  readonly kind: "end";
  /** Undefined until the kernel has answered. */
  readonly members: DescribedValue["members"];
}

export type VariableRow = ValueRow | EndRow;

/** The tree from top to bottom. The filter hides no value that is open, since what it seeks may be inside. */
export function variableRows(variables: readonly Variable[], { opened, filter }: TreeState): VariableRow[] {
  const openIds = new Set(opened.map(({ path }) => pathCode(path)));
  const rows: VariableRow[] = [];
  const add = (path: VariablePath, value: DescribedValue, place: ValueRow["place"]): void => {
    const id = pathCode(path);
    const depth = path.length - 1;
    const isExpanded = value.opens ? openIds.has(id) : undefined;
    rows.push({ kind: "value", id, depth, path, name: keyText(path[depth]), value, isExpanded, place });
    if (!isExpanded) return;
    const { members } = value;
    members?.shown.forEach((member, index) => add([...path, member.key], member, [index + 1, members.total]));
    if (members && members.total > 0 && members.shown.length >= members.total) return;
    // The id changes when more are listed, which leaves the cursor on the first of the new ones.
    rows.push({ kind: "end", id: `${id}…${members?.shown.length}`, depth: depth + 1, path, members });
  };
  const kept = variables.filter(
    ({ name, opens }) => (opens && openIds.has(name)) || passesFilter(name, filter.trim()),
  );
  kept.forEach((variable, index) => add([variable.name], variable, [index + 1, kept.length]));
  return rows;
}
