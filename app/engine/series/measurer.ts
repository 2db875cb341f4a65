import { Failure } from "../../protocol/failure.ts";
import type { Measurement, Step, Subject } from "../../protocol/series.ts";
import type { RunningScan } from "../../torch/inspect-scans.ts";
import { FileWorker } from "../files/file-worker.ts";
import type { Signals, Source } from "./measure-step.ts";

/** The worker is ended after this long without work, which frees the checkpoints that it holds. */
const IDLE_MILLISECONDS = 1000;
/** Each takes a few hundred bytes. */
const MOST_REMEMBERED = 100_000;

/** Measures a run's steps one at a time in one worker, and remembers what it has found. */
export class Measurer {
  readonly #sourceOf: (path: string) => Promise<Source>;
  /** The oldest first. */
  readonly #found = new Map<string, Measurement>();
  #worker: FileWorker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #ended: Promise<unknown> = Promise.resolve();
  #idleTimer: NodeJS.Timeout | undefined;
  #isClosed = false;

  constructor(sourceOf: (path: string) => Promise<Source>) {
    this.#sourceOf = sourceOf;
  }

  /** Why a step cannot be read, if it cannot. */
  check(path: string): Promise<string | undefined> {
    return this.#inTurn(async (worker) => worker.call("checkStep", await this.#sourceOf(path))).then(
      () => undefined,
      ({ message }: Error) => message,
    );
  }

  measure(subject: Subject, step: Step, from: Step | undefined): RunningScan<Measurement> {
    const shared = new Float64Array(new SharedArrayBuffer(2 * Float64Array.BYTES_PER_ELEMENT));
    let reject: (failure: Failure) => void;
    const cancelled = new Promise<never>((_resolve, given) => (reject = given));
    return {
      result: Promise.race([this.#measure(subject, from ? [step, from] : [step], shared), cancelled]),
      progress: () => shared[0],
      cancel() {
        shared[1] = 1;
        reject(new Failure("STOPPED", "The scan was cancelled."));
      },
    };
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    this.#endWorker();
    await this.#ended;
  }

  async #measure(subject: Subject, steps: readonly Step[], shared: Signals): Promise<Measurement> {
    const look = (): Promise<Source[]> => Promise.all(steps.map(({ path }) => this.#sourceOf(path)));
    const sources = await look();
    const key = JSON.stringify([subject, sources]);
    const known = this.#found.get(key);
    if (known) return known;
    const found = await this.#inTurn((worker) =>
      worker.call("measureStep", subject, sources[0], sources.at(1), shared),
    );
    if (JSON.stringify([subject, await look()]) !== key) return { gap: "it changed while it was being read" };
    // A lack of memory or a slow disk may pass, so a gap is looked at again when it is next asked for.
    if (!("gap" in found)) this.#found.set(key, found);
    if (this.#found.size > MOST_REMEMBERED) this.#found.delete(this.#found.keys().next().value!);
    return found;
  }

  #inTurn<Result>(work: (worker: FileWorker) => Promise<Result>): Promise<Result> {
    const result = this.#queue.then(() => {
      if (this.#isClosed) throw new Failure("NOT_OPEN", "The file has been closed.");
      clearTimeout(this.#idleTimer);
      return work((this.#worker ??= this.#startWorker()));
    });
    this.#queue = result
      .catch(() => {})
      .then(() => (this.#idleTimer = setTimeout(() => this.#endWorker(), IDLE_MILLISECONDS).unref()));
    return result;
  }

  #startWorker(): FileWorker {
    const worker = new FileWorker(() => {});
    // One step may end it, by filling its heap, and the next gets another.
    void worker.ended.then(() => this.#worker === worker && (this.#worker = undefined));
    return worker;
  }

  #endWorker(): void {
    this.#ended = Promise.all([this.#ended, this.#worker?.end()]).then(() => {});
    this.#worker = undefined;
  }
}
