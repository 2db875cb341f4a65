import { randomBytes } from "node:crypto";
import { describe } from "../tensor.ts";

/** Numbers are drawn in groups of this many. native/loops/kernel_set.h has the same constant. */
const GROUP = 64;

/** A stream of random numbers. Its state is a seed and a position, so any thread can compute any part of it. */
export class Generator {
  #seed = randomBytes(8).readBigUInt64LE() >> 11n;
  #nextGroup = 0n;

  /** Starts the stream that belongs to a seed. */
  manualSeed(seed: number | bigint): this {
    if (typeof seed !== "bigint" && !Number.isInteger(seed)) {
      throw new TypeError(`manualSeed: expected a whole number, but got ${describe(seed)}`);
    }
    this.#seed = BigInt.asUintN(64, BigInt(seed));
    this.#nextGroup = 0n;
    return this;
  }

  /** @internal Moves past `count` numbers, and gives the seed and the group at which they start. */
  reserve(count: number): [seed: bigint, firstGroup: bigint] {
    const first = this.#nextGroup;
    this.#nextGroup = BigInt.asUintN(64, first + BigInt(Math.ceil(count / GROUP)));
    return [this.#seed, first];
  }
}

export const defaultGenerator = new Generator();

/** Seeds the default generator. A seed gives the same numbers for any number of threads. */
export function manualSeed(seed: number | bigint): Generator {
  return defaultGenerator.manualSeed(seed);
}
