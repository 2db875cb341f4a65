import { isFloating } from "../../protocol/dtype.ts";
import { asType } from "../../torch/elements/copy.ts";
import { toArray } from "../../torch/elements/typed-arrays.ts";
import { narrow } from "../../torch/operations/views.ts";
import { Tensor } from "../../torch/tensor.ts";
import type { Options } from "../format.ts";
import type { Sink } from "../io/sink.ts";
import { isTexts } from "../members.ts";
import { LONGEST_ROW, overLimit } from "./limits.ts";
import type { Kind } from "./numbers.ts";
import { ROWS_COMPARED, markedAsData, roleOfFirstRow } from "./numeric-names.ts";
import { partsOf, type Part } from "./parts.ts";
import { guardedField, hasBareText, spellingOf, type Spelling } from "./text-fields.ts";

const SEPARATORS: Record<string, string> = { ".csv": ",", ".tsv": "\t", ".txt": " " };
const FIELDS_AT_ONCE = 1 << 14;

/** The shortest text that reads back as the same value. */
function numberField(value: number | bigint): string {
  if (typeof value === "bigint") return String(value);
  if (Object.is(value, -0)) return "-0";
  if (Math.abs(value) === Infinity) return value > 0 ? "inf" : "-inf";
  // Padded with zeros, a large float would pass for an exact integer.
  return Math.abs(value) > Number.MAX_SAFE_INTEGER ? value.toExponential() : String(value);
}

/** For each of some rows, its fields in this part. */
function rowsOf(part: Part, start: number, count: number, separator: string, { field }: Spelling): string[] {
  if (!(part instanceof Tensor)) return part.slice(start, start + count).map(field);
  const rows = narrow(part, 0, start, count);
  const values: ArrayLike<number | bigint> = toArray(isFloating(rows.dtype) ? asType(rows, "float64") : rows);
  const fields = Array.from(values, numberField);
  const [, width] = part.sizes;
  return Array.from({ length: count }, (_, row) =>
    fields.slice(row * width, (row + 1) * width).join(separator),
  );
}

/** A first row such as 0,1,2 could pass for a header, so its first number is written as +0 or -04, which no header has. */
function unlikeHeader(line: string, matrix: Part, height: number, separator: string): string {
  const rows = rowsOf(matrix, 0, Math.min(height, ROWS_COMPARED), separator, spellingOf([], true)).map(
    (row) => row.split(separator),
  );
  const kinds = rows.map((fields) => fields.map((): Kind => "number"));
  const clues = { hasWord: false, isLikeSavetxt: separator === " " };
  return roleOfFirstRow(rows, kinds, clues) === "data" ? line : markedAsData(line);
}

function writeLines(sink: Sink, lines: readonly string[]): void {
  if (lines.some(({ length }) => length > LONGEST_ROW)) throw overLimit("a row", LONGEST_ROW, "characters");
  sink.write(`${lines.join("\n")}\n`);
}

/** A row of units would stop `numpy.loadtxt`, which is what a .txt is for. */
export const hasUnitRow = (extension: string): boolean => [".csv", ".tsv"].includes(extension);

export function writeTable(value: unknown, sink: Sink, options: Options, extension: string): void {
  const { parts, names, height, width } = partsOf(value, options.columns);
  if (height === 0 && !names)
    throw new RangeError("with no rows the file would be empty; pass columns, or save as .npy");
  const { units } = options;
  if (units !== undefined && !(isTexts(units) && units.length === names?.length && hasUnitRow(extension)))
    throw new TypeError("units must have a string for each named column of a .csv or .tsv");
  const separator = SEPARATORS[extension];
  const texts = parts.filter((part): part is readonly string[] => !(part instanceof Tensor));
  // Without a byte-order mark, Excel takes UTF-8 for the system's own encoding. With one, numpy.loadtxt fails.
  const isAscii = [names ?? [], units ?? [], ...texts].every(
    (column) => !column.some((text) => /\P{ASCII}/u.test(text)),
  );
  if (!isAscii && extension !== ".txt") sink.write("\ufeff");
  const hasNumbers = texts.length < parts.length;
  const hasBareField = (hasNumbers && height > 0) || hasBareText(texts);
  const spellings = parts.map((part) => spellingOf(part instanceof Tensor ? [] : part, hasBareField));
  if (names) {
    // A matrix is one part with many names.
    const header = names
      .map((name, index) => (spellings.at(index) ?? spellings[0]).name(name))
      .join(separator);
    // As a comment, the header does not get in the way of numpy.loadtxt.
    const isComment = separator === " " && texts.length === 0 && height > 0 && !/[\r\n]/.test(header);
    writeLines(sink, [isComment ? `# ${header}` : header]);
    if (units)
      writeLines(sink, [units.map((unit) => unit && spellingOf([], true).name(unit)).join(separator)]);
  }
  const isBlank = (row: number): boolean => !hasNumbers && texts.every((column) => column[row].trim() === "");
  const step = Math.ceil(FIELDS_AT_ONCE / width);
  for (let start = 0; start < height; start += step) {
    const count = Math.min(step, height - start);
    const columns = parts.map((part, index) => rowsOf(part, start, count, separator, spellings[index]));
    const lines = columns[0].map((_, row) =>
      // Without guards, a row of blank text would be left out as empty.
      (isBlank(start + row)
        ? texts.map((column) => guardedField(column[start + row]))
        : columns.map((column) => column[row])
      ).join(separator),
    );
    if (start === 0 && !names) lines[0] = unlikeHeader(lines[0], parts[0], height, separator);
    writeLines(sink, lines);
  }
}
