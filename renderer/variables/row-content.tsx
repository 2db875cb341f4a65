import { ChevronDown, ChevronRight, Dot, Ellipsis, Grid3x3 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { onText } from "../../app/protocol/device.ts";
import { isComplex, isFloating } from "../../app/protocol/dtype.ts";
import { MAX_LISTED_MEMBERS } from "../../app/protocol/variable-path.ts";
import { viewBytes } from "../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import {
  briefText,
  compactText,
  counted,
  countText,
  elementText,
  shapeText,
} from "../../app/text/numbers.ts";
import { GradientButton } from "../inspector/gradient-button.tsx";
import { NonFiniteBadges } from "../inspector/non-finite-badges.tsx";
import { useScan } from "../scanning/use-scan.ts";
import { request } from "../state/bridge.ts";
import { useStorageVersion } from "../state/storage-versions.ts";
import { bytesText } from "../ui/format.ts";
import { useLatest } from "../ui/use-latest.ts";
import type { EndRow, VariableRow } from "./tree-rows.ts";

/** A larger tensor is checked only on request, since reading it could be slow or hold up a running cell. */
const MOST_BYTES_UNASKED = 64 * 2 ** 20;

function NonFiniteBadge({ view }: { readonly view: ViewMetadata }): ReactNode {
  const [askedStorageId, setAskedStorageId] = useState<number>();
  if (viewBytes(view) <= MOST_BYTES_UNASKED || askedStorageId === view.storageId)
    return <Checked view={view} />;
  return (
    <button
      type="button"
      tabIndex={-1}
      className="unchecked"
      data-key=" "
      title={`Read all ${bytesText(viewBytes(view))} to look for NaN and infinities (Space)`}
      onClick={(event) => {
        event.stopPropagation();
        setAskedStorageId(view.storageId);
      }}
    >
      not checked
    </button>
  );
}

function Checked({ view }: { readonly view: ViewMetadata }): ReactNode {
  const version = useStorageVersion(view);
  const scan = useScan(
    "tensor/statistics",
    { operand: view },
    version == null ? undefined : `${view.storageId}:${version}`,
  );
  if (!scan.value) {
    if (scan.error || scan.cancelled) return <span title={scan.error}>not checked</span>;
    return <span className="late">checking…</span>;
  }
  return <NonFiniteBadges found={scan.value} isBrief />;
}

async function readScalar(view: ViewMetadata): Promise<{ brief: string; exact: string }> {
  const values = await request("tensor/tile", { view });
  return { brief: elementText(values, 0, view.dtype, briefText), exact: elementText(values, 0, view.dtype) };
}

/** The value of a tensor with no dimension, which follows writes to it. */
function ScalarValue({ view }: { readonly view: ViewMetadata }): ReactNode {
  const version = useStorageVersion(view);
  // A loop may leave each storage behind before its version is known, so the first reading does not wait for that.
  const { value } = useLatest(version === null ? undefined : JSON.stringify([view, version]), () =>
    readScalar(view),
  );
  return <b title={value?.exact}>{value ? `= ${value.brief}` : "scalar"}</b>;
}

export function rowHeight(row: VariableRow): number {
  return row.kind === "value" && row.value.view ? 38 : 24;
}

function endText({ members }: EndRow): string {
  if (!members) return "Waiting for the cell…";
  if (members.total === 0) return "Nothing to show";
  const more = `${countText(members.total - members.shown.length)} more`;
  return members.shown.length < MAX_LISTED_MEMBERS ? more : `${more}: use the filter`;
}

const LONG_NAME = 22;
const NAME_END = 13;
/** As many characters of a shape as fit beside a type and a size, at the pane's usual width. */
const SHORT_SHAPE = 13;

/** A checkpoint's names differ by a layer's number and by their ends, so a long one keeps those. */
function Name({ name }: { readonly name: string }): ReactNode {
  if (name.length <= LONG_NAME) return <code className="row-name">{name || '""'}</code>;
  return (
    <code className="long-name">
      <span className="row-name">{name.slice(0, -NAME_END).replace(/^\D+\.(?=\d)/, "…")}</span>
      {name.slice(-NAME_END)}
    </code>
  );
}

interface RowContentProps {
  readonly row: VariableRow;
  readonly onGradient: () => void;
}

export function RowContent({ row, onGradient }: RowContentProps): ReactNode {
  if (row.kind === "end") {
    return (
      <>
        <Ellipsis size={14} aria-hidden />
        <span className={row.members ? "hint" : "hint late"}>{endText(row)}</span>
      </>
    );
  }
  const { view, opens, summary, module, tracking } = row.value;
  if (!view) {
    const Icon = row.isExpanded ? ChevronDown : opens ? ChevronRight : Dot;
    return (
      <>
        <Icon size={14} aria-hidden />
        <Name name={row.name} /> <span className="row-detail">{summary}</span>{" "}
        {module && module.parameters > 0 && (
          <span className="row-count" title={counted(module.parameters, "parameter")}>
            {compactText(module.parameters)}
          </span>
        )}
      </>
    );
  }
  const { shape, dtype } = view;
  // One size alone would pass for a value.
  const sizes = shape.length === 1 ? `[${shape[0]}]` : shapeText(shape, { isCompact: true });
  const bytes = <span>{bytesText(viewBytes(view))}</span>;
  const isCrowded = sizes.length + 2 * row.depth > SHORT_SHAPE;
  return (
    <>
      <Grid3x3 size={14} className="accent" aria-hidden />
      <div className="tensor-lines">
        <div>
          <Name name={row.name} />{" "}
          {(isFloating(dtype) || isComplex(dtype)) && !shape.includes(0) && <NonFiniteBadge view={view} />}{" "}
          {tracking ? <GradientButton tracking={tracking} onClick={onGradient} /> : isCrowded && bytes}
        </div>{" "}
        <div>
          {shape.length === 0 ? <ScalarValue view={view} /> : <b>{sizes}</b>} {dtype + onText(view.device)}{" "}
          {!isCrowded && bytes}
        </div>
      </div>
    </>
  );
}
