// Reads every number of a table, and finds out which columns are text.
import { copyInto } from "../../torch/elements/copy.ts";
import { fromArray } from "../../torch/elements/typed-arrays.ts";
import { allocate, viewOf, type Tensor } from "../../torch/tensor.ts";
import { dataRows } from "./body.ts";
import type { Layout } from "./layout.ts";
import { type Cell, cited } from "./messages.ts";
import { isRounded, isZeroPadded, respelled } from "./numbers.ts";
import type { Decimal } from "./options.ts";
import { PlainRows } from "./plain-rows.ts";
import { countsFromOne } from "./row-names.ts";
import type { Row } from "./rows.ts";

const REMEDY = 'pass { decimal: "." } or { decimal: "," }';

/** Reads as far as the first block with a number in these columns that only one decimal mark explains. */
function findDecimal(layout: Layout, columns: readonly number[]): Decimal {
  let point: Cell | undefined;
  let comma: Cell | undefined;
  let doubtful: Cell | undefined;
  for (const rows of dataRows(layout)) {
    for (const { line, fields } of rows) {
      for (const column of columns) {
        const text = fields[column]?.trim() ?? "";
        if (!/[.,]/.test(text) || layout.missing.has(text)) continue;
        const withPoint = respelled(text, ".");
        const withComma = respelled(text, ",");
        if (withPoint === withComma) continue;
        if (withComma === undefined) point ??= { line, text };
        else if (withPoint === undefined) comma ??= { line, text };
        // Points between thousands go with decimal commas, and those with semicolons.
        else if (text.includes(",") || layout.separator === ";") doubtful ??= { line, text };
      }
    }
    if (point && comma)
      throw new Error(`${cited(point)} but ${cited(comma)}, with another decimal mark; ${REMEDY}`);
    if (point ?? comma) return point ? "." : ",";
  }
  if (doubtful) throw new Error(`${cited(doubtful)}, which could be thousands or a fraction; ${REMEDY}`);
  return ".";
}

interface Block {
  /** The columns that were still numeric when it was read. */
  readonly columns: readonly number[];
  readonly values: Tensor;
}

export class Values {
  rowCount = 0;
  /** How many columns there are up to the last that holds anything. */
  filled = 0;
  /** By column, the first field that is not a number, and the first integer that was rounded. */
  readonly firstText = new Map<number, Cell>();
  readonly firstRounded = new Map<number, Cell>();
  lastRow: Row | undefined;
  /** The notes below the data. */
  footer: readonly Row[] = [];
  private readonly blocks: Block[] = [];
  private numeric: readonly number[];
  private decimal: Decimal | undefined;

  /** With `keepsCodes`, a column is text if quotes say so, or if a number would lose some of its digits. */
  constructor(
    private readonly layout: Layout,
    private readonly keepsCodes: boolean,
    statedText: ReadonlySet<number>,
  ) {
    const { sample, missing, width, options } = layout;
    this.decimal = options.decimal;
    this.numeric = [...Array(width).keys()];
    // Text such as "1,2" must not decide the decimal mark, so the columns that are known to be text are set aside
    // first.
    for (const column of this.numeric) {
      const isText =
        statedText.has(column) ||
        (column === 0 && layout.hasRowNames
          ? !countsFromOne(sample)
          : keepsCodes && layout.quotedColumns.has(column));
      const row =
        sample.find(({ fields }) => missing.kindOf(fields[column]?.trim() ?? "") === "text") ??
        (isText ? sample.at(0) : undefined);
      if (row) this.firstText.set(column, { line: row.line, text: row.fields[column]?.trim() ?? "" });
    }
    this.dropTextColumns();
    const plain = new PlainRows(layout, keepsCodes);
    const takePlain = (text: string): number | undefined => {
      const result = plain.read(text, this.numeric, this.decimal, this.filled);
      if (result) this.add(result[0], undefined);
      return result?.[1];
    };
    for (const rows of dataRows(layout, takePlain, (notes) => (this.footer = notes)))
      if (rows.length > 0) this.convert(rows);
  }

  /** A new matrix of some numeric columns, given in rising order. */
  matrix(columns: readonly number[], isColumnMajor = false): Tensor {
    const sizes = [this.rowCount, columns.length];
    const result = isColumnMajor
      ? viewOf(allocate(sizes, "float64", "cpu"), sizes, [1, this.rowCount])
      : allocate(sizes, "float64", "cpu");
    const [rowStride, columnStride] = result.strides;
    let row = 0;
    for (const { columns: held, values } of this.blocks) {
      const [height] = values.sizes;
      for (let to = 0, from = 0, count; to < columns.length; to += count) {
        from = held.indexOf(columns[to], from);
        for (count = 1; to + count < columns.length && held[from + count] === columns[to + count];) count++;
        const offset = result.offset + row * rowStride + to * columnStride;
        copyInto(
          viewOf(result, [height, count], result.strides, offset),
          viewOf(values, [height, count], values.strides, values.offset + from),
        );
      }
      row += height;
    }
    return result;
  }

  private add(values: Tensor, lastRow: Row | undefined): void {
    if (values.sizes[0] === 0) return;
    this.blocks.push({ columns: this.numeric, values });
    this.rowCount += values.sizes[0];
    this.lastRow = lastRow;
  }

  private dropTextColumns(): void {
    if (this.numeric.length + this.firstText.size > this.layout.width)
      this.numeric = this.numeric.filter((column) => !this.firstText.has(column));
  }

  private convert(rows: readonly Row[]): void {
    const { numeric } = this;
    const values = new Float64Array(rows.length * numeric.length);
    let position = 0;
    for (const { line, fields, filled } of rows) {
      this.filled = Math.max(this.filled, filled);
      for (const column of numeric)
        values[position++] = this.valueOf(fields[column]?.trim() ?? "", line, column);
    }
    this.add(fromArray(values, "float64", [rows.length, numeric.length]), rows.at(-1));
    this.dropTextColumns();
  }

  private valueOf(text: string, line: number, column: number): number {
    const { missing } = this.layout;
    if (!this.decimal && /[.,]/.test(text) && missing.kindOf(text) === "number")
      this.decimal = findDecimal(this.layout, this.numeric);
    const spelling = respelled(text, this.decimal ?? ".");
    if (spelling === undefined) {
      if (!missing.has(text) && !this.firstText.has(column)) this.firstText.set(column, { line, text });
      return NaN;
    }
    const value = Number(spelling);
    if (missing.hasNumber(text, value)) return NaN;
    const losesDigits = isRounded(spelling, value) && !this.layout.options.roundIntegers;
    if (losesDigits && !this.firstRounded.has(column)) this.firstRounded.set(column, { line, text });
    if (this.keepsCodes && (isZeroPadded(text) || losesDigits) && !this.firstText.has(column))
      this.firstText.set(column, { line, text });
    return value;
  }
}
