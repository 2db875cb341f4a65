import { useMemo } from "react";
import { Comparison, type Pair, type Row } from "../../../app/protocol/checkpoint-comparison.ts";
import type { Inventory } from "../../../app/protocol/data-file.ts";
import type { Difference, Tolerance } from "../../../app/protocol/scans.ts";
import type { Finding } from "../table/scan-queue.ts";
import { type RunningQueue, useScanQueue } from "../table/use-scan-queue.tsx";
import { DifferenceJobs, fingerprintJob } from "./difference-jobs.ts";

export type DifferenceRow = Row<Finding<Difference>>;

interface Differences {
  /** These stay as they are while the scans run. */
  readonly pairs: readonly Pair[];
  readonly rows: readonly DifferenceRow[];
  readonly queue: RunningQueue<Difference>;
  /** The search for renamed tensors, while that lasts. */
  readonly search?: RunningQueue<unknown>;
}

/** Pairs the members by their names at once, and the renamed ones when their fingerprints have been read. */
function useComparison(
  a: Inventory,
  b: Inventory,
  prefix: string | undefined,
  isActive: boolean,
): { comparison: Comparison; jobs: DifferenceJobs; search?: RunningQueue<unknown> } {
  const { byNames, ids, jobs } = useMemo(() => {
    const byNames = new Comparison(a, b, { prefix });
    const ids = new Map(byNames.toFingerprint.map(({ view }, place) => [view, String(place)]));
    return { byNames, ids, jobs: new DifferenceJobs() };
  }, [a, b, prefix]);
  const search = useScanQueue(
    useMemo(() => [...ids].map(([view, id]) => fingerprintJob(view, id)), [ids]),
    isActive,
  );
  const isSearching = search.doneCount < search.count;
  const find = isSearching || ids.size === 0 ? undefined : search.find;
  const comparison = useMemo(
    () =>
      find
        ? new Comparison(a, b, { prefix, fingerprints: (view) => find(ids.get(view) ?? "")?.value })
        : byNames,
    [a, b, prefix, byNames, ids, find],
  );
  return { comparison, jobs, search: isSearching ? search : undefined };
}

/** The verdicts on two files, which fill in as their elements are compared. */
export function useDifferenceRows(
  a: Inventory,
  b: Inventory,
  { tolerance, prefix }: { readonly tolerance: Tolerance; readonly prefix?: string },
  isActive: boolean,
): Differences {
  const { comparison, jobs, search } = useComparison(a, b, prefix, isActive);
  const queue = useScanQueue(
    useMemo(
      () => comparison.scans.map((each) => jobs.jobFor(each, tolerance)),
      [comparison, jobs, tolerance],
    ),
    isActive && !search?.cancelled,
  );
  const rows = useMemo(() => comparison.rows(queue.find, tolerance), [comparison, queue.find, tolerance]);
  return { pairs: comparison.pairs, rows, queue, search };
}
