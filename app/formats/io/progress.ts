// Shows how far a long read or write has come, on one line of standard error.
import type { ReadingProgress } from "../../protocol/data-file.ts";
import { visible } from "../../protocol/plain-text.ts";
import { checkStop, isWatched } from "../../torch/host.ts";
import { withCleanup } from "./cleanup.ts";

const QUIET_MILLISECONDS = 700;
const EVERY_MILLISECONDS = 200;

interface Task {
  readonly label: string;
  readonly total: number | undefined;
  done: number;
  nextShow: number;
  shownLength: number;
}

interface Listener {
  readonly progress: (progress: ReadingProgress) => void;
  readonly warn: (message: string) => void;
}

let task: Task | undefined;
let listener: Listener | undefined;

/** Sends this thread's progress and warnings to a listener, and no longer to standard error. */
export function redirectReports(to: Listener): void {
  listener = to;
}

const megabytes = (bytes: number): string => Math.round(bytes / 1e6).toLocaleString("en");

/** Counts bytes, and is where Stop is heard. */
export function advance(bytes: number): void {
  checkStop();
  if (!task) return;
  task.done += bytes;
  if (performance.now() < task.nextShow) return;
  task.nextShow = performance.now() + EVERY_MILLISECONDS;
  const { label, total } = task;
  // A file that is read twice, once to check it, would count past its end.
  const done = Math.min(task.done, total ?? Infinity);
  if (listener) return listener.progress({ label, done, total });
  const text =
    total === undefined
      ? `${label}: ${megabytes(done)} MB`
      : `${label}: ${megabytes(done)} of ${megabytes(total)} MB`;
  process.stderr.write(`\r${text}`);
  task.shownLength = text.length;
}

function clearLine(): void {
  if (!task?.shownLength) return;
  process.stderr.write(`\r${" ".repeat(task.shownLength)}\r`);
  task.shownLength = 0;
}

export function withProgress<Result>(label: string, total: number | undefined, body: () => Result): Result {
  clearLine();
  const outer = task;
  task = {
    label: visible(label),
    total,
    done: 0,
    nextShow: listener ? 0 : isWatched() ? performance.now() + QUIET_MILLISECONDS : Infinity,
    shownLength: 0,
  };
  return withCleanup(() => {
    clearLine();
    task = outer;
  }, body);
}

/** Warns the user that a load or a save has left something out or changed it. */
export function warn(message: string): void {
  if (listener) return listener.warn(visible(message));
  clearLine();
  console.warn(`Warning: ${visible(message)}`);
}

/** For a message: the first few items, and how many there are besides, as in "a, b and 7 more". */
export function listed(items: readonly string[], most = 5): string {
  const others = items.length - most;
  return items.slice(0, most).join(", ") + (others > 0 ? ` and ${others} more` : "");
}
