// How much a file may unpack as it opens. What is decoded on demand does not count.
import { shapeText, type Sizes } from "../../torch/layout/shape.ts";
import { onDemand } from "../encoded/lazy.ts";
import { unread, type Unread } from "../members.ts";
import { LARGEST_TEXT, TOO_MUCH_TEXT, nestedBytes } from "./text-limit.ts";

/** What a tensor counts as, apart from its elements. */
export const TENSOR_BYTES = 1024;
/** Chunks that were never written take no room, so even a tiny file may hold this much. */
const LEAST_ALLOWANCE = 2 ** 30;
const MOST_ALLOWANCE = 64 * 2 ** 30;
/** A little over deflate's best. */
export const BEST_RATIO = 1100;

/** Why one dataset cannot be read, though the others can. */
export class Obstacle extends Error {}

export const overLimit = (shape: Sizes): string =>
  `its shape ${shapeText(shape)} is over the limit on what a file of this size may unpack to`;

export class Allowance {
  private left: number;

  constructor(fileBytes: number) {
    this.left = Math.min(Math.max(fileBytes * BEST_RATIO, LEAST_ALLOWANCE), MOST_ALLOWANCE);
  }

  /** Takes the bytes if they fit. */
  private refusalOf(shape: Sizes, bytes: number): Unread | undefined {
    if (bytes > this.left) return unread(overLimit(shape));
    this.left -= bytes;
    return undefined;
  }

  /** Likewise, for what is held in JavaScript. */
  refusalOfWhole(shape: Sizes, bytes = nestedBytes(shape)): Unread | undefined {
    return bytes > LARGEST_TEXT ? unread(TOO_MUCH_TEXT) : this.refusalOf(shape, bytes);
  }

  take(shape: Sizes, bytes: number): void {
    if (this.refusalOf(shape, bytes)) throw new Obstacle(overLimit(shape));
  }
}

/** A small tensor may still be costly to decode, as one field of long records is. */
export function leftEncodedIf<Result>(isCostly: boolean, make: () => Result): Result {
  return isCostly ? onDemand(make) : make();
}
