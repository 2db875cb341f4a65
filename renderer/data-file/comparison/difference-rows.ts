import { useMemo } from "react";
import {
  Comparison,
  NO_TOLERANCE,
  type PendingScan,
  type Row,
} from "../../../app/protocol/checkpoint-comparison.ts";
import type { Inventory } from "../../../app/protocol/data-file.ts";
import type { Difference } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { scan } from "../../scanning/scan.ts";
import type { Finding, Job } from "../table/scan-queue.ts";
import { type RunningQueue, useScanQueue } from "../table/use-scan-queue.tsx";
import { inNaturalOrder } from "../tree/member-tree.ts";

export type DifferenceRow = Row<Finding<Difference>>;

function differenceJob({ id, operand }: PendingScan): Job<Difference> {
  return {
    id,
    elementCount: elementCount(operand.shape),
    run: (signal, onProgress) =>
      scan("tensor/difference", { operand, tolerance: NO_TOLERANCE }, { signal, onProgress }),
  };
}

const ordered = (file: Inventory): Inventory => ({ ...file, members: inNaturalOrder(file.members) });

/** The verdicts on two files, which fill in as their elements are compared. */
export function useDifferenceRows(
  a: Inventory,
  b: Inventory,
  isActive: boolean,
): { rows: readonly DifferenceRow[]; queue: RunningQueue<Difference> } {
  const comparison = useMemo(() => new Comparison(ordered(a), ordered(b)), [a, b]);
  const jobs = useMemo(() => comparison.scans.map(differenceJob), [comparison]);
  const queue = useScanQueue(jobs, isActive);
  return { rows: useMemo(() => comparison.rows(queue.find), [comparison, queue.find]), queue };
}
