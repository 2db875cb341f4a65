// What may stand between an index's brackets, besides numbers, null, arrays and tensors.
import { REFUSED, readWhole } from "../declaration/parameters.ts";
import { describe, type Tensor } from "../tensor.ts";

type Bound = number | Tensor | null;

export class Slice {
  constructor(
    readonly start: number | null,
    readonly stop: number | null,
    readonly step: number,
  ) {}

  /** @internal The first position along a dimension of this size. */
  first(size: number): number {
    return this.start === null ? (this.step > 0 ? 0 : size - 1) : this.#clamped(this.start, size);
  }

  /** @internal How many positions there are, from the first. */
  count(size: number, first = this.first(size)): number {
    const end = this.stop === null ? (this.step > 0 ? size : -1) : this.#clamped(this.stop, size);
    return Math.max(0, this.step === 1 ? end - first : Math.ceil((end - first) / this.step));
  }

  #clamped(bound: number, size: number): number {
    const shift = this.step > 0 ? 0 : -1;
    return Math.min(Math.max(bound < 0 ? bound + size : bound, shift), size + shift);
  }
}

function readBound(bound: unknown): number | null {
  // Adding 0 turns -0 into 0.
  if (Number.isInteger(bound)) return (bound as number) + 0;
  if (bound == null || bound === Infinity || bound === -Infinity)
    return (bound as number | undefined) ?? null;
  const value = readWhole(bound);
  if (value === REFUSED) throw new TypeError(`slice: expected whole numbers, but got ${describe(bound)}`);
  return value;
}

/**
 * The index `start:stop:step`, for use without the syntax. It is half-open and clamped, and null leaves a
 * part out.
 * @example torch.arange(5).get(torch.slice(1, null, 2)) // [1, 3]
 */
export function slice(start?: Bound, stop?: Bound, step?: Bound): Slice {
  const stride = readBound(step) ?? 1;
  if (stride === 0 || !Number.isFinite(stride)) throw new RangeError(`slice: the step cannot be ${stride}`);
  return new Slice(readBound(start), readBound(stop), stride);
}

/** The index `...`, which stands for all the dimensions that the other indices leave. */
export const ellipsis = Object.freeze({ toString: (): string => "..." });

export class Keep {
  constructor(readonly position: number) {}
}

/**
 * The index of one position that keeps its dimension.
 * @example torch.zeros(2, 3)[torch.keep(-1)].shape // [1, 3]
 */
export function keep(position: number | Tensor): Keep {
  const value = readWhole(position);
  if (value === REFUSED) throw new TypeError(`keep: expected a whole number, but got ${describe(position)}`);
  return new Keep(value);
}
