import { isFloating } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { narrow } from "../../torch/operations/views.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Options } from "../format.ts";
import type { Sink } from "../io/sink.ts";
import { guarded } from "./guard.ts";
import { LONGEST_ROW, overLimit } from "./limits.ts";
import { partsOf, type Part } from "./parts.ts";

const SEPARATORS: Record<string, string> = { ".csv": ",", ".tsv": "\t", ".txt": " " };
const FIELDS_AT_ONCE = 1 << 14;
/** Every separator that the reader looks for, and the starts of the lines that it passes over. */
const NEEDS_QUOTES = /[\s",;|]|^(?:#|```|sep=)/i;

/** The shortest text that reads back as the same value. */
function numberField(value: number | bigint): string {
  if (typeof value === "bigint") return String(value);
  if (Object.is(value, -0)) return "-0";
  if (Math.abs(value) === Infinity) return value > 0 ? "inf" : "-inf";
  // Padded with zeros, a large float would pass for an exact integer.
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

function textField(text: string): string {
  const field = guarded(text);
  return NEEDS_QUOTES.test(field) ? `"${field.replaceAll('"', '""')}"` : field;
}

/** For each of some rows, its fields in this part. */
function rowsOf(part: Part, start: number, count: number, separator: string, mayBeBlank: boolean): string[] {
  if (!(part instanceof Tensor))
    return part.slice(start, start + count).map((text) => (text === "" && mayBeBlank ? "" : textField(text)));
  const rows = narrow(part, 0, start, count);
  const values: ArrayLike<number | bigint> = toArray(isFloating(rows.dtype) ? asType(rows, "float64") : rows);
  const fields = Array.from(values, numberField);
  const [, width] = part.sizes;
  return Array.from({ length: count }, (_, row) =>
    fields.slice(row * width, (row + 1) * width).join(separator),
  );
}

function writeLines(sink: Sink, lines: readonly string[]): void {
  if (lines.some(({ length }) => length > LONGEST_ROW)) throw overLimit("a row", LONGEST_ROW, "characters");
  sink.write(`${lines.join("\n")}\n`);
}

export function writeTable(value: unknown, sink: Sink, options: Options, extension: string): void {
  const { parts, names, height, width } = partsOf(value, options.columns);
  if (height === 0 && !names)
    throw new RangeError("with no rows the file would be empty; pass columns, or save as .npy");
  const separator = SEPARATORS[extension];
  const texts = parts.filter((part): part is readonly string[] => !(part instanceof Tensor));
  // Without a byte-order mark, Excel takes UTF-8 for the system's own encoding.
  if ([names ?? [], ...texts].some((column) => column.some((text) => /\P{ASCII}/u.test(text))))
    sink.write("\ufeff");
  if (names) {
    const header = names.map(textField).join(separator);
    // As a comment, the header does not get in the way of numpy.loadtxt.
    const isComment = separator === " " && texts.length === 0 && height > 0 && !header.includes('"');
    writeLines(sink, [isComment ? `# ${header}` : header]);
  }
  // An empty string needs a guard where its row could pass for an empty one, or its column for missing numbers.
  const hasNumbers = texts.length < parts.length;
  const mayBeBlank = parts.map(
    (part) => hasNumbers && separator !== " " && !(part instanceof Tensor) && part.some(Boolean),
  );
  const step = Math.ceil(FIELDS_AT_ONCE / width);
  for (let start = 0; start < height; start += step) {
    const count = Math.min(step, height - start);
    const columns = parts.map((part, index) => rowsOf(part, start, count, separator, mayBeBlank[index]));
    writeLines(
      sink,
      columns[0].map((_, row) => columns.map((column) => column[row]).join(separator)),
    );
  }
}
