import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import type { Options } from "../../formats/format.ts";
import { StampSample, stampsOf } from "../../formats/io/stamp.ts";
import type { Contents, DataFileEvent, DataFileStatus } from "../../protocol/data-file.ts";
import { FileEdits } from "./editing/file-edits.ts";
import { FileWorker } from "./file-worker.ts";

/** Polling sees renames, retargeted links and other machines' writes to a network disk, which a watcher misses. */
const POLL_MILLISECONDS = 300;
/** A poll may be slow, so each rest is at least this many times as long as the poll before it. */
const REST_FACTOR = 10;
/** A file that never settles, such as a growing log, is read after this many polls all the same. */
const MOST_UNSETTLED_POLLS = 8;
/** A load may go on this long after a move to another path, so that scrubbing through small files shows some of them. */
const PATIENCE_MILLISECONDS = 400;

/** Keeps a file loaded, and loads it again when it changes. The last good contents stay until there are new ones. */
export class LiveFile {
  #path: string;
  #options: Options = {};
  readonly #onEvent: (event: DataFileEvent) => void;
  #status: DataFileStatus = { phase: "loading" };
  #loaded?: { readonly worker: FileWorker; readonly contents: Contents };
  #loading?: FileWorker;
  /** Aborted by a move to another path, or to other options. */
  #stay = new AbortController();
  /** Of the file and its shards, from just before they were last read. */
  #stamps = new Map<string, string>();
  #ended: Promise<unknown> = Promise.resolve();
  #phase: "waiting" | "following" | "closed" = "waiting";
  readonly edits = new FileEdits({
    isReady: () => this.#status.phase === "ready",
    report: (isHeld) => this.#report(isHeld ? { phase: "ready" } : this.#status),
    reload: (path = this.#path) => {
      this.#path = path;
      this.#loadAnew();
      this.onSaved?.();
    },
  });
  /** Saving edits may have moved it to another path. */
  onSaved?: () => void;

  constructor(path: string, onEvent: (event: DataFileEvent) => void) {
    this.#path = path;
    this.#onEvent = onEvent;
  }

  /** What is being followed. */
  get path(): string {
    return this.#path;
  }

  /** As `torch.load` takes them. */
  get options(): Options {
    return this.#options;
  }

  /** What the last good contents are of. */
  get loadedPath(): string | undefined {
    return this.#loaded?.contents.path;
  }

  /** Starts loading if nothing has yet, and reports all that is known. */
  start(): void {
    this.#onEvent({ status: this.#status, contents: this.#loaded?.contents, edits: this.edits.state });
    if (this.#phase !== "waiting") return;
    this.#phase = "following";
    void this.#follow();
  }

  /** Follows another file instead. However many moves there are, one load runs at a time, and the next is of the latest path. */
  moveTo(path: string): void {
    if (path === this.#path) return;
    this.edits.checkNone();
    this.#path = path;
    this.#loadAnew();
  }

  setOptions(options: Options): void {
    if (isDeepStrictEqual(options, this.#options)) return;
    this.edits.checkNone();
    this.#options = options;
    if (this.#phase === "following") this.#loadAnew();
  }

  /** Settles once every worker is gone, and its memory with it. */
  async close(): Promise<void> {
    this.#phase = "closed";
    if (this.edits.state.saving) await this.edits.cancelSave();
    this.#end(this.#loading);
    this.#end(this.#loaded?.worker);
    await this.#ended;
  }

  #loadAnew(): void {
    this.#stay.abort();
    this.#report({ phase: "loading" });
    const outdated = this.#loading;
    void setTimeout(PATIENCE_MILLISECONDS, undefined, { ref: false }).then(() => {
      if (outdated && outdated === this.#loading) this.#end(outdated);
    });
  }

  async #follow(): Promise<void> {
    do {
      const path = this.#path;
      this.#stay = new AbortController();
      this.#stamps = await stampsOf([path]);
      if (this.#phase === "closed") return;
      this.#report({ phase: "loading" });
      await this.#load(path, this.#stay.signal);
    } while ((await this.#waitForChange()) && (await this.edits.whenFree()));
  }

  async #load(path: string, moved: AbortSignal): Promise<void> {
    const warnings: string[] = [];
    try {
      const worker = new FileWorker((report) => {
        if (worker !== this.#loading) return this.edits.take(report);
        if ("warning" in report) warnings.push(report.warning);
        else this.#report({ phase: "loading", ...report });
      });
      this.#loading = worker;
      this.#stamps = new Map([...this.#stamps, ...(await worker.call("stampShards", path))]);
      const contents = { ...(await worker.call("load", path, this.#options)), path, warnings };
      await this.edits.adopt(worker, this.#stamps);
      const before = this.#loaded;
      this.#loaded = { worker, contents };
      this.#report({ phase: moved.aborted ? "loading" : "ready" }, contents);
      this.#end(before?.worker);
      // If that fails, the inventory stays partial, and says so.
      this.#complete(worker).catch(() => {});
    } catch (error) {
      this.#end(this.#loading);
      const isUnchanged = isDeepStrictEqual(await stampsOf(this.#stamps.keys()), this.#stamps);
      const reason = (error as Error).message;
      if (!moved.aborted) this.#report(isUnchanged ? { phase: "failed", reason } : { phase: "changing" });
    }
    this.#loading = undefined;
  }

  async #complete(worker: FileWorker): Promise<void> {
    const inventory = await worker.call("complete");
    if (inventory === undefined || this.#loaded?.worker !== worker) return;
    this.#loaded = { worker, contents: { ...this.#loaded.contents, inventory } };
    this.#report(this.#status, this.#loaded.contents);
  }

  /** True once the files have changed and then stayed as they are for one poll, or on a move; false once closed. */
  async #waitForChange(): Promise<boolean> {
    let last = this.#stamps;
    const sample = new StampSample(last);
    let rest = POLL_MILLISECONDS;
    for (let unsettled = 0; unsettled < MOST_UNSETTLED_POLLS;) {
      const { signal } = this.#stay;
      await setTimeout(rest, undefined, { ref: false, signal }).catch(() => {});
      const start = performance.now();
      const isStill = signal.aborted || (unsettled === 0 && !(await sample.hasChanged()));
      const now = isStill ? last : await stampsOf(last.keys());
      rest = Math.max(POLL_MILLISECONDS, REST_FACTOR * (performance.now() - start));
      if (this.#phase === "closed") return false;
      if (signal.aborted) break;
      if (isStill || isDeepStrictEqual(now, last)) {
        if (unsettled > 0) break;
      } else if (unsettled++ === 0) this.#report({ phase: "changing" });
      last = now;
    }
    return true;
  }

  #report(status: DataFileStatus, contents?: Contents): void {
    this.#status = status;
    if (this.#phase !== "closed") this.#onEvent({ status, contents, edits: this.edits.state });
  }

  #end(worker: FileWorker | undefined): void {
    this.#ended = Promise.all([this.#ended, worker?.end()]).then(() => {});
  }
}
