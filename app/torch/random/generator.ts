import { randomBytes } from "node:crypto";
import { onlyElement } from "../elements/read.ts";
import { fromArray, toArray } from "../elements/typed-arrays.ts";
import type { PublicTensor } from "../methods.ts";
import { constant } from "../native/addon.ts";
import { Tensor, describe } from "../tensor.ts";
import { numberIfExact } from "../types/scalar.ts";

/** Numbers are drawn in groups of this many. */
const GROUP = constant("sampleGroup");

/**
 * A saved state is this version in one byte, then the seed and the next group, each as a little-endian
 * uint64.
 */
const STATE_VERSION = 1;
const STATE_BYTES = 17;

/** It has 53 bits, so that it is an exact number. */
function freshSeed(): bigint {
  return randomBytes(8).readBigUInt64LE() >> 11n;
}

/**
 * A stream of random numbers. Its state is a seed and a position, so any thread can compute any part of it.
 */
export class Generator {
  #seed = freshSeed();
  #nextGroup = 0n;

  /**
   * Starts the stream that belongs to a seed.
   * @example const draw = () => torch.rand(2, { generator: torch.Generator().manualSeed(1) }); draw().equal(draw()) // true
   */
  manualSeed(seed: number | bigint): this {
    const given: unknown = seed;
    const value = given instanceof Tensor && given.ndim === 0 ? onlyElement(given) : given;
    if (typeof value !== "bigint" && !(typeof value === "number" && Number.isInteger(value))) {
      throw new TypeError(`manualSeed: expected a whole number, but got ${describe(seed)}`);
    }
    if (value < -(2 ** 63) || value >= 2 ** 64)
      throw new RangeError(`manualSeed: ${value} does not fit in 64 bits`);
    this.#seed = BigInt.asUintN(64, BigInt(value));
    this.#nextGroup = 0n;
    return this;
  }

  /**
   * Starts a stream from an unpredictable seed, and gives that seed.
   * @example const generator = torch.Generator(); generator.seed() === generator.initialSeed() // true
   */
  seed(): number | bigint {
    return this.manualSeed(freshSeed()).initialSeed();
  }

  /**
   * The seed that the stream started from.
   * @example torch.Generator().manualSeed(7).initialSeed() // 7
   */
  initialSeed(): number | bigint {
    return numberIfExact(this.#seed);
  }

  /**
   * The state as a uint8 tensor, which later releases read too.
   * @example torch.Generator().getState().shape // [17]
   */
  getState(): PublicTensor {
    const bytes = Buffer.alloc(STATE_BYTES, STATE_VERSION);
    bytes.writeBigUInt64LE(this.#seed, 1);
    bytes.writeBigUInt64LE(this.#nextGroup, 9);
    return fromArray(bytes, "uint8", [STATE_BYTES]) as PublicTensor;
  }

  /**
   * Goes back to a state that `getState` gave.
   * @example torch.Generator().setState(torch.Generator().manualSeed(7).getState()).initialSeed() // 7
   */
  setState(state: Tensor): this {
    const fits = state instanceof Tensor && state.dtype === "uint8" && state.numel() === STATE_BYTES;
    const bytes = fits ? Buffer.from(toArray(state).buffer) : undefined;
    if (bytes?.[0] !== STATE_VERSION) {
      throw new TypeError(
        `expected a random state that Kindling gave, of version ${STATE_VERSION}, but got ${describe(state)}`,
      );
    }
    this.#seed = bytes.readBigUInt64LE(1);
    this.#nextGroup = bytes.readBigUInt64LE(9);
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
