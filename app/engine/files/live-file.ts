import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { stampsOf } from "../../formats/io/stamp.ts";
import type { Contents, DataFileEvent, DataFileStatus } from "../../protocol/data-file.ts";
import { FileWorker } from "./file-worker.ts";

/** Polling sees renames, retargeted links and other machines' writes to a network disk, which a watcher misses. */
const POLL_MILLISECONDS = 300;
/** A file that never settles, such as a growing log, is read after this many polls all the same. */
const MOST_UNSETTLED_POLLS = 8;

/** Keeps a file loaded, and loads it again when it changes. The last good contents stay until there are new ones. */
export class LiveFile {
  readonly #path: string;
  readonly #onEvent: (event: DataFileEvent) => void;
  #status: DataFileStatus = { phase: "loading" };
  #loaded?: { readonly worker: FileWorker; readonly contents: Contents };
  #loading?: FileWorker;
  /** Of the file and its shards, from just before they were last read. */
  #stamps = new Map<string, string>();
  #ended: Promise<unknown> = Promise.resolve();
  #phase: "waiting" | "following" | "closed" = "waiting";

  constructor(path: string, onEvent: (event: DataFileEvent) => void) {
    this.#path = path;
    this.#onEvent = onEvent;
  }

  /** Starts loading if nothing has yet, and reports all that is known. */
  start(): void {
    this.#onEvent({ status: this.#status, contents: this.#loaded?.contents });
    if (this.#phase !== "waiting") return;
    this.#phase = "following";
    void this.#follow();
  }

  /** Settles once every worker is gone, and its memory with it. */
  async close(): Promise<void> {
    this.#phase = "closed";
    this.#end(this.#loading);
    this.#end(this.#loaded?.worker);
    await this.#ended;
  }

  async #follow(): Promise<void> {
    do {
      this.#stamps = await stampsOf([this.#path]);
      if (this.#phase === "closed") return;
      this.#report({ phase: "loading" });
      await this.#load();
    } while (await this.#waitForChange());
  }

  async #load(): Promise<void> {
    const warnings: string[] = [];
    try {
      const worker = new FileWorker((report) => {
        if (worker !== this.#loading) return;
        if ("warning" in report) warnings.push(report.warning);
        else this.#report({ phase: "loading", ...report });
      });
      this.#loading = worker;
      this.#stamps = new Map([...this.#stamps, ...(await worker.call("stampShards", this.#path))]);
      const contents = { ...(await worker.call("load", this.#path)), warnings };
      this.#report({ phase: "ready" }, contents);
      this.#end(this.#loaded?.worker);
      this.#loaded = { worker, contents };
      // If that fails, the inventory stays partial, and says so.
      this.#complete(worker).catch(() => {});
    } catch (error) {
      this.#end(this.#loading);
      const isUnchanged = isDeepStrictEqual(await stampsOf(this.#stamps.keys()), this.#stamps);
      this.#report(
        isUnchanged ? { phase: "failed", reason: (error as Error).message } : { phase: "changing" },
      );
    }
    this.#loading = undefined;
  }

  async #complete(worker: FileWorker): Promise<void> {
    const inventory = await worker.call("complete");
    if (inventory === undefined || this.#loaded?.worker !== worker) return;
    this.#loaded = { worker, contents: { ...this.#loaded.contents, inventory } };
    this.#report(this.#status, this.#loaded.contents);
  }

  /** True once the files have changed and then stayed as they are for one poll; false once closed. */
  async #waitForChange(): Promise<boolean> {
    let last = this.#stamps;
    for (let unsettled = 0; unsettled < MOST_UNSETTLED_POLLS;) {
      await setTimeout(POLL_MILLISECONDS, undefined, { ref: false });
      const now = await stampsOf(last.keys());
      if (this.#phase === "closed") return false;
      if (isDeepStrictEqual(now, last)) {
        if (unsettled > 0) break;
      } else if (unsettled++ === 0) this.#report({ phase: "changing" });
      last = now;
    }
    return true;
  }

  #report(status: DataFileStatus, contents?: Contents): void {
    this.#status = status;
    if (this.#phase !== "closed") this.#onEvent({ status, contents });
  }

  #end(worker: FileWorker | undefined): void {
    this.#ended = Promise.all([this.#ended, worker?.end()]).then(() => {});
  }
}
