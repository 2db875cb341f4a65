import { torch } from "../../library/torch.ts";
import { isComplex } from "../../protocol/dtype.ts";
import { valueTypeOf, viewsOf } from "../../protocol/view-geometry.ts";
import type { Operand } from "../../protocol/view.ts";
import { onDevice } from "../../torch/elements/copy.ts";
import type { PublicTensor } from "../../torch/methods.ts";
import { openView } from "../../torch/open-view.ts";
import { subtract } from "../subtract.ts";

const BLOCK_ELEMENTS = 1 << 21;
/** Thinner blocks of a long-rowed matrix would make each product wait for memory. */
const FEWEST_BLOCK_ROWS = 64;

/** Is told what share of some work is done. */
export type Report = (fraction: number) => void;

/**
 * An operand with two dimensions, read a block of rows at a time as a real float64 matrix that is no wider than it is
 * tall. A + iB is read as [[A, -B], [B, A]], which has each of its singular values twice.
 */
export class TallMatrix {
  /** How many times it has each of the operand's singular values. */
  readonly repeats: number;
  readonly rows: number;
  readonly columns: number;
  /** The operand's Frobenius norm, once all its blocks have been read. */
  norm: number | undefined;
  readonly #sides: PublicTensor[];

  /** Its elements are divided by `unit`, a power of two, so that their squares neither overflow nor vanish. */
  constructor(
    operand: Operand,
    readonly unit: number,
  ) {
    const [rows, columns] = operand.shape;
    const sides = viewsOf(operand).map((view) => openView(view) as PublicTensor);
    this.#sides = rows < columns ? sides.map((side) => side.t()) : sides;
    this.repeats = isComplex(valueTypeOf(operand)) ? 2 : 1;
    this.rows = this.repeats * Math.max(rows, columns);
    this.columns = this.repeats * Math.min(rows, columns);
  }

  /** Each is a new tensor. */
  *blocks(report: Report): Generator<PublicTensor> {
    const length = this.rows / this.repeats;
    const step = Math.max(FEWEST_BLOCK_ROWS, Math.floor(BLOCK_ELEMENTS / this.columns / this.repeats));
    let squares = 0;
    for (let start = 0; start < length; start += step) {
      const count = Math.min(step, length - start);
      const parts = this.#sides.map((side) => onDevice(side.narrow(0, start, count), "cpu"));
      const block = (parts.length > 1 ? subtract(parts[0], parts[1]) : parts[0]) as PublicTensor;
      const scaled = (this.repeats > 1 ? asReal(block) : block).double().div(this.unit);
      if (this.norm === undefined) squares += Number(scaled.norm().item()) ** 2;
      yield scaled;
      report((start + count) / length);
    }
    this.norm ??= Math.sqrt(squares / this.repeats) * this.unit;
  }
}

function asReal({ real, imag }: PublicTensor): PublicTensor {
  return torch.cat([torch.cat([real, imag.neg()], 1), torch.cat([imag, real], 1)]);
}
