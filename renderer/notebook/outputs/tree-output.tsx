import { ChevronDown, ChevronRight, Grid3x3 } from "lucide-react";
import { type CSSProperties, type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { onText } from "../../../app/protocol/device.ts";
import type { DescribedValue } from "../../../app/protocol/kernel.ts";
import { previewText } from "../../../app/protocol/value-preview.ts";
import { GRADIENT, pathCode, type PathKey, type VariablePath } from "../../../app/protocol/variable-path.ts";
import { counted, countText } from "../../../app/text/numbers.ts";
import { focusInspector } from "../../inspector/focus-inspector.ts";
import { GRADIENT_KEY, GradientButton } from "../../inspector/gradient-button.tsx";
import { shapeText } from "../../ui/format.ts";
import { plainKey } from "../../ui/plain-key.ts";
import { outcomeOf } from "../../variables/tree-keys.ts";
import { type TreeRow, treeRows } from "../../variables/tree-rows.ts";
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

function RowText({ row, onGradient }: { readonly row: TreeRow; readonly onGradient: () => void }): ReactNode {
  if (row.kind === "end") {
    const more = row.members ? row.members.total - row.members.shown.length : 0;
    return <span className="hint">… {countText(more)} more. Put it in a variable to browse it all.</span>;
  }
  const { view, opens, summary, module, tracking, shownVersion } = row.value;
  const Icon = view ? Grid3x3 : row.isOpen ? ChevronDown : ChevronRight;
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
      {row.isOpen ? summary : previewText(row.value)}
      {module?.settings && <span className="tree-settings">({module.settings})</span>}
      {view && shownVersion && <MemberChangedMark storageId={view.storageId} shown={shownVersion} />}
    </>
  );
}

interface TreeOutputProps {
  readonly root: DescribedValue;
  readonly onInspect: (keys: readonly PathKey[]) => void;
}

/** What is open goes by path, so it stays open when a display is updated. */
export function TreeOutput({ root, onInspect }: TreeOutputProps): ReactNode {
  const prefix = useId();
  const [paths, setPaths] = useState<readonly VariablePath[]>(() => firstOpened(root));
  const [cursor, setCursor] = useState(0);
  const opened = paths.map((path) => ({ path, count: Infinity }));
  const rows = treeRows([{ ...root, name: ROOT }], { opened, filter: "" });
  const focused = Math.min(cursor, rows.length - 1);

  const activate = (row: TreeRow, movesFocus: boolean): void => {
    if (row.kind === "end") return;
    if (row.value.view) {
      onInspect(row.path.slice(1));
      if (movesFocus) focusInspector();
    } else if (row.isOpen) setPaths(paths.filter((path) => pathCode(path) !== row.id));
    else if (row.value.opens) setPaths([...paths, row.path]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (plainKey(event) === GRADIENT_KEY) {
      event.stopPropagation();
      return document.getElementById(`${prefix}${focused}`)?.querySelector("button")?.click();
    }
    const outcome = outcomeOf(event, rows, focused);
    if (outcome === undefined) return;
    event.preventDefault();
    event.stopPropagation();
    if (outcome === "activate") return activate(rows[focused], event.key === "Enter");
    const index = Math.max(0, Math.min(outcome, rows.length - 1));
    setCursor(index);
    document.getElementById(`${prefix}${index}`)?.scrollIntoView({ block: "nearest" });
  };

  return (
    <div
      role="tree"
      aria-label="Value"
      aria-activedescendant={`${prefix}${focused}`}
      tabIndex={0}
      className="output-text output-tree"
      onKeyDown={onKeyDown}
    >
      {rows.map((row, index) => {
        const valueRow = row.kind === "value" ? row : undefined;
        return (
          <div
            key={index}
            id={`${prefix}${index}`}
            role="treeitem"
            aria-level={row.depth + 1}
            aria-expanded={valueRow?.value.opens && valueRow.isOpen}
            title={valueRow?.value.view && "Show in the inspector"}
            className={index === focused ? "focused" : undefined}
            style={{ "--depth": row.depth } as CSSProperties}
            onClick={(event) => {
              setCursor(index);
              // A drag that selects text ends in a click too.
              if (event.detail > 1 || getSelection()?.isCollapsed !== false) activate(row, false);
            }}
          >
            <RowText row={row} onGradient={() => onInspect([...row.path.slice(1), GRADIENT])} />
          </div>
        );
      })}
    </div>
  );
}
