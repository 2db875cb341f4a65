/** One scan of many. A new object for the same id means that the data has changed. */
export interface Job<Result> {
  readonly id: string;
  readonly elementCount: number;
  readonly run: (signal: AbortSignal, onProgress: (fraction: number) => void) => Promise<Result>;
}

export interface Finding<Result> {
  readonly value?: Result;
  readonly error?: string;
  /** It is of the data as it was before the file changed. */
  readonly isStale: boolean;
}

/** A new object whenever anything has changed. */
export interface QueueState<Result> {
  readonly find: (id: string) => Finding<Result> | undefined;
  readonly doneCount: number;
  readonly count: number;
  /** From 0 to 1. */
  readonly progress: number;
}

/**
 * Each size of scan has a lane, so that none waits behind a far larger one. Small scans overlap, to hide their round
 * trips. A large one has its lane to itself, so that the inspector's scans are not starved.
 */
const LANE_LIMITS = [2 ** 20, 2 ** 25, 2 ** 30, Infinity];
const MOST_RUNNING = 8;
const MOST_RUNNING_ELEMENTS = 1 << 20;
/** A round trip takes about as long as reading this many elements. */
const ELEMENTS_PER_REQUEST = 1e5;

const costOf = ({ elementCount }: Job<unknown>): number => elementCount + ELEMENTS_PER_REQUEST;

const laneOf = ({ elementCount }: Job<unknown>): number =>
  LANE_LIMITS.findIndex((limit) => elementCount < limit);

/** Works through a list of scans a few at a time, starting with those that are on screen. */
export class ScanQueue<Result> {
  readonly #findings = new Map<string, { job: Job<Result>; value?: Result; error?: string }>();
  readonly #running = new Map<Job<Result>, { fraction: number }>();
  #onChange = (): void => {};
  #jobs = new Map<string, Job<Result>>();
  #waiting = new Set<Job<Result>>();
  /** For each lane, its jobs with the next one last. Some may have been taken out of turn. */
  #lanes: Job<Result>[][] = [];
  #preferred: readonly string[] = [];

  /**
   * Starts on those of the jobs that are not done, and gives a function that pauses, to be called before the next
   * start. What earlier jobs found stays, as stale, until it is replaced.
   */
  start(jobs: readonly Job<Result>[], onChange: () => void): () => void {
    this.#onChange = onChange;
    this.#jobs = new Map(jobs.map((job) => [job.id, job]));
    for (const id of this.#findings.keys()) if (!this.#jobs.has(id)) this.#findings.delete(id);
    this.#waiting = new Set(jobs.filter((job) => this.#findings.get(job.id)?.job !== job));
    this.#lanes = LANE_LIMITS.map((_, lane) => jobs.filter((job) => laneOf(job) === lane).reverse());
    const controller = new AbortController();
    this.#fill(controller.signal);
    return () => {
      controller.abort();
      this.#running.clear();
    };
  }

  prefer(ids: readonly string[]): void {
    this.#preferred = ids;
  }

  describe(jobs: readonly Job<Result>[]): QueueState<Result> {
    const findings = new Map<string, Finding<Result>>();
    let [doneCount, doneCost, cost] = [0, 0, 0];
    for (const job of jobs) {
      const found = this.#findings.get(job.id);
      const isDone = found?.job === job;
      if (found) findings.set(job.id, { value: found.value, error: found.error, isStale: !isDone });
      doneCount += Number(isDone);
      doneCost += costOf(job) * (isDone ? 1 : (this.#running.get(job)?.fraction ?? 0));
      cost += costOf(job);
    }
    return {
      find: (id) => findings.get(id),
      doneCount,
      count: jobs.length,
      progress: doneCost / (cost || 1),
    };
  }

  #hasRoom(lane: number): boolean {
    const running = [...this.#running.keys()].filter((job) => laneOf(job) === lane);
    const elements = running.reduce((sum, { elementCount }) => sum + elementCount, 0);
    return running.length < MOST_RUNNING && elements < MOST_RUNNING_ELEMENTS;
  }

  #fill(signal: AbortSignal): void {
    for (const [lane, jobs] of this.#lanes.entries()) {
      while (jobs.length > 0 && this.#hasRoom(lane)) {
        const preferred = this.#preferred
          .map((id) => this.#jobs.get(id)!)
          .find((job) => this.#waiting.has(job) && laneOf(job) === lane);
        const job = preferred ?? jobs.pop()!;
        if (this.#waiting.delete(job)) void this.#run(job, signal);
      }
    }
  }

  async #run(job: Job<Result>, signal: AbortSignal): Promise<void> {
    const state = { fraction: 0 };
    this.#running.set(job, state);
    const onProgress = (fraction: number): void => {
      state.fraction = fraction;
      this.#onChange();
    };
    const outcome = await job.run(signal, onProgress).then(
      (value) => ({ value }),
      ({ message }: Error) => ({ error: message }),
    );
    if (signal.aborted) return;
    this.#running.delete(job);
    this.#findings.set(job.id, { job, ...outcome });
    this.#onChange();
    this.#fill(signal);
  }
}
