import { Play, X } from "lucide-react";
import { type ReactNode, useCallback, useEffect, useMemo, useState } from "react";
import { countText } from "../../../app/text/numbers.ts";
import { Button } from "../../ui/button.tsx";
import { type Job, type QueueState, ScanQueue } from "./scan-queue.ts";

interface QueueProgressProps {
  readonly queue: RunningQueue<unknown>;
  /** What is being worked out: "statistics". */
  readonly subject: string;
  /** Whether the order of the rows rests on the findings. */
  readonly sortsRows: boolean;
}

export function QueueProgress({ queue, subject, sortsRows }: QueueProgressProps): ReactNode {
  const { doneCount, count, progress, cancelled, setCancelled } = queue;
  if (doneCount === count) return null;
  return (
    <div role="group" aria-label={`Progress of the ${subject}`} className="queue-progress">
      {sortsRows && <strong>Sorted on partial figures</strong>}
      <span>
        {cancelled ? "Cancelled at " : "Scanned "}
        {countText(doneCount)} of {countText(count)}
      </span>
      <progress value={progress} />
      <Button
        icon={cancelled ? Play : X}
        label={`${cancelled ? "Resume" : "Cancel"} the ${subject}`}
        text={cancelled ? "Resume" : "Cancel"}
        onClick={() => setCancelled(!cancelled)}
      />
    </div>
  );
}

const LEAST_REDRAW_MILLISECONDS = 80;
/** A redraw may sort every row, so a long list is redrawn less often. */
const REDRAW_MILLISECONDS_PER_JOB = 0.015;

export interface RunningQueue<Result> extends QueueState<Result> {
  readonly cancelled: boolean;
  readonly setCancelled: (cancelled: boolean) => void;
  readonly prefer: (ids: readonly string[]) => void;
}

/** Runs the jobs while `isActive`, and redraws a few times a second as they finish. */
export function useScanQueue<Result>(jobs: readonly Job<Result>[], isActive: boolean): RunningQueue<Result> {
  const [queue] = useState(() => new ScanQueue<Result>());
  const [cancelled, setCancelled] = useState(false);
  const [redrawCount, setRedrawCount] = useState(0);

  useEffect(() => {
    if (!isActive || cancelled) return;
    let timer: number | undefined;
    let delay = LEAST_REDRAW_MILLISECONDS;
    const redraw = (): void => {
      timer = undefined;
      delay = Math.max(LEAST_REDRAW_MILLISECONDS, jobs.length * REDRAW_MILLISECONDS_PER_JOB);
      setRedrawCount((count) => count + 1);
    };
    return queue.start(jobs, () => (timer ??= window.setTimeout(redraw, delay)));
  }, [queue, jobs, isActive, cancelled]);

  const prefer = useCallback((ids: readonly string[]) => queue.prefer(ids), [queue]);
  return useMemo(
    () => ({ ...queue.describe(jobs), redrawCount, cancelled, setCancelled, prefer }),
    [queue, jobs, redrawCount, cancelled, prefer],
  );
}
