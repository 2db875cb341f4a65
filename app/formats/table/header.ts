// Tells titles, names and data apart in the first rows of a table.
import { warn } from "../io/progress.ts";
import { citedRow, inDoubt, startingAt } from "./messages.ts";
import type { Kind } from "./numbers.ts";
import { roleOfFirstRow } from "./numeric-names.ts";
import type { TableOptions } from "./options.ts";
import type { Row } from "./rows.ts";
import { usualWidth } from "./separator.ts";
import { numericColumns } from "./shape.ts";

/** A table's first row, below any titles. */
interface Top {
  readonly row: Row;
  readonly isHeader: boolean;
}

const fullness = ({ fields }: Row): number => fields.filter((field) => field.trim() !== "").length;

export class HeaderFinder {
  private readonly width: number;
  /** The columns that hold mostly numbers. */
  private readonly numeric: number[];

  constructor(
    private readonly rows: readonly Row[],
    private readonly separator: string,
    private readonly kinds: readonly (readonly Kind[])[],
    private readonly isTxt: boolean,
  ) {
    this.width = usualWidth(rows, rows.some(({ fields }) => fields.length > 1) ? 2 : 1);
    this.numeric = numericColumns(kinds, this.width);
  }

  /** `hasNamesAbove` says whether a comment above a row names its columns. */
  find({ header, skipRows }: TableOptions, hasNamesAbove: (row: Row) => boolean): Top {
    const { rows } = this;
    const labels = header === false ? undefined : this.findLabels();
    const first = labels ?? this.firstBelowTitles();
    const row = rows[first];
    const isHeader = header ?? (labels !== undefined || this.isHeader(first, hasNamesAbove(row)));
    const titles = rows.slice(0, first);
    const likeData = isHeader ? undefined : titles.find((title, index) => this.mayBeData(title, index));
    if (likeData)
      throw inDoubt(
        likeData,
        "a title or data",
        `{ skipRows: ${row.line - 1} } or { skipRows: ${skipRows ?? 0}, header: false }`,
      );
    const full = titles.find((title) => this.width > 1 && fullness(title) >= this.width);
    if (full) warn(`${citedRow(full)}, which is taken for a title and left out`);
    return { row, isHeader };
  }

  /** A label with all its values missing, or a label that has a space in it. */
  private mayBeData({ fields }: Row, index: number): boolean {
    const { numeric } = this;
    if (numeric.length === 0 || numeric[0] === 0) return false;
    if (this.separator !== " ") return fields.length === this.width;
    return this.kinds[index].filter((kind) => kind === "number").length >= numeric.length;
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
    // Each of pandas' rows of names can start with a blank, and a row with its index's name then follows them.
    const endsInIndexName = index + 1 < rows.length && !this.hasNumber(index + 1);
    const isAboveIndexName = ({ fields, filled }: Row): boolean =>
      endsInIndexName &&
      fields[0] === "" &&
      filled === this.width &&
      !fields.slice(fields.findIndex(Boolean)).includes("");
    while (
      this.isLabels(index - 1) &&
      (isAboveIndexName(rows[index - 1]) || !this.isTitleOf(rows[index - 1], rows[index]))
    )
      index--;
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

  /** For a first row that is not plainly labels. */
  private isHeader(index: number, hasNamesAbove: boolean): boolean {
    const kinds = this.kinds[index];
    if (!this.hasNumber(index))
      return this.numeric.length === 0 ? kinds.includes("text") : this.wordsAboveNumbers(index) > 0;
    const hasWord = this.wordsAboveNumbers(index) > 0;
    if (hasNamesAbove && !hasWord) return false;
    const rows = this.rows.slice(index).map((row) => row.fields.map((field) => field.trim()));
    const isLikeSavetxt = this.separator === " " || (this.isTxt && this.width === 1);
    const role = roleOfFirstRow(rows, this.kinds.slice(index), { hasWord, isLikeSavetxt });
    if (role !== "in doubt") return role === "names";
    const lower = this.rows.find((_, row) => row > index + 1 && this.isLabels(row));
    const options = "{ header: true } or { header: false }";
    throw inDoubt(
      this.rows[index],
      "names or data",
      lower ? `${startingAt(lower.line)}, or else ${options}` : options,
    );
  }
}
