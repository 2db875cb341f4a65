// Keeps an answer up with a question that changes, with one scan in flight.
import type { ScanName } from "../../app/protocol/scans.ts";
import { mapViews } from "../../app/protocol/view-geometry.ts";
import { recall, remember } from "./answers.ts";
import { isStorageGone, keyOf, type Question, scan } from "./scan.ts";

/** A scan of another slice may run this long, so that scrubbing through small ones still shows answers. */
const PATIENCE_MILLISECONDS = 150;
/** Before it reads changed values again, a follower rests for this many times as long as the last scan took. */
const REST_FACTOR = 3;
/** Or one edit after a scan of minutes would leave its figures stale for as long again. */
const LONGEST_REST_MILLISECONDS = 3000;

export interface Query {
  readonly name: ScanName;
  readonly question: Question<ScanName>;
  readonly version: string;
  readonly key: string;
  /** What is asked, whichever storage holds the values and whatever they are. */
  readonly geometry: string;
  readonly tag: unknown;
}

export interface FollowerState {
  /** What `value` or `error` answers. */
  readonly key?: string;
  readonly value?: unknown;
  readonly tag?: unknown;
  readonly error?: string;
  readonly progress?: number;
  /** The scan that the user cancelled. Nothing of its geometry is read until they resume. */
  readonly cancelled?: Query;
}

export function queryOf<Name extends ScanName>(
  name: Name,
  question: Question<Name>,
  version: string,
  tag?: unknown,
): Query {
  const asked = question as Question<ScanName>;
  const operand = mapViews(asked.operand, (view) => ({ ...view, storageId: 0 }));
  const geometry = keyOf<ScanName>(name, { ...asked, operand });
  return { name, question: asked, version, key: keyOf(name, question, version), geometry, tag };
}

/** Those that are mounted. A scan that several share ends only if Cancel reaches them all. */
const followers = new Set<Follower>();

export class Follower {
  #state: FollowerState = {};
  #onChange: (() => void) | undefined;
  #query: Query | undefined;
  #running: { query: Query; controller: AbortController; start: number } | undefined;
  #rest: { geometry: string; end: number } | undefined;
  #goneKey: string | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;

  readonly state = (): FollowerState => this.#state;

  /** It reads only while it has its one subscriber. */
  readonly subscribe = (onChange: () => void): (() => void) => {
    this.#onChange = onChange;
    followers.add(this);
    this.#advance();
    return () => {
      followers.delete(this);
      this.#onChange = undefined;
      this.#abort();
    };
  };

  /** Undefined asks nothing, and ends any scan. "no version" asks nothing new, and lets the scan finish. */
  follow(query: Query | "no version" | undefined): void {
    this.#query = query === "no version" ? undefined : query;
    if (query === undefined) this.#abort();
    this.#advance();
  }

  /** Drops the last answer. */
  readonly forget = (): void => {
    if (this.#state.key !== undefined)
      this.#update({ key: undefined, value: undefined, tag: undefined, error: undefined });
  };

  readonly cancel = (): void => {
    const cancelled = this.#running?.query;
    for (const follower of followers) {
      if (!cancelled || follower.#running?.query.key !== cancelled.key) continue;
      follower.#abort();
      follower.#update({ cancelled });
      follower.#advance();
    }
  };

  readonly restart = (): void => {
    const { cancelled } = this.#state;
    for (const follower of followers) {
      if (follower !== this && (!cancelled || follower.#state.cancelled !== cancelled)) continue;
      follower.#rest = undefined;
      follower.#update({ cancelled: undefined, ...(follower.#state.error && { key: undefined }) });
      follower.#advance();
    }
  };

  #update(change: FollowerState): void {
    this.#state = { ...this.#state, ...change };
    this.#onChange?.();
  }

  #abort(): void {
    clearTimeout(this.#timer);
    this.#running?.controller.abort();
    this.#running = undefined;
    if (this.#state.progress !== undefined) this.#update({ progress: undefined });
  }

  /** True once the time has come. Until then, it has the follower look again when it does. */
  #hasReached(time: number): boolean {
    const wait = time - performance.now();
    if (wait > 0) this.#timer = setTimeout(() => this.#advance(), Math.ceil(wait));
    return wait <= 0;
  }

  #advance(): void {
    clearTimeout(this.#timer);
    const query = this.#query;
    if (!query || !this.#onChange) return;

    const known = query.key === this.#state.key ? undefined : recall(query.key);
    if (known !== undefined) this.#update({ key: query.key, value: known, tag: query.tag, error: undefined });
    if (query.key === this.#state.key) return this.#abort();

    if (this.#running) {
      const { query: asked, start } = this.#running;
      if (asked.geometry === query.geometry || !this.#hasReached(start + PATIENCE_MILLISECONDS)) return;
      this.#abort();
    }
    if (query.key === this.#goneKey || query.geometry === this.#state.cancelled?.geometry) return;
    if (query.geometry !== this.#rest?.geometry || this.#hasReached(this.#rest.end)) void this.#read(query);
  }

  async #read(query: Query): Promise<void> {
    const { name, question, version, key, geometry } = query;
    const running = { query, controller: new AbortController(), start: performance.now() };
    this.#running = running;
    let outcome: FollowerState = {};
    try {
      const onProgress = (progress: number): void => this.#update({ progress });
      const value = await scan(name, question, { signal: running.controller.signal, onProgress, version });
      remember(key, value);
      outcome = { key, value, tag: query.tag, error: undefined };
    } catch (error) {
      if (isStorageGone(error)) this.#goneKey = key;
      else outcome = { key, value: undefined, error: (error as Error).message };
    }
    if (this.#running !== running) return;
    this.#running = undefined;
    const now = performance.now();
    this.#rest = {
      geometry,
      end: now + Math.min((now - running.start) * REST_FACTOR, LONGEST_REST_MILLISECONDS),
    };
    this.#update({ ...outcome, progress: undefined, cancelled: undefined });
    this.#advance();
  }
}
