// Tells how far a long read or write has come, and what the user should know of a file.
import type { FileReport } from "../../protocol/data-file.ts";
import { visible } from "../../protocol/plain-text.ts";
import { countText } from "../../text/numbers.ts";
import { checkStop, isWatched } from "../../torch/host.ts";
import { withCleanup } from "./cleanup.ts";

const QUIET_MILLISECONDS = 700;
const EVERY_MILLISECONDS = 200;

const megabytes = (bytes: number): string => countText(Math.round(bytes / 1e6));

/** Shows progress on one line of standard error, if somebody is looking and the work is not over at once. */
export class TerminalReporter {
  readonly #quietUntil = isWatched() ? performance.now() + QUIET_MILLISECONDS : Infinity;
  #shownLength = 0;

  show(report: FileReport): void {
    if ("warning" in report) {
      this.clear();
      return console.warn(`Warning: ${report.warning}`);
    }
    if (performance.now() < this.#quietUntil) return;
    const { label, done, total } = report.progress;
    const text = `${label}: ${megabytes(done)}${total === undefined ? "" : ` of ${megabytes(total)}`} MB`;
    process.stderr.write(`\r${text.padEnd(this.#shownLength)}`);
    this.#shownLength = text.length;
  }

  clear(): void {
    if (this.#shownLength > 0) process.stderr.write(`\r${" ".repeat(this.#shownLength)}\r`);
    this.#shownLength = 0;
  }
}

interface Task {
  readonly label: string;
  readonly total: number | undefined;
  readonly reporter: TerminalReporter;
  /** Whether the tasks inside it count towards it, and show nothing of their own. */
  isShared?: boolean;
  done: number;
  nextReport: number;
}

let task: Task | undefined;
let listener: ((report: FileReport) => void) | undefined;

/** Sends this thread's progress and warnings to a listener, and no longer to standard error. */
export function redirectReports(to: (report: FileReport) => void): void {
  listener = to;
}

function send(report: FileReport): void {
  if (listener) listener(report);
  else (task?.reporter ?? new TerminalReporter()).show(report);
}

/** Counts bytes, and is where Stop is heard. */
export function advance(bytes: number): void {
  checkStop();
  if (!task) return;
  task.done += bytes;
  if (performance.now() < task.nextReport) return;
  task.nextReport = performance.now() + EVERY_MILLISECONDS;
  const { label, total } = task;
  // A file that is read twice, once to check it, would count past its end.
  send({ progress: { label, done: Math.min(task.done, total ?? Infinity), total } });
}

export function withProgress<Result>(label: string, total: number | undefined, body: () => Result): Result {
  if (task?.isShared) return body();
  const [outer, reporter] = [task, new TerminalReporter()];
  outer?.reporter.clear();
  task = { label: visible(label), total, reporter, done: 0, nextReport: 0 };
  return withCleanup(() => {
    reporter.clear();
    task = outer;
  }, body);
}

/** For reading many files as one. */
export function withOneProgress<Result>(label: string, total: number, body: () => Result): Result {
  return withProgress(label, total, () => {
    task!.isShared = true;
    return body();
  });
}

let heldWarnings: string[] | undefined;

/** Warns the user that a load or a save has left something out or changed it. */
export function warn(message: string): void {
  if (heldWarnings) heldWarnings.push(visible(message));
  else send({ warning: visible(message) });
}

/** The warnings that `body` gives, which nobody else hears. */
export function warningsOf(body: () => void): string[] {
  const [outer, warnings] = [heldWarnings, [] as string[]];
  heldWarnings = warnings;
  withCleanup(() => (heldWarnings = outer), body);
  return warnings;
}

/** For a message: the first few items, and how many there are besides, as in "a, b and 7 more". */
export function listed(items: readonly string[], most = 5): string {
  const others = items.length - most;
  return items.slice(0, most).join(", ") + (others > 0 ? ` and ${others} more` : "");
}
