// Keeps an answer up with a question that changes, with one scan in flight.
import type { ScanName } from "../../../app/protocol/scans.ts";
import { mapViews } from "../../../app/protocol/view-geometry.ts";
import { recall, remember } from "./answers.ts";
import { isStorageGone, keyOf, type Question, scan } from "./scan.ts";

/** A scan of another slice may run this long, so that scrubbing through small ones still shows answers. */
const PATIENCE_MILLISECONDS = 150;
/** Before it reads changed values again, a follower rests for this many times as long as the last scan took. */
const REST_FACTOR = 3;
/** Or one edit after a scan of minutes would leave its figures stale for as long again. */
const LONGEST_REST_MILLISECONDS = 3000;

export interface Wish {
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
  readonly cancelled?: Wish;
}

export function wishOf<Name extends ScanName>(
  name: Name,
  question: Question<Name>,
  version: string,
  tag?: unknown,
): Wish {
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
  #wish: Wish | undefined;
  #flight: { wish: Wish; controller: AbortController; start: number } | undefined;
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
  follow(wish: Wish | "no version" | undefined): void {
    this.#wish = wish === "no version" ? undefined : wish;
    if (wish === undefined) this.#abort();
    this.#advance();
  }

  readonly cancel = (): void => {
    const cancelled = this.#flight?.wish;
    for (const follower of followers) {
      if (!cancelled || follower.#flight?.wish.key !== cancelled.key) continue;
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
    this.#flight?.controller.abort();
    this.#flight = undefined;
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
    const wish = this.#wish;
    if (!wish || !this.#onChange) return;

    const known = wish.key === this.#state.key ? undefined : recall(wish.key);
    if (known !== undefined) this.#update({ key: wish.key, value: known, tag: wish.tag, error: undefined });
    if (wish.key === this.#state.key) return this.#abort();

    if (this.#flight) {
      const { wish: asked, start } = this.#flight;
      if (asked.geometry === wish.geometry || !this.#hasReached(start + PATIENCE_MILLISECONDS)) return;
      this.#abort();
    }
    if (wish.key === this.#goneKey || wish.geometry === this.#state.cancelled?.geometry) return;
    if (wish.geometry !== this.#rest?.geometry || this.#hasReached(this.#rest.end)) void this.#read(wish);
  }

  async #read(wish: Wish): Promise<void> {
    const { name, question, version, key, geometry } = wish;
    const flight = { wish, controller: new AbortController(), start: performance.now() };
    this.#flight = flight;
    let outcome: FollowerState = {};
    try {
      const onProgress = (progress: number): void => this.#update({ progress });
      const value = await scan(name, question, { signal: flight.controller.signal, onProgress, version });
      remember(key, value);
      outcome = { key, value, tag: wish.tag, error: undefined };
    } catch (error) {
      if (isStorageGone(error)) this.#goneKey = key;
      else outcome = { key, value: undefined, error: (error as Error).message };
    }
    if (this.#flight !== flight) return;
    this.#flight = undefined;
    const now = performance.now();
    this.#rest = {
      geometry,
      end: now + Math.min((now - flight.start) * REST_FACTOR, LONGEST_REST_MILLISECONDS),
    };
    this.#update({ ...outcome, progress: undefined, cancelled: undefined });
    this.#advance();
  }
}
