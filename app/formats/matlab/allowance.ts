// How much of a file may become JavaScript's own strings, arrays and objects. A compressed file can hold a thousand times
// its size.
import type { Sizes } from "../../torch/layout/shape.ts";
import { LARGEST_TEXT, TOO_MUCH_TEXT, nestedBytes, nestedCount } from "../hdf5/text-limit.ts";
import { rowsOf } from "./values.ts";

const MOST_ITEMS = 4e6;
const MOST_TEXT = 2 ** 30;

/** Each method takes from what is left, or else gives the reason why an array is not read. */
export class Allowance {
  private items = MOST_ITEMS;
  private textBytes = MOST_TEXT;

  /** For nested arrays of this shape, with so many values at each place. */
  refusalOfItems(shape: Sizes, each = 1): string | undefined {
    const count = nestedCount(shape) * each;
    if (count > this.items) return "its file is over the limit of 4 million cells, structs and fields";
    this.items -= count;
    return undefined;
  }

  /** `stored` is what the text takes in the file. */
  refusalOfText(shape: Sizes, stored: number): string | undefined {
    const [nesting, length] = rowsOf(shape);
    const bytes = Math.max(nestedBytes(nesting, 2 * length), stored / 4);
    if (bytes > LARGEST_TEXT) return TOO_MUCH_TEXT;
    if (bytes > this.textBytes) return "its file is over the limit of 1 GiB of text";
    this.textBytes -= bytes;
    return undefined;
  }
}
