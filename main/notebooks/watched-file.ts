import { stampOf } from "../../app/data-file/stamp.ts";
import type { DiskChange } from "../../app/protocol/documents.ts";
import { compareWithDisk, type DiskFile } from "../../app/notebook-file/notebook-file.ts";

/** Polling sees renames and other machines' writes to a network disk, which a watcher misses. */
const POLL_MILLISECONDS = 300;

/** Follows a notebook's file from one reading or saving of it to the next. */
export class WatchedFile {
  readonly file: DiskFile;
  readonly #onChange: () => void;
  #change: DiskChange | undefined;
  #timer: NodeJS.Timeout | undefined;
  #lastStamp: string | undefined;
  #judgedStamp: string;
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
    if (!isSettled || stamp === this.#judgedStamp) return;
    const change = await compareWithDisk(this.file);
    if (this.isPaused || !this.#timer) return;
    this.#judgedStamp = stamp;
    this.#change = change;
    this.#onChange();
  }
}
