import { type Slicing, stackOf } from "../../../../app/protocol/slicing.ts";
import type { Watched } from "../../../state/shown.ts";
import type { readTile, Tile } from "./tile.ts";
import type { TilePlan } from "./tiling.ts";

const MAX_READS = 4;
/** Beyond those in view. A bin takes about 30 bytes. */
const MAX_CACHED_BINS = 1_500_000;
/** Reading an older slice is abandoned once a newer one has been waiting this long. */
const PATIENCE_MILLISECONDS = 400;

interface Slice {
  readonly slicing: Slicing;
  /** By key, with the least lately used first. */
  readonly tiles: Map<string, { readonly tile: Tile; readonly stamp: string; readonly order: number }>;
}

/** Keys that tell slicings apart: by their fixed indices, and by the spans that their headers show. */
const indicesOf = (slicing: Slicing): string =>
  slicing.map((pick) => typeof pick === "number" && pick).join();
const headersOf = (slicing: Slicing): string =>
  slicing.map((pick) => typeof pick !== "number" && [pick.axis, pick.start, pick.step]).join();

const stampOf = ({ version, operand }: Watched, slicing: Slicing): string =>
  JSON.stringify([version, operand, slicing.map((pick) => typeof pick !== "number" && pick.count)]);

/**
 * Reads the tiles that a view wants, and keeps the latest. New values replace old ones tile by tile, oldest first,
 * so that all are renewed even if the tensor never stops changing. Another slice is shown only once it is complete.
 */
export class TileStore {
  /** Why a read of the present values failed. Nothing more is read until they change. */
  error: Error | undefined;
  isCancelled = false;
  /** During playback no read is abandoned for a newer slice, or a slow one would never be shown. */
  isPlaying = false;

  readonly #read: typeof readTile;
  readonly #onChange: () => void;
  readonly #reads = new Map<string, { controller: AbortController; progress: number }>();
  #tensor: Watched | undefined;
  #stamp = "";
  #slicing: Slicing = [];
  #askedAt = 0;
  #changedAt = 0;
  #shown: Slice = { slicing: [], tiles: new Map() };
  #reading = this.#shown;
  #wanted: readonly TilePlan[] = [];
  #nearby: readonly TilePlan[] = [];
  #readCount = 0;

  constructor(read: typeof readTile, onChange: () => void) {
    this.#read = read;
    this.#onChange = onChange;
  }

  /** The slicing that the tiles on show are of. */
  get slicing(): Slicing {
    return this.#withSpans(this.#shown);
  }

