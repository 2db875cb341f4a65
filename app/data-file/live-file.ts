import { setTimeout } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { stampsOf } from "../formats/io/stamp.ts";
import type { Contents, DataFileEvent, DataFileStatus } from "../protocol/data-file.ts";
import type { Report } from "./messages.ts";
import { Reading } from "./reading.ts";

/** Polling sees renames, retargeted links and other machines' writes to a network disk, which a watcher misses. */
const POLL_MILLISECONDS = 300;
/** A file that never settles, such as a growing log, is read after this many polls all the same. */
const MOST_UNSETTLED_POLLS = 8;

type FinalReport = Extract<Report, { kind: "loaded" | "failed" }>;

/** Keeps a file loaded, and loads it again when it changes. The last good contents stay until there are new ones. */
export class LiveFile {
  readonly #path: string;
  readonly #onEvent: (event: DataFileEvent) => void;
  #status: DataFileStatus = { phase: "loading" };
  #loaded?: { readonly reading: Reading; readonly contents: Contents };
  #loading?: Reading;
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
    this.#end(this.#loaded?.reading);
    await this.#ended;
  }

  async #follow(): Promise<void> {
    do {
      this.#stamps = await stampsOf([this.#path]);
      if (this.#phase === "closed") return;
      this.#report({ phase: "loading" });
      await this.#accept(await this.#read());
    } while (await this.#waitForChange());
  }

  /** Never settles if the file is closed meanwhile. */
  #read(): Promise<FinalReport> {
    return new Promise((settle) => {
      const reading: Reading = new Reading(this.#path, (report) => {
        if (report.kind === "completed") this.#complete(reading, report.inventory);
        else if (report.kind === "shards") this.#stamps = new Map([...this.#stamps, ...report.stamps]);
        else if (report.kind === "progress") this.#report({ phase: "loading", progress: report.progress });
        else settle(report);
      });
      this.#loading = reading;
    });
  }

  #complete(reading: Reading, inventory: string): void {
    if (this.#loaded?.reading !== reading) return;
    this.#loaded = { reading, contents: { ...this.#loaded.contents, inventory } };
    this.#report(this.#status, this.#loaded.contents);
  }

  async #accept(outcome: FinalReport): Promise<void> {
    const reading = this.#loading!;
    this.#loading = undefined;
    if (outcome.kind === "loaded") {
      this.#report({ phase: "ready" }, outcome.contents);
      this.#end(this.#loaded?.reading);
      this.#loaded = { reading, contents: outcome.contents };
      return;
    }
    this.#end(reading);
    const isUnchanged = isDeepStrictEqual(await stampsOf(this.#stamps.keys()), this.#stamps);
    this.#report(isUnchanged ? { phase: "failed", reason: outcome.reason } : { phase: "changing" });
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

  #end(reading: Reading | undefined): void {
    this.#ended = Promise.all([this.#ended, reading?.end()]).then(() => {});
  }
}
