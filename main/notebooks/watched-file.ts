import { isDeepStrictEqual } from "node:util";
import { stampOf } from "../../app/formats/io/stamp.ts";
import { compareWithDisk, type DiskFile } from "../../app/formats/notebook-file.ts";
import type { DiskChange } from "../../app/protocol/documents.ts";

/** Polling sees renames and other machines' writes to a network disk, which a watcher misses. */
const POLL_MILLISECONDS = 300;
/** A file that never comes to rest is judged after this many polls. */
const MOST_RESTLESS_POLLS = 5;

/** Follows a notebook's file from one reading or saving of it to the next. */
export class WatchedFile {
  readonly file: DiskFile;
  readonly #onChange: () => void;
  #change: DiskChange | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lastStamp: string | undefined;
  #judgedStamp: string;
  #restlessPolls = 0;
  /** Set while Kindling writes the file itself. */
  isPaused = false;

  constructor(file: DiskFile, onChange: () => void) {
    this.file = file;
    this.#onChange = onChange;
    this.#judgedStamp = file.stamp;
    this.#pollLater();
  }

  get change(): DiskChange | undefined {
    return this.#change;
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #pollLater(): void {
    const poll = (): void => void this.#poll().then(() => this.#timer && this.#pollLater());
    this.#timer = setTimeout(poll, POLL_MILLISECONDS).unref();
  }

  /** A file is judged once it has stayed as it is for one poll, so that half a write is not taken for damage. */
  async #poll(): Promise<void> {
    const stamp = await stampOf(this.file.path);
    const isSettled = stamp === this.#lastStamp;
    this.#lastStamp = stamp;
    if (stamp === this.#judgedStamp) return;
    if (!isSettled && ++this.#restlessPolls < MOST_RESTLESS_POLLS) return;
    this.#restlessPolls = 0;
    const change = await compareWithDisk(this.file);
    if (this.isPaused || !this.#timer) return;
    if (!isSettled && isDeepStrictEqual(change, this.#change)) return;
    this.#judgedStamp = stamp;
    this.#change = change;
    this.#onChange();
  }
}
