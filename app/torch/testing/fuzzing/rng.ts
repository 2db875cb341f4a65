// The fuzzer's settings and its random numbers. scripts/test-sanitizers.js sets the variables.
import { writeSync } from "node:fs";
import { crc32 } from "node:zlib";

export const SEED = Number(process.env.FUZZ_SEED ?? 1);
/** Multiplies the number of cases. */
/** With a GPU's name, the views are put there, and so are compared with copies on the CPU. */
export const DEVICE = process.env.FUZZ_DEVICE ?? "cpu";
export const ROUNDS = Number(process.env.FUZZ_ROUNDS ?? 1);

// A full pipe would otherwise be an error.
if (process.env.FUZZ_TRACE) process.stderr._handle?.setBlocking(true);

/** Says what is about to run, where a crash cannot lose it. */
export function trace(describe) {
  if (process.env.FUZZ_TRACE) writeSync(2, `${describe()}\n`);
}

/** Each name has numbers of its own, so one test of a failed round can be run again alone. */
export class Rng {
  #state;

  constructor(name) {
    this.#state = crc32(`${SEED} ${name}`);
  }

  /** From 0 up to 1: a counter, through MurmurHash3's final mix. */
  fraction() {
    let bits = (this.#state = (this.#state + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Both ends included. */
  whole(least, most) {
    return least + Math.floor(this.fraction() * (most - least + 1));
  }

  chance(probability) {
    return this.fraction() < probability;
  }

  pick(items) {
    return items[this.whole(0, items.length - 1)];
  }

  list(length, make) {
    return Array.from({ length }, (_, index) => make(index));
  }

  shuffled(items) {
    return items
      .map((item) => [this.fraction(), item])
      .sort(([a], [b]) => a - b)
      .map(([, item]) => item);
  }
}
