let lastRunId = 0;

export function nextRunId(): number {
  return ++lastRunId;
}

/** A kernel outlives the page, and remembers the ids that the page before this one gave it. */
export function skipRunIds(through: number): void {
  lastRunId = Math.max(lastRunId, through);
}
