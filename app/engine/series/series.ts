import type { PayloadOf } from "../../protocol/requests.ts";
import type { Measurement, Run, RunUpdate, SERIES_ROUTES, Step } from "../../protocol/series.ts";
import type { RunningScan } from "../../torch/inspect-scans.ts";
import type { LiveFile } from "../files/live-file.ts";
import { Measurer } from "./measurer.ts";
import { type Listing, RunWatcher } from "./run-watcher.ts";

type Question = Omit<PayloadOf<(typeof SERIES_ROUTES)["series/measure"]>, "fileId" | "scanId">;

const NO_STEPS: Listing = { unit: "step", steps: [] };

/** The run that an open file belongs to, if any. It moves the file from step to step. */
export class Series {
  readonly #file: LiveFile;
  readonly #onRun: (run: RunUpdate | undefined) => void;
  readonly #measurer = new Measurer(async (path) => ({
    path,
    options: this.#file.options,
    stamp: await this.#watcher.stampOf(path),
  }));
  #watcher: RunWatcher;
  #run: Run | undefined;
  #listing: Listing = NO_STEPS;
  #isFollowing = false;

  constructor(file: LiveFile, onRun: (run: RunUpdate | undefined) => void) {
    this.#file = file;
    this.#onRun = onRun;
    this.#watcher = this.#watch();
    file.onSaved = () => {
      if (file.path === this.#watcher.path || this.#run?.steps.some(({ path }) => path === file.path)) return;
      this.#watcher.close();
      this.#watcher = this.#watch();
      [this.#run, this.#listing, this.#isFollowing] = [undefined, NO_STEPS, false];
      onRun(undefined);
    };
  }

  /** For a client that has just come. */
  repeat(): void {
    if (this.#run) this.#onRun(this.#run);
  }

  /** A step that has just left the run is passed over. */
  show(stepId: number | "latest"): void {
    const step = stepId === "latest" ? this.#latest : this.#find(stepId);
    if (step && step.path !== this.#file.path) this.#file.edits.checkNone();
    this.#isFollowing = stepId === "latest";
    this.#goTo(step);
  }

  measure({ stepId, fromId, subject }: Question): RunningScan<Measurement> {
    const [step, from] = [this.#find(stepId), fromId === undefined ? undefined : this.#find(fromId)];
    if (step && (from || fromId === undefined)) return this.#measurer.measure(subject, step, from);
    return { result: Promise.resolve({ gap: "it has left the run" }), progress: () => 1, cancel: () => {} };
  }

  close(): Promise<void> {
    this.#watcher.close();
    return this.#measurer.close();
  }

  #watch(): RunWatcher {
    return new RunWatcher(this.#file.path, {
      check: (path) => this.#measurer.check(path),
      onChange: (listing) => {
        this.#listing = listing;
        this.#isFollowing &&= !this.#file.edits.areUnsaved;
        this.#goTo(this.#isFollowing ? this.#latest : undefined);
      },
    });
  }

  get #latest(): Step | undefined {
    return this.#listing.steps.findLast(({ isGone }) => !isGone);
  }

  #find(stepId: number): Step | undefined {
    return this.#listing.steps.find((step) => step.stepId === stepId && !step.isGone);
  }

  /** The run is reported first, so that a client knows which step the file's next events are about. */
  #goTo(step: Step | undefined): void {
    const path = step?.path ?? this.#file.path;
    const inUse = [path, this.#file.loadedPath];
    const listed = this.#listing.steps.filter(({ isGone, path }) => !isGone || inUse.includes(path));
    const gone = (this.#run?.steps ?? [])
      .filter(({ path }) => inUse.includes(path) && !listed.some((step) => step.path === path))
      .map((step): Step => ({ ...step, isGone: true }));
    const steps = [...listed, ...gone].sort((a, b) => a.number - b.number);
    const wanted = steps.find((step) => step.path === path);
    const before = this.#run;
    this.#run = wanted && {
      ...this.#listing,
      steps,
      wantedId: wanted.stepId,
      isFollowing: this.#isFollowing,
    };
    const isSameList =
      steps.length === before?.steps.length && steps.every((step, at) => step === before.steps[at]);
    if (this.#run ?? before)
      this.#onRun(this.#run && { ...this.#run, steps: isSameList ? undefined : steps });
    this.#file.moveTo(path);
  }
}
