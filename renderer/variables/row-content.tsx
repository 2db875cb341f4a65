import { ChevronDown, ChevronRight, Dot, Ellipsis, Grid3x3 } from "lucide-react";
import type { ReactNode } from "react";
import { isComplex, isFloating } from "../../app/protocol/dtype.ts";
import { MAX_LISTED_MEMBERS } from "../../app/protocol/variable-path.ts";
import { viewBytes } from "../../app/protocol/view-geometry.ts";
import { bytesText, countText } from "../shell/format.ts";
import { NonFiniteBadge } from "./non-finite-badge.tsx";
import type { EndRow, TreeRow } from "./tree-rows.ts";

export function rowHeight(row: TreeRow): number {
  return row.kind === "value" && row.value.view ? 38 : 24;
}

function endText({ members }: EndRow): string {
  if (!members) return "Waiting for the cell…";
  if (members.total === 0) return "Nothing to show";
  const more = `${countText(members.total - members.shown.length)} more`;
  return members.shown.length < MAX_LISTED_MEMBERS ? more : `${more}: use the filter`;
}

/** A checkpoint's names differ at their ends, so a long one loses its start. */
function Name({ name }: { readonly name: string }): ReactNode {
  return (
    <code className="row-name">
      <bdi>{name === "" ? '""' : name}</bdi>
    </code>
  );
}

export function RowContent({ row }: { readonly row: TreeRow }): ReactNode {
  if (row.kind === "end") {
    return (
      <>
        <Ellipsis size={14} aria-hidden />
        <span className={row.members ? "hint" : "hint late"}>{endText(row)}</span>
      </>
    );
  }
  const { view, opens, summary } = row.value;
  if (!view) {
    const Icon = row.isOpen ? ChevronDown : opens ? ChevronRight : Dot;
    return (
      <>
        <Icon size={14} aria-hidden />
        <Name name={row.name} /> <span className="row-detail">{summary}</span>
      </>
    );
  }
  const { shape, dtype } = view;
  return (
    <>
      <Grid3x3 size={14} className="accent" aria-hidden />
      <div className="tensor-lines">
        <div>
          <Name name={row.name} />{" "}
          {(isFloating(dtype) || isComplex(dtype)) && !shape.includes(0) && <NonFiniteBadge view={view} />}
        </div>{" "}
        <div>
          <b>{shape.join("×") || "scalar"}</b> <span>{dtype}</span> <span>{bytesText(viewBytes(view))}</span>
        </div>
      </div>
    </>
  );
}
