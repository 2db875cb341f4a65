import { useMemo } from "react";
import type { TensorMember } from "../../../app/protocol/data-file.ts";
import type { Statistics } from "../../../app/protocol/scans.ts";
import { elementCount } from "../../../app/protocol/view-geometry.ts";
import { scan } from "../../scanning/scan.ts";
import type { Job, QueueState } from "../table/scan-queue.ts";
import { type RunningQueue, useScanQueue } from "../table/use-scan-queue.tsx";

export type Find = QueueState<Statistics>["find"];

/** An edit makes new objects of only the members that it touches, so only those are read again. */
const jobs = new WeakMap<TensorMember, Job<Statistics>>();

function jobFor(member: TensorMember): Job<Statistics> {
  const { accessor, view, revision } = member;
  const job = jobs.get(member) ?? {
    id: accessor,
    elementCount: elementCount(view.shape),
    run: (signal, onProgress) =>
      scan("tensor/statistics", { operand: view }, { signal, onProgress, version: revision?.toString() }),
  };
  jobs.set(member, job);
  return job;
}

/** Reads the tensors in this order, but for those on screen. */
export function useStatistics(tensors: readonly TensorMember[], isActive: boolean): RunningQueue<Statistics> {
  return useScanQueue(
    useMemo(() => tensors.map(jobFor), [tensors]),
    isActive,
  );
}
