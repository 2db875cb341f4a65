// Tells titles, names, units and data apart in the first rows of a table.
import { warn } from "../io/progress.ts";
import { cited } from "./messages.ts";
import type { Kind } from "./numbers.ts";
import { FirstRow } from "./numeric-names.ts";
import type { Row } from "./rows.ts";
import { usualWidth } from "./separator.ts";
import { numericColumns } from "./shape.ts";

export interface Top {
  readonly header?: Row;
  /** The position of the first row of data. */
  readonly start: number;
}

/** What a row of units has below a column of text: nothing, a dash, or a word in brackets. */
const NO_NAME = /^(?:|-|[([].*[)\]])$/;

const fullness = ({ fields }: Row): number => fields.filter((field) => field.trim() !== "").length;

export class HeaderFinder {
  private readonly width: number;
  /** The columns that hold mostly numbers. */
  private readonly numeric: number[];

  constructor(
    private readonly rows: readonly Row[],
    private readonly separator: string,
    private readonly kinds: readonly (readonly Kind[])[],
  ) {
    this.width = usualWidth(rows, rows.some(({ fields }) => fields.length > 1) ? 2 : 1);
    this.numeric = numericColumns(kinds, this.width);
  }

  find(hasHeader: boolean | undefined): Top {
    const { rows } = this;
    const labels = hasHeader === false ? undefined : this.findLabels();
    const first = labels ?? this.firstBelowTitles();
    const skipped = rows.slice(0, first).find((row) => this.width > 1 && fullness(row) >= this.width);
    if (skipped) this.warnOf(skipped, "a title");
    if (!(hasHeader ?? (labels !== undefined || this.isHeader(first)))) return { start: first };
    if (hasHeader || !this.isUnits(first + 1)) return { header: rows[first], start: first + 1 };
    this.warnOf(rows[first + 1], "a row of units");
    return { header: rows[first], start: first + 2 };
  }

  private warnOf({ line, fields }: Row, role: string): void {
    warn(`${cited({ line, text: fields.join(this.separator) })}, which is taken for ${role} and left out`);
  }

  private hasNumber(index: number): boolean {
    return this.kinds[index].includes("number");
  }

  private wordsAboveNumbers(index: number): number {
    return this.numeric.filter((column) => this.kinds[index][column] === "text").length;
  }

  /** Words above most columns of numbers, and no number. */
  private isLabels(index: number): boolean {
    if (index < 0 || index >= this.rows.length || this.hasNumber(index)) return false;
    if (this.separator === " " && this.rows[index].fields.length !== this.width) return false;
    return this.wordsAboveNumbers(index) > this.numeric.length / 2;
  }

  private findLabels(): number | undefined {
    const { rows } = this;
    let index = rows.findIndex((_, row) => this.isLabels(row) && !this.isLabels(row + 1));
    if (index < 0) return undefined;
    const full = fullness(rows[index]);
    // Export details, such as "Rows,16", are a word and a value. Anything else with a number is data.
    const isDetail = (row: Row, above: number): boolean =>
      this.kinds[above][0] === "text" &&
      (row.fields.length !== this.width || fullness(row) < Math.min(full, 3));
    if (!rows.slice(0, index).every((row, above) => !this.hasNumber(above) || isDetail(row, above)))
      return undefined;
    while (this.isLabels(index - 1) && !this.isTitleOf(rows[index - 1], rows[index])) index--;
    return index;
  }

  private isTitleOf(upper: Row, lower: Row): boolean {
    if (upper.line + 1 < lower.line || fullness(upper) < fullness(lower)) return true;
    return this.width === 1 && upper.fields[0].trim().includes(" ") && this.numeric.length > 0;
  }

  private firstBelowTitles(): number {
    const isTitle = (row: Row, index: number): boolean =>
      this.separator === " " && this.numeric.length > 0
        ? row.fields.length !== this.width && this.kinds[index][0] === "text"
        : this.width > 1 && row.filled === 1 && this.kinds[index][0] === "text";
    return Math.max(
      0,
      this.rows.findIndex((row, index) => !isTitle(row, index)),
    );
  }

  private isUnits(index: number): boolean {
    if (index >= this.rows.length || this.hasNumber(index) || this.width === 1) return false;
    const { fields } = this.rows[index];
    const numeric = new Set(this.numeric);
    const isUnit = (field: string, column: number): boolean =>
      NO_NAME.test(field.trim()) || (numeric.has(column) && this.kinds[index][column] === "text");
    return (
      this.kinds[index].includes("text") &&
      this.numeric.some((column) => fields[column]?.trim()) &&
      fields.every(isUnit) &&
      !this.isLabels(index + 1)
    );
  }

  /** For a first row that is not plainly labels. */
  private isHeader(index: number): boolean {
    const { fields, line } = this.rows[index];
    const kinds = this.kinds[index];
    if (!this.hasNumber(index))
      return this.numeric.length === 0 ? kinds.includes("text") : this.wordsAboveNumbers(index) > 0;
    const first = new FirstRow(
      this.rows.slice(index).map((row) => row.fields.map((field) => field.trim())),
      this.kinds.slice(index),
    );
    const stray = this.numeric.find((column) => kinds[column] === "text");
    const guess = stray === undefined ? first.guess() : first.guessWithWord();
    if (guess === undefined)
      throw new Error(
        `${cited({ line, text: fields[stray ?? 0] })} among numbers, so it could be names or data; pass { header: true } or { header: false }`,
      );
    const isNames = guess === "names" || guess === "likely names";
    if (guess === "likely names" || guess === "likely data")
      warn(
        `${cited({ line, text: fields.join(this.separator) })}, which could be names or data, and is taken for ${isNames ? "names" : "data"}; pass { header: true } or { header: false } to say which`,
      );
    return isNames;
  }
}