  get isOtherSlice(): boolean {
    return indicesOf(this.#shown.slicing) !== indicesOf(this.#slicing);
  }

  /** How much of what is wanted has been read, once reading has gone on long enough to be noticed. */
  get progress(): number | undefined {
    const missing = this.#missing(this.#wanted);
    const isSlow =
      performance.now() - this.#changedAt > PATIENCE_MILLISECONDS ||
      [...this.#reads.values()].some(({ progress }) => progress > 0);
    if (missing.length === 0 || this.#reads.size === 0 || !isSlow) return undefined;
    const left = missing.reduce((sum, { key }) => sum + 1 - (this.#reads.get(key)?.progress ?? 0), 0);
    return 1 - left / this.#wanted.length;
  }

  get(key: string): Tile | undefined {
    return this.#shown.tiles.get(key)?.tile;
  }

  /** Whether a tile on show was read before the values last changed. */
  isStale(key: string): boolean {
    return (this.#shown.tiles.get(key)?.stamp ?? this.#stamp) !== this.#stamp;
  }

  all(): Tile[] {
    return [...this.#shown.tiles.values()].map(({ tile }) => tile);
  }

  /** `nearby` tiles are read when nothing else is left. */
  want(
    tensor: Watched,
    slicing: Slicing,
    wanted: readonly TilePlan[],
    nearby: readonly TilePlan[] = [],
  ): void {
    const stamp = tensor.version === undefined ? this.#stamp : stampOf(tensor, slicing);
    const isOtherView = String(wanted.map(({ key }) => key)) !== String(this.#wanted.map(({ key }) => key));
    const isOtherSlice = indicesOf(slicing) !== indicesOf(this.#slicing);
    if (isOtherSlice) this.#askedAt = performance.now();
    if (isOtherSlice || isOtherView) this.isCancelled = false;
    if (isOtherSlice || isOtherView || stamp !== this.#stamp) {
      this.error = undefined;
      this.#changedAt = performance.now();
    }
    const hasShrunk = [...this.#shown.slicing, ...this.#reading.slicing].some(
      (pick, order) => typeof pick === "number" && pick >= tensor.operand.shape[order % slicing.length],
    );
    if (hasShrunk || headersOf(slicing) !== headersOf(this.#shown.slicing)) {
      this.#abort(() => true);
      this.#shown = this.#reading = { slicing, tiles: new Map() };
    }
    if (this.#tensor && tensor.code !== this.#tensor.code) this.#expire();
    [this.#tensor, this.#stamp, this.#slicing] = [tensor, stamp, slicing];
    [this.#wanted, this.#nearby] = [wanted, nearby];
    const keys = new Set([...wanted, ...nearby].map(({ key }) => key));
    this.#abort((key) => !keys.has(key));
    this.#advance();
  }

  /** Reads nothing more until the view moves or `resume` is called. */
  cancel(): void {
    this.isCancelled = true;
    this.#abort(() => true);
    this.#onChange();
  }

  resume(): void {
    this.error = undefined;
    this.isCancelled = false;
    this.#onChange();
  }

  /** The tiles are of another tensor, such as another step of a run. They stay only long enough to prevent a flash. */
  #expire(): void {
    this.#abort(() => true);
    const lastOrder = this.#readCount;
    setTimeout(() => {
      for (const { tiles } of [this.#shown, this.#reading])
        for (const [key, { order }] of tiles) if (order <= lastOrder) tiles.delete(key);
      this.#advance();
      this.#onChange();
    }, PATIENCE_MILLISECONDS);
  }

  /** A slice's own indices, with the spans as they now are: a tensor may have grown since. */
  #withSpans({ slicing }: Slice): Slicing {
    return slicing.map((pick, dimension) => (typeof pick === "number" ? pick : this.#slicing[dimension]));
  }

  #missing(plans: readonly TilePlan[]): TilePlan[] {
    const { tiles } = this.#reading;
    const orderOf = ({ key }: TilePlan): number => tiles.get(key)?.order ?? 0;
    return plans
      .filter(({ key }) => tiles.get(key)?.stamp !== this.#stamp)
      .sort((a, b) => orderOf(a) - orderOf(b));
  }

  #abort(isAbandoned: (key: string) => boolean): void {
    for (const [key, { controller }] of this.#reads) {
      if (!isAbandoned(key)) continue;
      controller.abort();
      this.#reads.delete(key);
    }
  }

  #advance(): void {
    if (this.#wanted.every(({ key }) => this.#reading.tiles.has(key)) && this.#reading.tiles.size > 0)
      this.#shown = this.#reading;
    const indices = indicesOf(this.#slicing);
    const isBack = indices === indicesOf(this.#shown.slicing);
    const isOverdue = !this.isPlaying && performance.now() - this.#askedAt > PATIENCE_MILLISECONDS;
    const mayMoveOn = isBack || isOverdue || this.#reading === this.#shown;
    if (indices !== indicesOf(this.#reading.slicing) && mayMoveOn) {
      this.#abort(() => true);
      this.#reading = isBack ? this.#shown : { slicing: this.#slicing, tiles: new Map() };
    }
    this.#evict();
    if (this.#tensor?.version === undefined || this.isCancelled || this.error !== undefined) return;
    const missing = this.#missing(this.#wanted);
    const isIdle = missing.length === 0 && this.#reading === this.#shown;
    for (const plan of isIdle ? this.#nearby.filter(({ key }) => !this.get(key)) : missing)
      if (this.#reads.size < MAX_READS && !this.#reads.has(plan.key)) void this.#start(this.#tensor, plan);
  }

  async #start({ operand, version }: Watched, plan: TilePlan): Promise<void> {
    const [slice, stamp] = [this.#reading, this.#stamp];
    const read = { controller: new AbortController(), progress: 0 };
    const { signal } = read.controller;
    this.#reads.set(plan.key, read);
    const onProgress = (fraction: number): void => {
      read.progress = fraction;
      this.#onChange();
    };
    try {
      const tile = await this.#read(stackOf(operand, this.#withSpans(slice)), plan, {
        signal,
        onProgress,
        version,
      });
      if (!signal.aborted) slice.tiles.set(plan.key, { tile, stamp, order: ++this.#readCount });
    } catch (error) {
      if (!signal.aborted && stamp === this.#stamp) this.error = error as Error;
    }
    if (signal.aborted) return;
    this.#reads.delete(plan.key);
    this.#advance();
    this.#onChange();
  }

  #evict(): void {
    const { tiles } = this.#reading;
    const inUse = new Set([...this.#wanted, ...this.#nearby].map(({ key }) => key));
    let cachedBins = 0;
    for (const [key, entry] of [...tiles].reverse()) {
      // Each tile counts as at least 8,192 bins, which also bounds the number of tiles.
      if (!inUse.has(key)) cachedBins += Math.max(entry.tile.bins.flags.length, 1 << 13);
      if (inUse.has(key) || cachedBins > MAX_CACHED_BINS) tiles.delete(key);
      if (inUse.has(key)) tiles.set(key, entry);
    }
  }
}
