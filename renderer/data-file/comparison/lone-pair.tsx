import { TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { differs, remarkOn } from "../../../app/protocol/checkpoint-comparison.ts";
import type { Inventory, TensorMember } from "../../../app/protocol/data-file.ts";
import type { Tolerance } from "../../../app/protocol/scans.ts";
import { countText } from "../../../app/text/numbers.ts";
import { type ComparedFiles, PairInspector } from "../member-inspector.tsx";
import { QueueProgress } from "../table/use-scan-queue.tsx";
import { wordsOn } from "./difference-cells.tsx";
import { type DifferenceRow, useDifferenceRows } from "./difference-rows.ts";

const MOST_LINES = 50;

/** What the picture of A−B does not show of a row. */
function lineOn(row: DifferenceRow, pictured: TensorMember): string[] {
  const { name, a, b, verdicts, sides, finding } = row;
  if (!differs(row) && verdicts[0] !== "uncompared") return [];
  // The panes say themselves that they show an overlap.
  if (a === pictured && row.isOverlap) return [];
  if (a === pictured && b) return [sides?.join(" → "), remarkOn(row)].filter((line) => line !== undefined);
  return [`${name || "The array"}: ${a?.view && finding?.value?.count ? "Other values" : wordsOn(row)}`];
}

interface LonePairProps extends ComparedFiles {
  readonly inA: Inventory;
  readonly inB: Inventory;
  readonly a: TensorMember;
  readonly b: TensorMember;
  readonly tolerance: Tolerance;
}

/** Two files of one array each, under a note of whatever else sets them apart. */
export function LonePair({ inA, inB, tolerance, ...pair }: LonePairProps): ReactNode {
  const { rows, queue } = useDifferenceRows(inA, inB, { tolerance }, true);
  const lines = rows.flatMap((row) => lineOn(row, pair.a));
  return (
    <>
      {lines.length > 0 && (
        <div role="note" aria-label="Other differences" className="banner warning file-warnings">
          <TriangleAlert size={14} aria-hidden />
          <div>
            <p>
              <b>What A−B does not show</b>
            </p>
            {lines.slice(0, MOST_LINES).map((line, place) => (
              <p key={place}>{line}</p>
            ))}
            {lines.length > MOST_LINES && <p>And {countText(lines.length - MOST_LINES)} more</p>}
          </div>
        </div>
      )}
      {(inA.isPartial || inB.isPartial) && (
        <p role="status" className="comparison-pending">
          The text in these files is still being compared.
        </p>
      )}
      {queue.progress > 0 && <QueueProgress queue={queue} subject="comparison" sortsRows={false} />}
      <section className="data-body" aria-label="Inspector">
        <PairInspector {...pair} />
      </section>
    </>
  );
}
