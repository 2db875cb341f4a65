// How much of a file may become JavaScript's own strings, arrays and objects. A compressed file can hold a thousand times
// its size, and an empty array may be a vast nest of empty ones.
import { elementCount } from "../../protocol/view-geometry.ts";
import type { Sizes } from "../../torch/layout/shape.ts";
import { rowsOf } from "./values.ts";

const MOST_ITEMS = 4e6;
const LARGEST_TEXT = 2 ** 27;
const MOST_TEXT = 2 ** 30;
/** What a string counts as, at least. */
const STRING_BYTES = 16;

const nestedCount = (shape: Sizes): number => elementCount(shape.map((length) => length || 1));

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
    const bytes = Math.max(nestedCount(nesting) * Math.max(2 * length, STRING_BYTES), stored / 4);
    if (bytes > LARGEST_TEXT) return "it is over the limit of 128 MiB for text and attributes";
    if (bytes > this.textBytes) return "its file is over the limit of 1 GiB of text";
    this.textBytes -= bytes;
    return undefined;
  }
}
