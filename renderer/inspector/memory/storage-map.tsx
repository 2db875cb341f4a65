import type { CSSProperties, ReactNode } from "react";
import type { ViewMetadata } from "../../../app/protocol/view.ts";
import { countText, tickText } from "../../../app/text/numbers.ts";
import { footprint } from "./footprint.ts";

export const MAP_COLUMNS = 32;

interface StorageMapProps {
  readonly label: string;
  readonly view: ViewMetadata;
  /** The part of the storage to draw, in elements. */
  readonly start: number;
  readonly end: number;
  readonly rowCount: number;
}

function describeRun(from: number, to: number, share: number): string {
  if (to - from === 1) return `Element ${countText(from)}: ${share ? "touched" : "not touched"}`;
  return `Elements ${countText(from)} to ${countText(to - 1)}: ${tickText(100 * share, 3)}% touched`;
}

/** A stretch of storage as boxes, each shaded by the share of its elements that the view touches. */
export function StorageMap({ label, view, start, end, rowCount }: StorageMapProps): ReactNode {
  const count = Math.min(end - start, rowCount * MAP_COLUMNS);
  const edges = Array.from(
    { length: count + 1 },
    (_, run) => start + Math.round((run * (end - start)) / count),
  );
  const shares = footprint(view, edges);
  if (!shares) return <span className="hint">This view overlaps itself too much to draw.</span>;
  return (
    <span
      className="storage-map"
      role="img"
      aria-label={label}
      style={{ "--columns": MAP_COLUMNS } as CSSProperties}
    >
      {shares.map((share, run) => (
        <i
          key={run}
          title={describeRun(edges[run], edges[run + 1], share)}
          data-touched={share > 0}
          style={{ "--share": share } as CSSProperties}
        />
      ))}
    </span>
  );
}
