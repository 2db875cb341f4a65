import { ChevronDown, ChevronRight, Grid3x3 } from "lucide-react";
import { type KeyboardEvent, type MouseEvent, type ReactNode, useState } from "react";
import { onText } from "../../../app/protocol/device.ts";
import type { DescribedValue } from "../../../app/protocol/kernel.ts";
import { previewText } from "../../../app/protocol/value-preview.ts";
import { GRADIENT, pathCode, type PathKey, type VariablePath } from "../../../app/protocol/variable-path.ts";
import { counted, countText } from "../../../app/text/numbers.ts";
import { GradientButton } from "../../inspector/gradient-button.tsx";
import { focusInspector } from "../../inspector/subject.ts";
import { shapeText } from "../../ui/format.ts";
import { Tree } from "../../ui/tree.tsx";
import { type VariableRow, variableRows } from "../../variables/tree-rows.ts";
import { MemberChangedMark } from "./changed-mark.tsx";

const ROOT = "value";

/** A module starts open as far in as fits without scrolling. */
const FIRST_ROWS = 23;

function firstOpened(root: DescribedValue): VariablePath[] {
  const opened: VariablePath[] = [];
  let level: [VariablePath, DescribedValue][] = [[[ROOT], root]];
  for (let rows = 1; level.length > 0;) {
    const inner = level.flatMap(([path, { members }]) =>
      (members?.shown ?? []).map((member): (typeof level)[number] => [[...path, member.key], member]),
    );
    if ((rows += inner.length) > FIRST_ROWS && opened.length > 0) break;
    opened.push(...level.map(([path]) => path));
    level = root.module ? inner.filter(([, { module, members }]) => module ?? members?.shown[0]?.module) : [];
  }
  return opened;
}

function RowText({
  row,
  onGradient,
}: {
  readonly row: VariableRow;
  readonly onGradient: () => void;
}): ReactNode {
  if (row.kind === "end") {
    const more = row.members ? row.members.total - row.members.shown.length : 0;
    return <span className="hint">… {countText(more)} more. Put it in a variable to browse it all.</span>;
  }
  const { view, opens, summary, module, tracking, shownVersion } = row.value;
  const Icon = view ? Grid3x3 : row.isExpanded ? ChevronDown : ChevronRight;
  return (
    <>
      {(view ?? opens) && <Icon size={13} className={view && "accent"} aria-hidden />}
      {row.depth > 0 && <span className="tree-key">{row.name || '""'}: </span>}
      {view && (
        <>
          <b>{shapeText(view.shape)}</b>{" "}
          <span className="tree-key">{view.dtype + onText(view.device)}</span>{" "}
        </>
      )}
      {tracking && (
        <>
          <GradientButton tracking={tracking} onClick={onGradient} />{" "}
        </>
      )}
      {module && module.parameters > 0 && (
        <span className="tree-count">{counted(module.parameters, "parameter")} </span>
      )}
      {row.isExpanded ? summary : previewText(row.value)}
      {module?.settings && <span className="tree-settings">({module.settings})</span>}
      {view && shownVersion && <MemberChangedMark storage={view} shown={shownVersion} />}
    </>
  );
}

interface TreeOutputProps {
  readonly root: DescribedValue;
  readonly onInspect: (keys: readonly PathKey[]) => void;
}

/** What is open goes by path, so it stays open when a display is updated. */
export function TreeOutput({ root, onInspect }: TreeOutputProps): ReactNode {
  const [paths, setPaths] = useState<readonly VariablePath[]>(() => firstOpened(root));
  const opened = paths.map((path) => ({ path, count: Infinity }));
  const activate = (row: VariableRow, event: KeyboardEvent | MouseEvent): void => {
    // A drag that selects text ends in a click too.
    const isDrag = event.detail === 1 && getSelection()?.isCollapsed === false;
    if (row.kind === "end" || isDrag) return;
    if (row.value.view) {
      onInspect(row.path.slice(1));
      if ("key" in event && event.key === "Enter") focusInspector();
    } else if (row.isExpanded) setPaths(paths.filter((path) => pathCode(path) !== row.id));
    else if (row.value.opens) setPaths([...paths, row.path]);
  };
  return (
    <Tree
      label="Value"
      className="output-text output-tree"
      rows={variableRows([{ ...root, name: ROOT }], { opened, filter: "" })}
      attributesOf={(row) =>
        row.kind === "value" && row.value.view ? { title: "Show in the inspector" } : {}
      }
      onActivate={activate}
    >
      {(row) => <RowText row={row} onGradient={() => onInspect([...row.path.slice(1), GRADIENT])} />}
    </Tree>
  );
}
