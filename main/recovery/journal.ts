import { rmSync } from "node:fs";
import { join } from "node:path";
import { recordCrashes } from "../../app/engine/crashes.ts";
import { errorMessage } from "../../app/engine/error-message.ts";
import { CRASH_FILE, type Ending, readSystemState } from "./ending.ts";
import { AppendLog } from "./append-log.ts";
import type { Painter } from "./live-pictures.ts";
import { NotebookJournal } from "./notebook-journal.ts";
import { ownedName } from "./owner.ts";
import { type Session, TABS_FILE } from "./session.ts";

const TEXT_MILLISECONDS = 100;
const OUTPUTS_MILLISECONDS = 1000;
/** For each notebook in a turn. A turn that writes more is followed by a longer rest. */
const OUTPUTS_CHARACTERS = 2_000_000;
const RETRY_MILLISECONDS = 2000;

export interface JournalOptions {
  /** The folder of all journals. */
  readonly root: string;
  readonly session: () => Session;
  readonly draw: Painter["draw"];
  readonly onProblem: (message: string) => void;
}

/** Keeps on disk what this process has open, for the next start to restore if this one ends badly. */
export class Journal {
  readonly #options: JournalOptions;
  readonly #folder: string;
  readonly #tabs: AppendLog;
  readonly #notebooks = new Map<number, NotebookJournal>();
  readonly #timers = new Map<"text" | "outputs", NodeJS.Timeout>();
  readonly #failing = new Set<"text" | "outputs">();
  /** Earlier journals that this one has taken over, which stay until it holds all that they do. */
  #adopted: readonly string[] = [];
  #ending: Ending | undefined;
  #isClosed = false;

  constructor(options: JournalOptions) {
    this.#options = options;
    this.#folder = join(options.root, ownedName());
    this.#tabs = new AppendLog(join(this.#folder, TABS_FILE));
  }

  get root(): string {
    return this.#options.root;
  }

  /** From now on, a fault or a fatal signal leaves its cause in this journal. */
  recordCrashes(): void {
    recordCrashes(join(this.#folder, CRASH_FILE));
  }

  /** A later change does not put the write off, so unbroken typing is written too. */
  noteChange(): void {
    this.#schedule("text", TEXT_MILLISECONDS);
  }

  writeText(): void {
    this.#attempt("text", () => {
      const { tabs, activeId, folder } = this.#options.session();
      const list = tabs.map(({ id, path, runningCellId, edits, options }) => ({
        id,
        path,
        runningCellId,
        edits,
        options,
      }));
      this.#tabs.set("session", { tabs: list, activeId, folder });
      const running = tabs.flatMap((tab) => tab.running ?? []);
      this.#tabs.set("process", { ...readSystemState(), running, ending: this.#ending });
      this.#tabs.flush();
      for (const [id, journal] of this.#notebooks) {
        if (tabs.some((tab) => tab.id === id && tab.unsaved)) continue;
        journal.remove();
        this.#notebooks.delete(id);
      }
      const painter = { draw: this.#options.draw, onDrawn: () => this.noteChange() };
      for (const { id, path, unsaved } of tabs) {
        if (!unsaved) continue;
        if (!this.#notebooks.has(id)) this.#notebooks.set(id, new NotebookJournal(this.#folder, id, painter));
        this.#notebooks.get(id)!.writeText(path, unsaved);
      }
      if (this.#notebooks.size > 0 || this.#adopted.length > 0)
        this.#schedule("outputs", OUTPUTS_MILLISECONDS);
    });
  }

  /** To be called once the session holds what those journals did. */
  adopt(folders: readonly string[]): void {
    this.#adopted = folders;
    if (folders.length > 0) this.#writeAll();
  }

  /** Leaves a complete journal for the next start. */
  keep(ending: Ending = { kind: "quit" }): void {
    this.#ending = ending;
    this.#writeAll();
    this.#isClosed = true;
  }

  discard(): void {
    this.#attempt("text", () => {
      this.#removeAdopted();
      rmSync(this.#folder, { recursive: true, force: true });
    });
    this.#isClosed = true;
  }

  #writeAll(): void {
    this.writeText();
    this.#writeOutputs(Infinity);
  }

  #writeOutputs(most: number): void {
    this.#attempt("outputs", () => {
      const written = Math.max(0, ...[...this.#notebooks.values()].map((each) => each.writeOutputs(most)));
      if (written >= most) this.#schedule("outputs", (OUTPUTS_MILLISECONDS * written) / most);
      else if (!this.#failing.has("text")) this.#removeAdopted();
    });
  }

  #removeAdopted(): void {
    for (const folder of this.#adopted) rmSync(folder, { recursive: true, force: true });
    this.#adopted = [];
  }

  #schedule(part: "text" | "outputs", milliseconds: number): void {
    if (this.#timers.has(part)) return;
    const write = (): void => {
      this.#timers.delete(part);
      if (part === "text") this.writeText();
      else this.#writeOutputs(OUTPUTS_CHARACTERS);
    };
    this.#timers.set(part, setTimeout(write, milliseconds).unref());
  }

  /** A run of failures is told once. */
  #attempt(part: "text" | "outputs", work: () => void): void {
    if (this.#isClosed) return;
    try {
      work();
      this.#failing.delete(part);
    } catch (error) {
      if (this.#failing.size === 0) {
        this.#options.onProblem(
          `Could not write the recovery journal in ${this.#options.root}. ${errorMessage(error)} ` +
            "Until it can be written, a crash would lose unsaved changes, so save your work.",
        );
      }
      this.#failing.add(part);
      this.#schedule(part, RETRY_MILLISECONDS);
    }
  }
}
