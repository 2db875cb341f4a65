// Puts a matrix's edits into the text of its table, and leaves every other field, line and quote as it was.
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { ne } from "../../torch/operations/comparison.ts";
import { nonzero } from "../../torch/operations/gathering.ts";
import { allclose } from "../../torch/operations/logic.ts";
import { view } from "../../torch/operations/reshaping.ts";
import { select } from "../../torch/operations/views.ts";
import { onlyElement, toList } from "../../torch/elements/read.ts";
import type { Tensor } from "../../torch/tensor.ts";
import { faultOf } from "../../torch/native/addon.ts";
import type { Options } from "../format.ts";
import { advance, warningsOf } from "../io/progress.ts";
import { Source } from "../io/source.ts";
import { dataRows } from "../table/body.ts";
import { readMatrix, readValues } from "../table/read.ts";
import { LINE_END } from "../table/text.ts";
import type { Splice } from "./splices.ts";

/** The text is held as one string. */
const LARGEST_TEXT = 256 * 2 ** 20;
const MOST_FIELDS = 2_000_000;

/** Numbers by their line, and then by their field in it. */
type Changes = Map<number, Map<number, number>>;

/** Digits and separators must be single bytes, which in UTF-16 they are not. */
export function canPatchTable(file: Source): boolean {
  return file.size <= LARGEST_TEXT && !file.head(512).includes(0);
}

function changesIn(file: Source, options: Options, edited: Tensor): [Changes, separator: string] {
  const { layout, values, numeric } = readValues(file, options, false);
  const original = values.matrix(numeric.map(({ index }) => index));
  // By their bits, so that a NaN which was left alone is no change.
  const changed = nonzero(ne(view(original, "int64"), view(edited, "int64"))) as Tensor;
  if (changed.sizes[0] > MOST_FIELDS)
    throw new Error("more than 2 million of its fields have changed; save it as .npy, or from a notebook");
  const cells = toList(changed) as (number | bigint)[][];
  const changes: Changes = new Map();
  let [row, next] = [0, 0];
  for (const rows of dataRows(layout)) {
    for (const { line } of rows) {
      const numbers = new Map<number, number>();
      for (; Number(cells.at(next)?.[0]) === row; next++) {
        const column = Number(cells[next][1]);
        numbers.set(numeric[column].index, onlyElement(select(select(edited, 0, row), 0, column)) as number);
      }
      if (numbers.size > 0) changes.set(line, numbers);
      row++;
    }
  }
  return [changes, layout.separator];
}

function spelled(value: number, old: string, mark: string, separator: string): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "NaN" : `${value < 0 ? "-" : ""}inf`;
  const digits =
    Math.abs(value) >= 1e15 ? value.toExponential() : Object.is(value, -0) ? "-0" : String(value);
  // Other programs take a column's type from how its numbers look.
  const text = (/^-?\d+$/.test(digits) && old.includes(mark) ? `${digits}.0` : digits).replace(".", mark);
  return old.startsWith('"') || text.includes(separator) ? `"${text}"` : text;
}

function editedText(text: string, changes: Changes, separator: string, mark: string): string {
  const stop = separator === " " ? " \\t" : `\\u${separator.charCodeAt(0).toString(16).padStart(4, "0")}`;
  const [padding, between] = separator === " " ? ["[ \\t]*", ""] : [" *", `[${stop}]?`];
  const field = new RegExp(
    `((?:\xef\xbb\xbf)?${padding})("[^"]*(?:""[^"]*)*"|[^${stop}\\r\\n]*)${between}`,
    "y",
  );
  const lineEnd = new RegExp(LINE_END);
  const pieces: string[] = [];
  let [line, copied] = [1, 0];
  for (const [wanted, numbers] of changes) {
    for (; line < wanted; line++) lineEnd.exec(text);
    field.lastIndex = lineEnd.lastIndex;
    const last = Math.max(...numbers.keys());
    for (let column = 0; column <= last; column++) {
      const { 1: before, 2: written, index } = field.exec(text)!;
      if (!numbers.has(column)) continue;
      const [start, old] = [index + before.length, written.replace(/ +$/, "")];
      pieces.push(text.slice(copied, start), spelled(numbers.get(column)!, old, mark, separator));
      copied = start + old.length;
    }
    advance(0);
  }
  return pieces.join("") + text.slice(copied);
}

function readsAs(bytes: Buffer, path: string, options: Options, matrix: Tensor): boolean {
  try {
    const again = readMatrix(Source.ofBytes(fromArray(bytes, "uint8", [bytes.length]), path), options);
    return again.sizes.join() === matrix.sizes.join() && allclose(again, matrix, 0, 0, true);
  } catch (error) {
    if (faultOf(error) === "stopped") throw error;
    return false;
  }
}

/** `edited` is the matrix that `file` was read as, with these options. The new text is read back, to be sure of it. */
export function tableSplice(file: Source, options: Options, edited: Tensor): Splice {
  let contents: Buffer | undefined;
  // The tab has shown these.
  warningsOf(() => {
    const [changes, separator] = changesIn(file, options, edited);
    const text = file.head(file.size).toString("latin1");
    for (const mark of options.decimal === "," ? [","] : [".", ","]) {
      const bytes = Buffer.from(editedText(text, changes, separator, mark), "latin1");
      if (!readsAs(bytes, file.path, options, edited)) continue;
      contents = bytes;
      return;
    }
  });
  if (!contents) throw new Error("the table would not read back with these numbers; save it as .npy instead");
  return { position: 0, length: file.size, contents };
}
