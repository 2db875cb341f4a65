// Keeps the list of a run's steps while training adds and deletes them.
//
// A step joins once its files have been still for a moment and it can be read. Training writes in order, so any still
// step before one that has joined joins unread: if that one is damaged, it will stay so, and is a gap in the plot.
import { setTimeout } from "node:timers/promises";
import { stampsOf } from "../../formats/io/stamp.ts";
import type { Run, Step } from "../../protocol/series.ts";
import { findRun, type Footprint, footprintOf, type FoundRun, type Level, levelsOf } from "./find-run.ts";

const POLL_MILLISECONDS = 400;
/** A huge folder is slow to list, so each rest is at least this many times as long as the listing before it. */
const REST_FACTOR = 10;
const STILL_MILLISECONDS = 700;
/** After this long, nothing more is coming: a step that was there from the start joins unread, and a folder without all its files. */
const FINISHED_MILLISECONDS = 60_000;
/** Each poll looks at the last few steps, and at this many of the others in turn. */
const LAST_LOOKED_AT = 3;
const OTHERS_LOOKED_AT = 16;
/** A folder's own time may be coarse or cached, so it is listed this often whatever that says. */
const POLLS_PER_LISTING = 10;

interface Entry {
  readonly stepId: number;
  readonly number: number;
  readonly path: string;
  version: number;
  footprint?: Footprint;
  stillSince: number;
  hasJoined: boolean;
  /** Why it could not be read. What it lacks may lie outside its footprint, so it is tried again, ever less often. */
  refusal?: { readonly reason: string; readonly until: number };
}

export interface Listing extends Pick<Run, "unit" | "awaited"> {
  readonly steps: readonly Step[];
}

interface Hooks {
  /** Gives why a step cannot be read, if it cannot. */
  readonly check: (path: string) => Promise<string | undefined>;
  readonly onChange: (listing: Listing) => void;
}

export class RunWatcher {
  readonly path: string;
  readonly #levels: readonly Level[];
  readonly #hooks: Hooks;
  #found: FoundRun | undefined;
  #folderStamps = "";
  #entries: Entry[] = [];
  #lastId = 0;
  #pollCount = 0;
  #hasChanged = false;
  #isClosed = false;

  /** The step at `path` has the id 0. */
  constructor(path: string, hooks: Hooks) {
    this.path = path;
    this.#levels = levelsOf(path);
    this.#hooks = hooks;
    if (this.#levels.length > 0) void this.#watch();
  }

  close(): void {
    this.#isClosed = true;
  }

  /** As the disk has it now, and not as of the last poll. */
  async stampOf(path: string): Promise<string | undefined> {
    return (await footprintOf(path, this.#found?.isAbove ?? false))?.stamp;
  }

  async #watch(): Promise<void> {
    for (; !this.#isClosed; this.#pollCount++) {
      const start = performance.now();
      await this.#list();
      const rest = Math.max(POLL_MILLISECONDS, REST_FACTOR * (performance.now() - start));
      await this.#look();
      await this.#admit();
      this.#report();
      await setTimeout(rest, undefined, { ref: false });
    }
  }

  async #list(): Promise<void> {
    const stamps = [...(await stampsOf(this.#levels.map(({ folder }) => folder))).values()].join();
    if (stamps === this.#folderStamps && this.#pollCount % POLLS_PER_LISTING !== 0) return;
    this.#folderStamps = stamps;
    const found = await findRun(this.#levels);
    const known = new Map(this.#entries.map((entry) => [entry.path, entry]));
    const entries = (found?.steps ?? this.#entries.filter(({ stepId }) => stepId === 0)).map(
      ({ path, number }): Entry => {
        const entry = known.get(path);
        if (entry?.number === number) return entry;
        const stepId = path === this.path ? 0 : ++this.#lastId;
        return { stepId, number, path, version: 0, stillSince: 0, hasJoined: false };
      },
    );
    this.#hasChanged ||= entries.length !== known.size || entries.some(({ path }) => !known.has(path));
    [this.#found, this.#entries] = [found ?? this.#found, entries];
  }

  async #look(): Promise<void> {
    const { length } = this.#entries;
    const turns = Math.ceil(length / OTHERS_LOOKED_AT);
    for (const [index, entry] of this.#entries.entries()) {
      const isDue = index >= length - LAST_LOOKED_AT || index % turns === this.#pollCount % turns;
      const isWaiting = !entry.hasJoined && (entry.footprint !== undefined || entry.stillSince === 0);
      if (!isDue && !isWaiting && entry.stepId !== 0) continue;
      const footprint = await footprintOf(entry.path, this.#found!.isAbove);
      if (this.#isClosed) return;
      if (entry.stillSince !== 0 && footprint?.stamp === entry.footprint?.stamp) continue;
      // A network disk has a clock of its own, so its times are trusted only for what was there from the start.
      entry.stillSince = Math.min(Date.now(), (this.#pollCount === 0 && footprint?.modifiedAt) || Infinity);
      entry.hasJoined = footprint !== undefined && (entry.hasJoined || entry.stepId === 0);
      entry.footprint = footprint;
      entry.refusal = undefined;
      entry.version++;
      this.#hasChanged ||= entry.hasJoined || footprint === undefined;
    }
  }

  async #admit(): Promise<void> {
    let isPassed = false;
    for (const entry of this.#entries.toReversed()) {
      const stillFor = Date.now() - entry.stillSince;
      if (!entry.hasJoined && entry.footprint && stillFor >= STILL_MILLISECONDS) {
        const isOld = this.#pollCount === 0 && stillFor >= FINISHED_MILLISECONDS;
        entry.hasJoined = isPassed || isOld || (await this.#isWhole(entry, stillFor));
        this.#hasChanged ||= entry.hasJoined;
      }
      isPassed ||= entry.hasJoined;
    }
  }

  async #isWhole(entry: Entry, stillFor: number): Promise<boolean> {
    const { path, footprint, refusal } = entry;
    if (this.#isClosed || (refusal && Date.now() < refusal.until)) return false;
    const usual = this.#entries.findLast(({ hasJoined }) => hasJoined)?.footprint?.kinds ?? [];
    const isShort =
      stillFor < FINISHED_MILLISECONDS && [...usual].some((kind) => !footprint!.kinds.has(kind));
    const reason = isShort ? "it lacks files that the one before has" : await this.#hooks.check(path);
    if (reason === undefined) return (await this.stampOf(path)) === footprint!.stamp;
    entry.refusal = { reason, until: Date.now() + stillFor };
    this.#hasChanged ||= reason !== refusal?.reason;
    return false;
  }

  #report(): void {
    if (!this.#hasChanged || this.#isClosed) return;
    this.#hasChanged = false;
    const last = this.#entries.at(-1);
    this.#hooks.onChange({
      unit: this.#found!.unit,
      steps: this.#entries.flatMap(({ stepId, number, path, version, hasJoined, footprint }): Step | [] => {
        if (hasJoined) return { stepId, number, path, version };
        return stepId === 0 && !footprint ? { stepId, number, path, version, isGone: true } : [];
      }),
      awaited:
        last?.refusal && !last.hasJoined ? { number: last.number, reason: last.refusal.reason } : undefined,
    });
  }
}
