import { torch } from "../../library/torch.ts";
import type { Series } from "../../protocol/figure.ts";
import { copyInto } from "../../torch/elements/copy.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { allocate, type Tensor, viewOf } from "../../torch/tensor.ts";
import { checkValueCount } from "./values.ts";

/** How many points wait in JavaScript before they move to native storage together. */
const BATCH = 1024;

/** The points of one series. It only ever grows, so a view that was given out keeps its values. */
export class Track {
  readonly label: string;
  #points: { readonly x?: Tensor; readonly y: Tensor };
  /** Once it has grown: x and y by turns, with room to spare. */
  #pairs: Tensor | undefined;
  #waiting: number[] = [];

  /** It takes the tensors for its own. */
  constructor(label: string, y: Tensor = allocate([0], "float64", "cpu"), x?: Tensor) {
    this.label = label;
    this.#points = { x, y };
  }

  push(x: number, y: number): void {
    if (this.#waiting.length >= 2 * BATCH) this.#settle();
    this.#waiting.push(x, y);
  }

  series(): Series {
    if (this.#waiting.length > 0) this.#settle();
    const { x, y } = this.#points;
    return { label: this.label, ...(x && { x: x.cdata }), y: y.cdata };
  }

  /** Nothing that others see changes until the end, so a Stop on the way does no harm. */
  #settle(): void {
    const { x, y } = this.#points;
    const [before, added] = [y.numel(), this.#waiting.length / 2];
    checkValueCount(before + added);
    const pairs = this.#pairs ?? allocate([0], "float64", "cpu");
    const bytes = (before + added) * 2 * Float64Array.BYTES_PER_ELEMENT;
    if (pairs.memory.bytes < bytes) pairs.memory.resize(2 * bytes);
    const column = (length: number, offset: number): Tensor => viewOf(pairs, [length], [2], offset);
    if (!this.#pairs && before > 0) {
      copyInto(column(before, 0), x ?? torch.arange(before));
      copyInto(column(before, 1), y);
    }
    copyInto(
      viewOf(pairs, [2 * added], [1], 2 * before),
      fromArray(Float64Array.from(this.#waiting), "float64", [2 * added]),
    );
    [this.#pairs, this.#points, this.#waiting] = [
      pairs,
      { x: column(before + added, 0), y: column(before + added, 1) },
      [],
    ];
  }
}
