// Torch7's table indexing.
import { naming } from "../declaration/naming.ts";
import { REFUSED, readWhole } from "../declaration/parameters.ts";
import type { Element } from "../elements/read.ts";
import { Storage } from "../storage.ts";
import { Tensor, describe } from "../tensor.ts";
import { coordinatesIn, read, write } from "./access.ts";
import { Slice } from "./items.ts";

function zeroBased(index: unknown, size: number, dim: number): number {
  const position = readWhole(index);
  if (position === REFUSED)
    throw new TypeError(
      `expected a whole number, [first, last], [position] or [], but got ${describe(index)}`,
    );
  if (position !== 0 && Math.abs(position) <= size) return position < 0 ? position + size : position - 1;
  throw new RangeError(
    `index ${position} is out of range for dimension ${dim + 1}, which counts from 1 to ${size}`,
  );
}

function translate(index: unknown, size: number, dim: number): number | Slice {
  if (index === null || (Array.isArray(index) && index.length === 0)) return new Slice(null, null, 1);
  if (!Array.isArray(index) || index.length > 2) return zeroBased(index, size, dim);
  const [first, last = first] = index.map((end) => zeroBased(end, size, dim));
  if (first <= last) return new Slice(first, last + 1, 1);
  throw new RangeError(`the range ${describe(index)} in dimension ${dim + 1} ends before it starts`);
}

/** What `x.oneBased` gives. */
export class OneBased<Self = Tensor> {
  /** @internal */
  constructor(readonly tensor: Tensor) {}

  /** `x.oneBased[...indices]`, for use without the syntax. */
  get(...indices: unknown[]): Self | Element {
    return naming("oneBased", () => read(this.tensor, this.translated(indices))) as Self | Element;
  }

  /** `x.oneBased[...indices] = value`, for use without the syntax. */
  set(indices: readonly unknown[], value: unknown): void {
    naming("oneBased", () =>
      write(this.tensor, this.translated(Array.isArray(indices) ? indices : [indices]), value, true),
    );
  }

  private translated(given: readonly unknown[]): readonly unknown[] {
    const { tensor } = this;
    const only = given.length === 1 ? given[0] : undefined;
    // A mask counts nothing, so it means what it always does.
    if (only instanceof Tensor && (only.dtype === "bool" || (only.dtype === "uint8" && only.ndim > 0)))
      return given;
    const indices = only instanceof Storage ? coordinatesIn(tensor, only) : given;
    if (indices.length > tensor.ndim)
      throw new RangeError(`too many indices for ${describe(tensor)}: got ${indices.length}`);
    return indices.map((index, dim) => translate(index, tensor.sizes[dim], dim));
  }
}
