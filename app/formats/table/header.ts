// Tells titles, names, units and data apart in the first rows of a table.
import { warn } from "../io/progress.ts";
import { cited } from "./messages.ts";
import type { Kind, MissingValues } from "./numbers.ts";
import type { Row } from "./rows.ts";
import { usualWidth } from "./separator.ts";

export interface Top {
  readonly header?: Row;
  /** The position of the first row of data. */
  readonly start: number;
}

/** What a row of units has below a column of text: nothing, a dash, or a word in brackets. */
const NO_NAME = /^(?:|-|[([].*[)\]])$/;

const fullness = ({ fields }: Row): number => fields.filter((field) => field.trim() !== "").length;
const isYear = (value: number): boolean => Number.isInteger(value) && value >= 1800 && value <= 2200;
const rises = (values: readonly number[]): boolean =>
  values.length > 1 && values.every((value, index) => index === 0 || value > values[index - 1]);

export class HeaderFinder {
  private readonly kinds: Kind[][];
  private readonly width: number;
  /** The columns that hold mostly numbers. */
  private readonly numeric: number[];

  constructor(
    private readonly rows: readonly Row[],
    private readonly separator: string,
    missing: MissingValues,
  ) {
    this.kinds = rows.map(({ fields }) => fields.map((field) => missing.kindOf(field.trim())));
    this.width = usualWidth(rows, rows.some(({ fields }) => fields.length > 1) ? 2 : 1);
    const first = this.kinds.findIndex((kinds) => kinds.length >= this.width && kinds.includes("number"));
    const body = first < 0 ? [] : this.kinds.slice(first);
    const count = (column: number, kind: Kind): number => body.filter((row) => row[column] === kind).length;
    this.numeric = [...Array(this.width).keys()].filter(
      (column) => count(column, "number") >= Math.max(1, count(column, "text")),
    );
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
      this.numeric.some((column) => fields[column]?.trim()) &&
      fields.every(isUnit) &&
      !this.isLabels(index + 1)
    );
  }

  /** For a first row that is not plainly labels. Names can be numbers: years, wavelengths, or pandas' 0, 1, 2. */
  private isHeader(index: number): boolean {
    const { fields, line } = this.rows[index];
    const kinds = this.kinds[index];
    if (!this.hasNumber(index))
      return this.numeric.length === 0 ? kinds.includes("text") : this.wordsAboveNumbers(index) > 0;
    const numbersOf = (row: number): number[] =>
      this.rows[row]?.fields.filter((_, column) => this.kinds[row][column] === "number").map(Number) ?? [];
    const numbers = numbersOf(index);
    const below = numbersOf(index + 1);
    if (fields[0] === "" && below[0] === 0 && numbers.every((value, place) => value === place))
      return numbers.length === fields.length - 1;
    const stray = this.numeric.find((column) => kinds[column] === "text");
    if (stray === undefined)
      return kinds[0] === "text" && rises(numbers) && numbers.every(isYear) && !below.every(isYear);
    if (numbers.every(isYear) || (rises(numbers) && kinds.lastIndexOf("text") < kinds.indexOf("number")))
      return true;
    throw new Error(
      `${cited({ line, text: fields[stray] })} among numbers, so it could be names or data; pass { header: true } or { header: false }`,
    );
  }
}
