import { useCallback, useEffect, useMemo, useState } from "react";
import { type Job, Survey, type Surveyed } from "./survey.ts";

const LEAST_REDRAW_MILLISECONDS = 80;
/** A redraw may sort every row, so a long list is redrawn less often. */
const REDRAW_MILLISECONDS_PER_JOB = 0.015;

export interface RunningSurvey<Result> extends Surveyed<Result> {
  readonly cancelled: boolean;
  readonly setCancelled: (cancelled: boolean) => void;
  readonly prefer: (ids: readonly string[]) => void;
}

/** Runs the jobs while `isActive`, and redraws a few times a second as they finish. */
export function useSurvey<Result>(jobs: readonly Job<Result>[], isActive: boolean): RunningSurvey<Result> {
  const [survey] = useState(() => new Survey<Result>());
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
    return survey.start(jobs, () => (timer ??= window.setTimeout(redraw, delay)));
  }, [survey, jobs, isActive, cancelled]);

  const prefer = useCallback((ids: readonly string[]) => survey.prefer(ids), [survey]);
  return useMemo(
    () => ({ ...survey.describe(jobs), redrawCount, cancelled, setCancelled, prefer }),
    [survey, jobs, redrawCount, cancelled, prefer],
  );
}
