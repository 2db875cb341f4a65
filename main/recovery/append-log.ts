import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync } from "node:fs";
import { open } from "node:fs/promises";
import { dirname } from "node:path";
import { writeWholeSync } from "../../app/formats/io/replacement.ts";

export const JOURNAL_VERSION = 1;

const HEADER = `${JSON.stringify(["version", JOURNAL_VERSION])}\n`;

/** A file is written afresh once its outdated lines are longer than its current ones by this much. */
const SLACK_CHARACTERS = 1_000_000;

/** Node's own `recursive` reports a full or read-only disk as a missing file. */
function makeFolder(path: string): void {
  if (existsSync(path)) return;
  makeFolder(dirname(path));
  mkdirSync(path, { mode: 0o700 });
}

/**
 * Values by key in a file of JSON lines, where a later line outdates an earlier one. A change costs its own line.
 * Writes are synchronous: cells share Node's thread pool, and may fill it.
 */
export class AppendLog {
  readonly #path: string;
  readonly #lines = new Map<string, string>();
  #unwritten: string[] = [];
  #currentLength = 0;
  #fileLength = 0;
  /** After a write that failed, the file may end in half a line. */
  #isTorn = false;
  #syncs: Promise<void> = Promise.resolve();
  #isSyncWaiting = false;

  constructor(path: string) {
    this.#path = path;
  }

  /** Gives the length of what it adds to the next flush. */
  set(key: string, value: unknown): number {
    const line = `${JSON.stringify([key, value])}\n`;
    if (line === this.#lines.get(key)) return 0;
    this.forget(key);
    this.#lines.set(key, line);
    this.#currentLength += line.length;
    this.#unwritten.push(line);
    return line.length;
  }

  /** The file keeps the value until it is next written afresh. */
  forget(key: string): void {
    this.#currentLength -= this.#lines.get(key)?.length ?? 0;
    this.#lines.delete(key);
  }

  flush(): void {
    if (this.#unwritten.length === 0 && !this.#isTorn) return;
    const added = this.#unwritten.splice(0).join("");
    const isNew = !existsSync(this.#path);
    const isAfresh =
      isNew || this.#isTorn || this.#fileLength + added.length > 2 * this.#currentLength + SLACK_CHARACTERS;
    const text = isAfresh ? HEADER + [...this.#lines.values()].join("") : added;
    this.#isTorn = true;
    if (isNew) makeFolder(dirname(this.#path));
    if (isAfresh) writeWholeSync(this.#path, text, { durable: !isNew });
    else appendFileSync(this.#path, text);
    this.#isTorn = false;
    this.#fileLength = (isAfresh ? 0 : this.#fileLength) + text.length;
    this.#syncSoon();
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }

  /** A write outlasts the process at once. This is for a cut in the power. */
  #syncSoon(): void {
    if (this.#isSyncWaiting) return;
    this.#isSyncWaiting = true;
    this.#syncs = this.#syncs
      .then(async () => {
        this.#isSyncWaiting = false;
        const file = await open(this.#path, "r+");
        await file.datasync().finally(() => file.close());
      })
      // The file may have been removed since.
      .catch(() => undefined);
  }
}

/** Every line that can be read. A file that is missing is an empty one. */
export function readLog(path: string): { values: Map<string, unknown>; isDamaged: boolean } {
  const values = new Map<string, unknown>();
  if (!existsSync(path)) return { values, isDamaged: false };
  let isDamaged = false;
  for (const line of readFileSync(path, "utf8").split("\n").filter(Boolean)) {
    try {
      const [key, value] = JSON.parse(line) as [string, unknown];
      values.set(key, value);
    } catch {
      isDamaged = true;
    }
  }
  return { values, isDamaged: isDamaged || !values.has("version") };
}
