import { type ReactNode, useState } from "react";
import { viewBytes } from "../../app/protocol/view-geometry.ts";
import type { ViewMetadata } from "../../app/protocol/view.ts";
import { countText } from "../../app/text/numbers.ts";
import { useScan } from "../scanning/use-scan.ts";
import { useStorageVersion } from "../state/storage-versions.ts";
import { bytesText } from "../ui/format.ts";

/** A larger tensor may be a file on disk, or would take the processor from a running cell. */
const MOST_BYTES_UNASKED = 64 * 2 ** 20;

export function NonFiniteBadge({ view }: { readonly view: ViewMetadata }): ReactNode {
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
  const version = useStorageVersion(view.storageId);
  const scan = useScan(
    "tensor/statistics",
    { operand: view },
    version == null ? undefined : `${view.storageId}:${version}`,
  );
  if (!scan.value) {
    if (scan.error || scan.cancelled) return <span title={scan.error}>not checked</span>;
    return <span className="late">checking…</span>;
  }
  const { nanCount, positiveInfinityCount, negativeInfinityCount } = scan.value;
  const infinityCount = positiveInfinityCount + negativeInfinityCount;
  if (nanCount + infinityCount === 0) return null;
  return (
    <span
      className={`badge ${nanCount > 0 ? "nan" : "infinite"}`}
      title={`${countText(nanCount)} NaN, ${countText(infinityCount)} infinite`}
    >
      {[nanCount > 0 && "NaN", infinityCount > 0 && "Inf"].filter(Boolean).join(" ")}
    </span>
  );
}
